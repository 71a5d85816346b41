#!/usr/bin/env bash
set -euo pipefail

hbs keygen release.key --params lms_sha256_m32_h15_w4
hbs split release.key backup-1.key --count 4096
hbs split release.key backup-2.key --count 4096
hbs pubkey release.key --format c -o release_key.h

mkdir archive
echo firmware >archive/firmware-1.0.bin

hbs sign release.key archive/firmware-1.0.bin
hbs verify release.key.pub archive/firmware-1.0.bin
hbs audit release.key.pub archive/*.sig
