#!/usr/bin/env bash
# Packs one kind of cases on the host, and runs a program on them under QEMU.
# usage: run.sh KIND HOST_BIN VECTORS_DIR LOAD_ADDRESS QEMU_COMMAND...
set -euo pipefail
kind=$1 hbs=$2/hbs pack=$2/hbs_m4_pack vectors=$3 address=$4
qemu=("${@:5}")

scratch=$(mktemp -d "$PWD/run.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_STATE_HOME=$scratch

run_on() {
  "$pack" cases "$@"
  "${qemu[@]}" -device "loader,file=cases,addr=$address,force-raw=on" </dev/null |
    tee output | grep --line-buffered -v '^signed '
}

unhex() {
  tr a-f A-F <<<"$1" | basenc --base16 --decode
}

verify_output() {
  local scheme key signature message count=0
  while read -r _ scheme key signature message; do
    unhex "$key" >key.raw
    unhex "$message" >file
    unhex "$signature" >file.sig
    "$hbs" verify key.raw file --scheme "$scheme"
    count=$((count + 1))
  done < <(grep '^signed ' output | sort -u)
  ((count == $1)) || { echo "the device made $count different signatures, not $1" && exit 1; }
}

sign_on_host() {
  local name files=()
  seq 300 >message
  for name in lms_sha256_m32_h5_w8 lms_shake_m24_h5_w4,lms_shake_m24_h5_w2 \
    xmss_sha2_10_256 xmssmt_sha2_20_4_192; do
    "$hbs" keygen "$name" --params "$name" --threads 1 --no-witness
    "$hbs" sign "$name" message -o "$name.sig" --no-witness
    "$hbs" pubkey "$name" --format raw -o "$name.raw"
    files+=("$name" "$name.raw" message "$name.sig")
  done
  run_on files "${files[@]}"
}

if [[ $kind == *vectors && ! -d $vectors ]]; then
  echo "SKIPPED: the public known answers are not here"
  exit
fi
case $kind in
  matrix | brief) run_on "$kind" ;;
  vectors | signing-vectors) run_on "$kind" "$vectors" ;;
  from-host) sign_on_host ;;
  to-host)
    run_on signing
    verify_output 12 # Three keys sign four times each.
    ;;
  *) echo "unknown kind: $kind" >&2 && exit 2 ;;
esac
