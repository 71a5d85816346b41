#!/usr/bin/env bash
# The life of an encrypted release key. Folders stand in for the media and for the other machines.
set -euo pipefail
mkdir medium archive server
echo 'a long passphrase' >passphrase
echo 'another, for the safe' >safe-passphrase
echo firmware >archive/firmware-1.0.bin
echo test >test.bin

hbs keygen release.key --passphrase-file passphrase --require-witness
hbs pubkey release.key --format c -o release_key.h
hbs split release.key backup.key --count 4096 --passphrase-file passphrase
hbs passphrase backup.key --passphrase-file passphrase --new-passphrase-file safe-passphrase
hbs status backup.key | tee medium/status.txt
mv backup.key medium/
cp release.key.pub medium/
rm backup.key.* "$(sed -n 's/^witness_file *//p' medium/status.txt)"

hbs sign release.key archive/firmware-1.0.bin --min-remaining 1000 --passphrase-file /dev/fd/3 3<passphrase
hbs verify release.key.pub --all archive
hbs audit release.key.pub archive --log release.key.log --strict

# The yearly check of a backup.
hbs status medium/backup.key --no-witness
hbs pubkey medium/backup.key | cmp - release.key.pub
hbs passphrase medium/backup.key --passphrase-file safe-passphrase --new-passphrase-file safe-passphrase

hbs split release.key second.key --count 8192 --passphrase-file passphrase
hbs witness second.key --to server/witnesses
mv second.key second.key.* server/

hbs sign server/second.key test.bin --witness server/witnesses --passphrase-file passphrase | grep 'index 20480'

hbs keygen next.key --passphrase-file passphrase --require-witness
hbs pubkey next.key --format raw -o archive/next-key.bin
hbs sign release.key archive/next-key.bin --passphrase-file passphrase

hbs advance release.key --to "$(hbs status release.key | sed -n 's/^end *//p')"

hbs status release.key | grep '^remaining *0$'

mv medium/backup.key restored.key
touch restored.key.log
hbs witness restored.key --lost --to "$XDG_STATE_HOME/hbs"
echo test >test.bin
hbs sign restored.key test.bin --passphrase-file safe-passphrase
hbs verify medium/release.key.pub test.bin
hbs split restored.key backup.key --count 1024 --passphrase-file safe-passphrase

hbs audit release.key.pub archive test.bin.sig --log release.key.log --log restored.key.log --strict
