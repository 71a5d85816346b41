// A hash policy that measures another.
#pragma once

#include "hbs/hash/policy.hpp"

namespace hbs::inline HBS_ISA::experimental {

/// What `counting` has counted. Assign `{}` to start again.
struct hash_counts {
  /// The digests computed. A midstate that is kept adds blocks, and no call.
  std::uint64_t calls = 0;
  /// The compressions or permutations, if the context has `blocks_for`.
  std::uint64_t blocks = 0;
  /// The clock's ticks that were spent inside the hash.
  std::uint64_t ticks = 0;

  /// Compares all members.
  friend constexpr bool operator==(const hash_counts&, const hash_counts&) = default;
};

/// The default clock of `counting`. It counts no time, and costs none.
struct no_clock {
  /// Always returns zero.
  static constexpr unsigned now() { return 0; }
};

/// A `hash_policy` that computes the same function as `Hash`, and counts its work. It makes one
/// call at a time, without lanes or chain kernels. `Clock::now()` must return an unsigned number,
/// which may wrap. Each instance of this template has one set of counts, so use it from one thread.
template <hash_policy Hash, class Clock = no_clock>
struct counting {
  /// The function that it computes.
  static constexpr hash_id id = detail::id_of<Hash>();
  /// The longest output, in bytes.
  static constexpr std::size_t digest_size = detail::longest_output<Hash>();
  /// The work so far.
  static inline hash_counts counts;

  template <class Profile>
  class context {
    using inner = hash_context<Hash, Profile>;
    static constexpr bool knows_blocks = requires { inner::blocks_for(inner::block_size, 0); };

   public:
    static constexpr std::size_t block_size = [] {
      if constexpr (requires { inner::block_size; }) return inner::block_size;
      return std::size_t{1};
    }();

    context() = default;
    template <class Saved>
    context(const Saved& from, std::size_t length) : inner_(from, length) {}

    [[nodiscard]] auto save() const
      requires requires(const inner& from) { from.save(); }
    {
      return inner_.save();
    }

    /// Blocks are counted as they fill, so a midstate or a copy does not count them again.
    void update(byte_view in) {
      if constexpr (knows_blocks) counts.blocks += (held_ + in.size()) / block_size;
      held_ = (held_ + in.size()) % block_size;
      const stopwatch timing;
      inner_.update(in);
    }

    auto finish(byte_span out) {
      ++counts.calls;
      if constexpr (knows_blocks) counts.blocks += inner::blocks_for(held_, out.size());
      const stopwatch timing;
      return inner_.finish(out);
    }

   private:
    inner inner_;
    std::size_t held_ = 0;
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

}  // namespace hbs::inline HBS_ISA::experimental
