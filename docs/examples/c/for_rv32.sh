#!/usr/bin/env bash
# usage: for_rv32.sh PREFIX
# Compiles the verifier.cpp of the current folder. PREFIX is a checkout or an installed copy.
set -euo pipefail
checkout=$1

headers=/usr/include/newlib/c++/12.2.1  # from libstdc++-arm-none-eabi-dev
riscv64-unknown-elf-g++ -std=c++20 -Os -march=rv32imc -mabi=ilp32 --specs=picolibc.specs \
  -isystem $headers -isystem $headers/arm-none-eabi -fno-exceptions -fno-rtti \
  -ffunction-sections -fdata-sections -I "$checkout/include" -c verifier.cpp -o verifier.o
