// A hash policy that measures another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "hbs/hash/policy.hpp"

namespace hbs::experimental {

struct hash_counts {
  std::uint64_t calls = 0;   ///< Digests. A kept midstate adds blocks, and no call.
  std::uint64_t blocks = 0;  ///< Compressions or permutations, where the context has `blocks_for`.
  std::uint64_t ticks = 0;   ///< Of the clock, inside the hash.

  friend constexpr bool operator==(const hash_counts&, const hash_counts&) = default;
};

/// Counts no time, and costs none.
struct no_clock {
  static constexpr unsigned now() { return 0; }
};

/// The same function as `Hash`, one call at a time: without lanes or chain kernels. `Clock::now()`
/// gives an unsigned number, which may wrap. Each instance of this template has one set of counts,
/// for one thread.
template <hash_policy Hash, class Clock = no_clock>
struct counting {
  static constexpr hash_id id = detail::id_of<Hash>();
  static constexpr std::size_t digest_size = detail::longest_output<Hash>();
  static inline hash_counts counts;

  template <class Profile>
  class context {
    using inner = hash_context<Hash, Profile>;
    static constexpr bool saves = requires(const inner& from) { from.save(); };

   public:
    static constexpr std::size_t block_size = [] {
      if constexpr (saves) return inner::block_size;
      return std::size_t{1};
    }();

    context() = default;
    template <class Saved>
    context(const Saved& from, std::size_t length)
        : inner_(from, length), length_(length), skipped_(length / block_size) {}

    [[nodiscard]] auto save() const
      requires saves
    {
      counts.blocks += length_ / block_size - skipped_;
      return inner_.save();
    }

    void update(byte_view in) {
      length_ += in.size();
      const stopwatch timing;
      inner_.update(in);
    }

    auto finish(byte_span out) {
      ++counts.calls;
      if constexpr (requires { inner::blocks_for(length_, out.size()); }) {
        counts.blocks += inner::blocks_for(length_, out.size()) - skipped_;
      }
      const stopwatch timing;
      return inner_.finish(out);
    }

   private:
    inner inner_;
    std::uint64_t length_ = 0;
    std::size_t skipped_ = 0;
  };

 private:
  struct stopwatch {
    stopwatch() = default;
    stopwatch(const stopwatch&) = delete;
    stopwatch(stopwatch&&) = delete;
    stopwatch& operator=(const stopwatch&) = delete;
    stopwatch& operator=(stopwatch&&) = delete;
    ~stopwatch() { counts.ticks += static_cast<decltype(started)>(Clock::now() - started); }

    decltype(Clock::now()) started = Clock::now();
  };
};

}  // namespace hbs::experimental
