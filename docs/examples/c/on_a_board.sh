#!/usr/bin/env bash
# From the checkout: firmware in C that verifies an image, on an emulated Cortex-M4.
set -euo pipefail
checkout=$PWD
cd "$(mktemp -d)"
cp "$checkout"/docs/examples/c/{main.c,verifier.cpp} .
echo "pretend that this is firmware" >firmware.bin
hbs keygen release.key
hbs sign release.key firmware.bin
hbs pubkey release.key --format c -o release_key.h
"$checkout/docs/examples/c/for_cortex_m.sh" "$checkout" cortex-m4

board=$checkout/targets/cortex-m4/board
arm-none-eabi-gcc -Os -mthumb -mcpu=cortex-m4 -I "$checkout/include" -I "$board" \
  main.c "$board/startup.c" "$board/semihosting.c" verifier.o \
  -nostartfiles --specs=nano.specs -Wl,--gc-sections -L "$board" -T stm32f407.ld -o main.elf

boot() {
  qemu-system-arm -machine netduinoplus2 -nodefaults -display none -semihosting -kernel main.elf \
    -device loader,file=firmware.bin.sig,addr=0x08020000,force-raw=on \
    -device loader,file=firmware.bin,addr=0x08021000,force-raw=on
}
boot
echo "pretend that this is a malware" >firmware.bin
if boot; then exit 1; fi
