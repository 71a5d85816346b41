#!/usr/bin/env bash
# The example programs and the command share their files.
set -euo pipefail

sign_release | grep 'index 0: valid'
split_key
sign_release | grep 'index 1000: valid'

echo firmware >firmware.bin
hbs sign backup.key firmware.bin | grep 'index 28672'
hbs pubkey release.key -o release.pem
verify_files release.pem firmware.bin firmware.bin.sig
verify_files release.pem release.pem firmware.bin.sig || (($? == 1))
