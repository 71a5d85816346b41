// The order in which chains get a lane: the longest first, so that short ones fill the last gaps.
#pragma once

#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Gives each length of a job one of 65 ranks. If the longest job has more than 63 steps, nearby
/// lengths share a rank. Rank zero is for the jobs with nothing to do.
class length_ranks {
 public:
  static constexpr unsigned most = 65;

  explicit length_ranks(unsigned longest) : shift_(bit_width(longest / 64)) {}

  [[nodiscard]] HBS_INLINE unsigned of(unsigned length) const {
    return (length + (1U << shift_) - 1) >> shift_;
  }

 private:
  unsigned shift_;
};

/// Calls `put(place, i)` to give job i its place in a line. The jobs with nothing to do come first,
/// and their number is returned. The others follow from the highest rank down.
template <class Put>
HBS_INLINE unsigned line_up(std::span<const chain_stretch> jobs, unsigned longest, const Put& put) {
  const length_ranks rank(longest);
  std::array<std::uint32_t, length_ranks::most> next{};
  for (const chain_stretch& job : jobs) ++next[rank.of(job.length())];
  const unsigned idle = std::exchange(next[0], 0);
  for (unsigned r = rank.of(longest), place = idle; r > 0; --r)
    place += std::exchange(next[r], place);
  for (std::uint32_t i = 0; i < jobs.size(); ++i) put(next[rank.of(jobs[i].length())]++, i);
  return idle;
}

/// Hands out the jobs that have steps to take, from the highest rank down.
class job_queue {
 public:
  job_queue(std::span<const chain_stretch> jobs, unsigned longest) {
    HBS_ASSERT(jobs.size() <= max_jobs);
    const length_ranks rank(longest);
    rank_ = rank.of(longest);
    firsts_.fill(none);
    for (std::size_t i = jobs.size(); i-- > 0;) {
      after_[i] = std::exchange(firsts_[rank.of(jobs[i].length())], static_cast<std::uint16_t>(i));
    }
    find_next();
  }

  [[nodiscard]] bool empty() const { return next_ == none; }

  HBS_INLINE unsigned pop() {
    HBS_ASSERT(!empty());
    const unsigned job = std::exchange(next_, after_[next_]);
    find_next();
    return job;
  }

 private:
  static constexpr std::uint16_t none = 0xFFFF;

  HBS_INLINE void find_next() {
    while (next_ == none && rank_ != 0) next_ = firsts_[rank_--];
  }

  // A list for each rank.
  std::array<std::uint16_t, length_ranks::most> firsts_;
  std::array<std::uint16_t, max_jobs> after_;
  unsigned rank_;
  unsigned next_ = none;
};

}  // namespace hbs::inline HBS_ISA::detail
