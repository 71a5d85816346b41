#!/usr/bin/env bash
# What to do when a key is refused, and when only an old copy is left.
set -euo pipefail
mkdir archive
for version in 1 2 3 4 5; do echo $version >archive/$version.bin; done
refused() { hbs sign release.key archive/5.bin 2>&1 || (($? == 3)); }

hbs keygen release.key --params lms_sha256_m32_h10_w4
cp -p release.key old.key
hbs split release.key part.key --count 256
hbs sign part.key archive/1.bin
mv archive/1.bin* .
hbs sign release.key archive/2.bin

# An old copy is restored over the newest.
cp old.key release.key
refused | grep 'stale copy'

hbs advance release.key --to witness

hbs sign release.key archive/3.bin | grep 'index 1,'

# The witness is damaged, and the key is surely the newest copy.
witness=$(hbs status release.key | sed -n 's/^witness_file *//p')
truncate -s 4096 "$witness"
refused | grep 'is damaged'
rm "$witness"
hbs sign release.key archive/4.bin | grep 'index 2,'

# The key and its witness are lost. The witness of the part survives.
rm release.key "$witness"
given_away=256 safe_index=100 place=$XDG_STATE_HOME/hbs

XDG_STATE_HOME=$PWD/scratch hbs witness old.key --lost --to scratch/hbs
{ hbs witness old.key --witness scratch/hbs --to "$place" 2>&1 || (($? == 3)); } | grep overlaps

hbs split old.key discard.key --count "$given_away" --witness scratch/hbs
rm discard.key*
hbs audit release.key.pub archive
hbs advance old.key --to "$safe_index" --witness scratch/hbs
hbs witness old.key --witness scratch/hbs --to "$place" && rm -r scratch

hbs sign old.key archive/5.bin | grep 'index 100, 667 left'
hbs sign part.key 1.bin -o again.sig | grep 'index 769,'
hbs audit release.key.pub archive 1.bin.sig again.sig | grep 'no one-time key signed twice'
