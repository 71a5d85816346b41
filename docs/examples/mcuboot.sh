#!/usr/bin/env bash
# In a folder with firmware.bin. It needs imgtool, from PyPI.
set -euo pipefail

hbs keygen mcuboot.key --scheme lms --params lms_sha256_m32_h10_w8
options=(--version 1.2.3 --header-size 0x200 --pad-header --slot-size 0x60000 --align 4)
imgtool sign "${options[@]}" --vector-to-sign digest firmware.bin digest.bin
hbs sign mcuboot.key digest.bin

hbs pubkey mcuboot.key --format raw -o key.raw
{
  echo '-----BEGIN MCUBOOT LMS PUBLIC KEY-----'
  base64 --wrap=64 key.raw
  echo '-----END MCUBOOT LMS PUBLIC KEY-----'
} >key.pem
base64 --wrap=0 digest.bin.sig >signature.base64

imgtool sign "${options[@]}" firmware.bin unsigned.bin
