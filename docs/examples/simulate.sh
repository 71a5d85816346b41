#!/usr/bin/env bash
# Verifies and signs on the simulated hardware cores. hbs and hbs_fpga must be built.
set -euo pipefail
PATH=$PWD/build/release/bin:$PWD/build/fpga/bin:$PATH
cd "$(mktemp -d)"
echo "pretend that this is firmware" >firmware.bin

hbs keygen test.key --params XMSS-SHA2_10_256
hbs sign test.key firmware.bin
hbs pubkey test.key --format raw -o test.raw
hbs_fpga verify --scheme xmss test.raw firmware.bin firmware.bin.sig

status=0
{
  echo "a back door" >tampered.bin
  hbs_fpga verify --scheme xmss test.raw tampered.bin firmware.bin.sig
} || status=$?
((status == 1))

head -c 96 /dev/urandom >test.seed
hbs_fpga sign --seed test.seed --cores 4 --out signed firmware.bin

hbs verify signed/public_key firmware.bin signed/0.sig --scheme xmss
