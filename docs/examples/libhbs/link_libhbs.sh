#!/usr/bin/env bash
# usage: link_libhbs.sh PREFIX
# shellcheck disable=SC2046  # pkg-config's output is several words
set -euo pipefail
prefix=$1

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
cc -std=c99 sign_in_c.c $(pkg-config --cflags --libs libhbs) -o sign_in_c
cc -std=c99 -static sign_in_c.c $(pkg-config --static --cflags --libs libhbs) -o sign_in_c_static
