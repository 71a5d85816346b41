// Failing a run, and keeping the best of several times.
#pragma once

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bench {

/// The best time of something that has not been timed yet.
inline constexpr double never = std::numeric_limits<double>::infinity();

inline void keep_best(double& best, double time) { best = std::min(best, time); }

inline void require(bool holds, std::string_view otherwise) {
  if (!holds) throw std::runtime_error(std::string(otherwise));
}

}  // namespace bench
