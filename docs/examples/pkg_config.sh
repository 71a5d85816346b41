#!/usr/bin/env bash
# Beside sign_release.cpp. Usage: pkg_config.sh PREFIX
set -euo pipefail
prefix=$1
# shellcheck disable=SC2046 # Each flag is a word.
{
  export PKG_CONFIG_PATH=$prefix/share/pkgconfig
  c++ -std=c++20 -Os sign_release.cpp $(pkg-config --cflags --libs hbs) -o sign_release
}
