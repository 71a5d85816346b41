// Every way into the verifier. entry_points.cpp is built with -fshort-enums.
#pragma once

#include <string>
#include <vector>

#include "hbs/base/verdict.hpp"
#include "support/data.hpp"

namespace test {

struct hostile_target {
  std::string aliases;
  bool bare;  ///< LMS without HSS framing.
  std::size_t seed_size;
  /// The verdict of each entry point.
  std::vector<hbs::verdict> (*verdicts)(view public_key, view message, view signature);
};

/// Bare LMS, HSS of one, two and eight levels, XMSS and XMSS^MT, in that order.
std::vector<hostile_target> hostile_targets();

}  // namespace test
