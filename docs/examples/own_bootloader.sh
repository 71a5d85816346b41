#!/usr/bin/env bash
# From the checkout: a bootloader with keys of your own, and a release.
set -euo pipefail
checkout=$PWD
cd "$(mktemp -d)"
example=$checkout/targets/cortex-m4/bootloader board=$checkout/targets/cortex-m4/board
cp "$checkout/docs/examples/c/verifier.cpp" .
"$checkout/docs/examples/c/for_cortex_m.sh" "$checkout" cortex-m4

hbs keygen first.key
hbs keygen second.key  # the successor: keep it offline
hbs pubkey first.key --name first_key -o first_key.h
hbs pubkey second.key --name second_key -o second_key.h
arm-none-eabi-gcc -Os -mthumb -mcpu=cortex-m4 -ffunction-sections \
  -I . -I "$checkout/include" -I "$example" -I "$board" \
  "$example/supervisor.S" "$example/judge.c" "$example/refuse.c" "$board/semihosting.c" verifier.o \
  -nostartfiles --specs=nano.specs -Wl,--gc-sections -T "$example/bootloader.ld" -o bootloader.elf

sed 's/@address@/0x08020000/' "$example/application.ld.in" >application.ld
arm-none-eabi-gcc -Os -mthumb -mcpu=cortex-m4 -I "$board" -DSLOT_NAME='"A"' \
  "$example/application.c" "$board/startup.c" "$board/semihosting.c" \
  -nostartfiles --specs=nano.specs -Wl,--gc-sections -L "$board" -T application.ld -o application.elf

arm-none-eabi-objcopy -O binary application.elf application.bin
"$example/stamp-image" application.bin application.image 1:7
hbs sign first.key application.image
"$example/pack-slot" application.image application.image.sig a.slot

qemu-system-arm -machine netduinoplus2 -nodefaults -display none -no-reboot -semihosting \
  -kernel bootloader.elf -device loader,file=a.slot,addr=0x08020000,force-raw=on 2>&1 | grep 'A runs'
