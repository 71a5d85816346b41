#!/usr/bin/env bash
# usage: for_cortex_m.sh PREFIX CPU
# Compiles the verifier.cpp of the current folder. PREFIX is a checkout or an installed copy.
set -euo pipefail
checkout=$1 cpu=$2

arm-none-eabi-g++ -std=c++20 -Os -mthumb -mcpu="$cpu" -fno-exceptions -fno-rtti -Wno-psabi \
  -ffunction-sections -fdata-sections -I "$checkout/include" -c verifier.cpp -o verifier.o
