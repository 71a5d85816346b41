// Timing work, keeping the best of several times, and failing a run.
#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bench {

/// The best time of something that has not been timed yet.
inline constexpr double never = std::numeric_limits<double>::infinity();

inline void keep_best(double& best, double time) { best = std::min(best, time); }

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline void require(bool holds, std::string_view otherwise) {
  if (!holds) throw std::runtime_error(std::string(otherwise));
}

}  // namespace bench
