#include "core.hpp"

HBS_COMPILE_SUITE(5)  // XMSS, n = 64
