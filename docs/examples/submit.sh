#!/usr/bin/env bash
# usage: submit.sh [--prehash] PUBKEY FILE SSH_ARGUMENT...
# Has the signer sign FILE, or only its SHA-256. FILE.sig appears once it has been verified.
set -euo pipefail
prehash=()
if [[ $1 == --prehash ]]; then prehash=(--prehash sha256) && shift; fi
public_key=$1 file=$2
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

message=$file
if ((${#prehash[@]})); then
  message=$work/digest
  sha256sum <"$file" | head -c 64 | tr a-f A-F | basenc --base16 --decode >"$message"
fi
sum=$(sha256sum <"$message" | head -c 64)
name=$(printf %s "${file##*/}" | LC_ALL=C tr -c 'A-Za-z0-9._+-' _ | head -c 200)
ssh -T -o BatchMode=yes "${@:3}" "sign $sum $name" <"$message" >"$work/signature"
hbs verify "${prehash[@]}" -- "$public_key" "$file" "$work/signature"
mv -- "$work/signature" "$file.sig"
