#!/usr/bin/env bash
# From the checkout, with application.elf in it.
set -euo pipefail

hbs keygen release.key
hbs pubkey release.key --format c -o public_key.h  # verify.cpp includes this
arm-none-eabi-objcopy -O binary application.elf application.bin
hbs sign release.key application.bin
targets/cortex-m4/bootloader/pack-slot application.bin application.bin.sig a.slot

tail -c +4097 a.slot | hbs verify release.key.pub - application.bin.sig
