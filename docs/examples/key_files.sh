#!/usr/bin/env bash
# The example programs and the command share their files.
set -euo pipefail

make_keys
echo firmware >firmware.bin
sign_release release.key firmware.bin | grep 'index 1000: valid'
hbs verify release.key.pub firmware.bin

hbs sign backup.key firmware.bin | grep 'index 28672'
verify_files release.key.pub firmware.bin firmware.bin.sig
status=0
verify_files release.key.pub release.key.pub firmware.bin.sig || status=$?
((status == 1))
