#!/usr/bin/env bash
set -euo pipefail

# Stand-ins for the other tools' files.
mkdir old
{ printf '\0\0\0\0\0\0\0\5\x53\xff\xff\xff\xff\xff\xff\xff' && head -c 48 /dev/urandom; } >old/release.prv
head -c 96 /dev/urandom >old/seed.bin
head -c 96 /dev/urandom >other.bin
hbs import other.key other.bin --format seed --params XMSS-SHA2_10_256 --next-index 0 --no-witness
hbs pubkey other.key --format raw -o other.raw
{ cat other.raw && printf '\0\0\0\1\0\0\0\3' && head -c 64 other.bin && tail -c 64 other.raw; } >old/keypair.bin

hbs import first.key old/release.prv --format cisco
hbs import second.key old/keypair.bin --format xmss-reference
hbs import third.key old/seed.bin --format seed --params XMSS-SHA2_10_256 --next-index 17
