#!/usr/bin/env bash
# From the checkout, after ./dev build.
set -euo pipefail

checkout=$PWD
PATH=$checkout/build/release/bin:$PATH
cd "$(mktemp -d)"
echo "pretend that this is firmware" >firmware.bin

hbs keygen release.key             # also writes release.key.pub and release.key.cache
hbs sign release.key firmware.bin  # writes firmware.bin.sig
hbs verify release.key.pub firmware.bin

hbs pubkey release.key --format c -o release_key.h
c++ -std=c++20 -O2 -I "$checkout/include" -I . "$checkout/docs/examples/verify_image.cpp" -o verify_image
./verify_image firmware.bin firmware.bin.sig

echo "and a back door" >>firmware.bin
./verify_image firmware.bin firmware.bin.sig || echo "so it does not boot"

hbs status release.key

# The pages say that these fail, and that one index is spent.
if ./verify_image firmware.bin firmware.bin.sig; then exit 1; fi
hbs status release.key --json | grep '"next": 1,'
