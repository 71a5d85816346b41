#!/usr/bin/env bash
# Runs one suite on one backend. QEMU's log of the code that it translates shows which kernels ran,
# so a backend that falls back fails although its bytes are right.
set -euo pipefail
qemu=$1 program=$2 reference=$3 suite=$4 backend=$5
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

case $backend/$suite in
  portable/*) expected= ;;
  arm_sha2/sha256* | automatic/sha256*) expected='sha2_stream sha2_lanes ' ;;
  *) expected='neon_lanes ' ;;
esac

ran() {
  if grep -q "^IN: .*$2" "$scratch/log"; then printf '%s ' "$1"; fi
}

run() {
  local kernels
  # The Cortex-A53 is plain Armv8.0, so any later instruction traps.
  "$qemu" -cpu cortex-a53 -d in_asm -D "$scratch/log" "$program" "$1" "$suite" "$backend"
  kernels=$(ran sha2_stream arm_sha2_blocks; ran sha2_lanes arm_sha25enter; ran neon_lanes neon5enter)
  if [[ $kernels != "$expected" ]]; then
    echo "$1 ran on [ $kernels], not on [ $expected]" >&2
    exit 1
  fi
}

run digests
run keys >"$scratch/made"
"$reference" "$suite" | cmp - "$scratch/made"
