#!/usr/bin/env bash
# The life of a release key. Folders stand in for the media and for the other machines.
set -euo pipefail
mkdir medium-1 medium-2 archive server
echo firmware >archive/firmware-1.0.bin
echo test >test.bin

hbs keygen release.key --params lms_sha256_m32_h15_w4
hbs pubkey release.key --format c -o release_key.h
for n in 1 2; do
  hbs split release.key "backup-$n.key" --count 4096
  hbs status "backup-$n.key" | tee "medium-$n/status.txt"
  mv "backup-$n.key" "medium-$n/"
  rm "backup-$n.key.pub" "backup-$n.key.cache"
  rm "$(sed -n 's/^witness_file *//p' "medium-$n/status.txt")"
done
hbs sign release.key test.bin
hbs verify release.key.pub test.bin

# The live key has kept its witness, and no other is left.
hbs status release.key | grep '^witness  *ok'
witnesses=("$XDG_STATE_HOME"/hbs/*)
((${#witnesses[@]} == 1))

hbs sign release.key archive/firmware-1.0.bin
hbs verify release.key.pub archive/firmware-1.0.bin
hbs audit release.key.pub archive

hbs split release.key second.key --count 8192
witness=$(hbs status second.key | sed -n 's/^witness_file *//p')
mv second.key second.key.pub second.key.cache server/
rm "$witness"

echo more >archive/firmware-1.1.bin
XDG_STATE_HOME=$PWD/server hbs sign server/second.key archive/firmware-1.1.bin 2>&1 | grep 'had no witness'

# The first machine is lost.
rm -r release.key release.key.cache "$XDG_STATE_HOME"
{
  mv medium-1/backup-1.key restored.key
  hbs sign restored.key test.bin
  hbs split restored.key backup-3.key --count 1024
} 2>&1 | tee said
grep 'had no witness' said
grep 'index 28672' said
hbs verify release.key.pub test.bin
hbs audit release.key.pub archive test.bin.sig | grep '3 verified'
