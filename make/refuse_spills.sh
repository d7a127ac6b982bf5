#!/bin/sh
# Runs an nvcc or hipcc command, and fails if a kernel spills registers or uses local memory. The
# command must ask for the compiler's report on each kernel. Two kernels of the fused step are
# allowed a few bytes: the march takes every register that there is, and tiles are many to a
# multiprocessor.
output=$("$@" 2>&1)
status=$?
printf '%s\n' "$output" | awk -v status=$status '
  function judge(bytes, what) {
    allowed = kernel ~ /[0-9]march/ ? 16 : kernel ~ /[0-9]tiles/ ? 128 : 0
    if (bytes + 0 > allowed) { print "error: " kernel " has " what; spills = 1 }
  }
  /Function properties for/ { kernel = $NF; next }
  /bytes stack frame/ { judge($1, $1 " bytes of local memory"); next }
  !/kernel-resource-usage/ { if (status && !/^(ptxas info|In file included)/) print; next }
  { sub(/.*remark: */, ""); sub(/ *\[-Rpass.*/, "") }
  /^Function Name:/ { kernel = $NF }
  /Spill:|^ScratchSize/ { judge($NF, $0) }
  END { exit status || spills }' >&2
