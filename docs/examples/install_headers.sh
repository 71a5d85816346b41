#!/usr/bin/env bash
# From the checkout. Usage: install_headers.sh PREFIX
set -euo pipefail
prefix=$1

cmake -S . -B build/headers -D HBS_BUILD_COMMAND=OFF -D HBS_BUILD_TESTS=OFF
cmake --install build/headers --prefix "$prefix"
