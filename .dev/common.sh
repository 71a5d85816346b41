# What every verb starts with. ./dev runs the verbs from the project's root.
# shellcheck shell=bash
set -euo pipefail
source .dev/packages.sh

jobs=$(getconf _NPROCESSORS_ONLN)
# A compiler cache is used if it is installed. Set HBS_CCACHE to nothing to do without.
ccache=${HBS_CCACHE-$(command -v ccache || true)}

# build PRESET [ARGS]
build() {
  cmake --preset "$1" --log-level=WARNING -DCMAKE_CXX_COMPILER_LAUNCHER="$ccache" >/dev/null
  cmake --build --preset "$1" --parallel "$jobs" "${@:2}"
}

show() {
  echo "\$ $*"
  "$@"
}

refuse_usage() {
  cat .dev/usage.txt >&2
  exit 2
}
