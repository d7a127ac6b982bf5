#!/bin/sh
# Checks that each folder of src includes only what it may, and that no files depend on each other
# in a cycle. docs/architecture.md gives the reasons. The arguments are a build's object files.
status=0

complain() {
  [ -z "$2" ] || { printf '%s\n%s\n' "$1" "$2" && status=1; }
}

# Each line of the input names a file, and one that it depends on.
cycles() {
  tsort 2>&1 > /dev/null
}

calls() {
  nm -A -P -g "$@" | awk '$3 == "U" { used[$1 " " $2] } $3 ~ /^[TDRB]$/ { home[$2] = $1 }
    END { for (use in used) { split(use, part); if (part[2] in home) print part[1], home[part[2]] } }'
}

[ $# -eq 0 ] || complain "These objects call each other:" "$(calls "$@" | cycles)"

cd "$(dirname "$0")/../src" || exit 1
complain "These headers include each other:" \
  "$(grep -r '^#include "' . | sed 's,^\./,,; s,:#include ", ,; s,".*,,' | cycles)"

# only FOLDER PATTERN: the pattern matches every other folder's header that the folder includes.
only() {
  complain "src/$1 may not include:" "$(grep -rn '^#include "' "$1" | grep -vE "#include \"($1/|$2)")"
}

# confined HEADER PATTERN: the pattern matches every file that includes the system header.
confined() {
  complain "<$1> may not be included by:" "$(grep -rl "^#include <$1" . | grep -vE "^\./($2)")"
}

# The library is built from these folders, which must not reach what prints or exits.
LIBRARY='base/(clock|cpu|error|exact_sum|hash|machine|memory|notes|numbers|portable|recorder|regions|threads|utf8|vendor)|mesh/'
SOLVER="$LIBRARY|backend\.h|comm/(comm|halo)\.h"
SETTINGS='solver/(settings|moment|summary)\.h'

only base 'base/'
only mesh "$LIBRARY"
only backend.h "$LIBRARY"
only lanes 'base/portable\.h'
only kernels "$LIBRARY|lanes/|(openmp|cuda)/site\."
only openmp "$LIBRARY|lanes/|kernels/|fused/pipeline\.h|backend\.h"
only fused "$LIBRARY|lanes/|kernels/|openmp/|backend\.h"
only loops "$LIBRARY|kernels/|openmp/(boxes|host|peaks)\.h|backend\.h|build_config\.h"
only cuda "$LIBRARY|lanes/|kernels/|backend\.h|build_config\.h"
only comm 'base/|mesh/|backend\.h'
only tracers "$SOLVER"
only solver "$SOLVER|tracers/tracers\.h|build_config\.h"
only deck "base/|mesh/|$SETTINGS"
only library "$SOLVER|tracers/tracers\.h|solver/|deck/deck(_text)?\.h|fields/(capture|checkpoint|replacement)\.h|(clover|build_config)\.h"
only fields "base/|mesh/|comm/|$SETTINGS|solver/(solver|diagnostics)\.h|deck/deck_print\.h"
only profile 'base/|mesh/|comm/|kernels/'
only report "base/|mesh/|$SETTINGS|deck/deck_print\.h|profile/"
only app 'base/|mesh/|comm/|tracers/tracers\.h|solver/|deck/|fields/|profile/|report/|(build_config|commit)\.h'
confined mpi 'comm/'
confined cuda 'cuda/'
confined hip 'cuda/vendor|base/portable'
confined omp 'base/threads|loops/target_device'
confined hdf5 'fields/'
confined signal 'app/'
exit $status
