#!/bin/sh
# Checks that each folder of src includes only what the table in docs/architecture.md allows, and
# that no files depend on each other in a cycle. The arguments are a build's object files.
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

# Each line has a folder, and then those that it may include.
table=$(awk -F '|' '/^## / { is_in = /Folders/ } is_in && $2 ~ /`/ { print $2 $4 }' ../docs/architecture.md | tr -d '`')
earlier=''
while read -r folder allowed; do
  for other in $allowed; do
    case " $earlier " in *" $other "*) ;; *) complain "In the table, $folder comes before:" "$other" ;; esac
  done
  earlier="$earlier $folder"
  complain "src/$folder may not include:" "$(grep -rnH '^#include "' "$folder" |
    grep -vE "#include \"($(echo $folder $allowed | tr ' ' '|')|(clover|build_config|commit)\.h)[/\"]")"
done << END
$table
END
complain "The table lacks:" "$(ls | grep -vxF "$(echo $earlier | tr ' ' '\n')")"

# confined HEADER PATTERN: the pattern matches every file that includes the system header.
confined() {
  complain "<$1> may not be included by:" "$(grep -rl "^#include <$1" . | grep -vE "^\./($2)")"
}

# The library is built from these folders, which must not reach what prints or exits.
complain "These may not print or exit:" "$(grep -rnE '^#include "(base/(fatal|json|cpu_needs)|comm/(world|launcher))' \
  mesh lanes sites kernels host fused openmp loops cuda tracers solver library)"

confined mpi 'comm/'
confined cuda 'cuda/'
confined hip 'cuda/vendor|base/portable'
confined omp 'base/threads|loops/target_device'
confined hdf5 'fields/'
confined signal 'app/'
exit $status
