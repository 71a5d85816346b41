// Schemes that no standard has, for research. They have private-use type codes, and no other
// implementation verifies them. docs/papers/experimental.md gives their hash inputs and
// assumptions.
#pragma once

#include "hbs/experimental/counting.hpp"
#include "hbs/experimental/hashes.hpp"
#include "hbs/experimental/schemes.hpp"
#include "hbs/verify.hpp"
