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

hbs import first.key old/release.prv
hbs import second.key old/keypair.bin --format xmss-reference
hbs import third.key old/seed.bin --format seed --params XMSS-SHA2_10_256 --next-index 17

# The old files are deleted, and each key signs on from its index.
rm -r old
echo firmware >firmware.bin
for key in first:5 second:3 third:17; do
  hbs sign "${key%:*}.key" firmware.bin | grep "index ${key#*:},"
  hbs verify "${key%:*}.key.pub" firmware.bin
done

# A seed of two levels, from a tool that has signed 37 times with random randomizers.
head -c 48 /dev/urandom >two-levels.bin
hbs import fourth.key two-levels.bin --format seed --params lms_sha256_m32_h5_w4,lms_sha256_m32_h5_w4 --next-index 64
hbs sign fourth.key firmware.bin | grep 'index 64,'
