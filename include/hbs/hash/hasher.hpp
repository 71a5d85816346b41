// Every hash of a scheme goes through here. The output's type decides whether it runs on lanes.
#pragma once

#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/head.hpp"
#include "hbs/hash/input.hpp"
#include "hbs/hash/policy.hpp"
#include "hbs/hash/serial.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The backends that a hash context offers as its member `lanes`, most preferred first. Each also
/// states the CPU features that it `needs`, and as `min_jobs` the fewest jobs that make it pay.
template <lane_set... Lanes>
struct lane_choice {
  /// Calls `run` with the best backend for this many independent jobs; false if none pays.
  template <class Run>
  static bool dispatch(std::size_t jobs, const Run& run) {
    const cpu_features have = enabled_features();
    return (
        ((Lanes::needs & ~have) == 0 && jobs >= Lanes::min_jobs && (run_apart<Lanes>(run), true)) ||
        ...);
  }

 private:
  /// It is not inlined, so that no compiler can move a backend's instructions before the test of
  /// the CPU.
  template <class Chosen, class Run>
  HBS_NOINLINE static void run_apart(const Run& run) {
    run(Chosen{});
  }
};

/// Whether a context is one of the library's, or inherits its `update` and `finish` unchanged. Only
/// then may a faster way be taken past them.
template <class Context>
concept hashes_as_built_in =
    std::same_as<decltype(&Context::update), decltype(&Context::built_in::update)> &&
    std::same_as<decltype(&Context::finish), decltype(&Context::built_in::finish)>;

template <class Context>
concept has_lanes = hashes_as_built_in<Context> && requires { typename Context::lanes; };

/// Whether a context has a faster way for inputs of fixed length. A context with lanes does not use
/// it, since the lanes leave too few single hashes to justify the code.
template <class Context, std::size_t N>
concept hashes_whole = hashes_as_built_in<Context> && !has_lanes<Context> &&
                       requires(bytes<N> node) { Context::hash_whole(node, node); };

/// Whether a context with lanes can hash an input of fixed length in one call. That call constructs
/// no context. So a derived context does not qualify, because its constructor may have work to do.
template <class Context>
concept hashes_padded = has_lanes<Context> && std::same_as<Context, typename Context::built_in> &&
                        requires(bytes<16> node) { Context::hash_padded(node, node); };

template <class Context, class Node>
struct stream_for {
  using type = typename Node::stream;
};

template <class Context, std::size_t N>
struct stream_for<Context, bytes<N>> {
  using type = serial_stream<Context>;
};

template <class Context, std::size_t N>
  requires requires { typename Context::leaf_hash; }
struct stream_for<Context, bytes<N>> {
  using type = serial_stream<typename Context::leaf_hash>;
};

template <class Context>
class hasher {
 public:
  /// The hash over a one-time key's chains, which stays open while they are walked.
  template <class Node>
  using stream = typename stream_for<Context, Node>::type;

  /// out = H(parts...), cut to the size of `out`, which may be one of the parts. Here and in the
  /// engine, what is kept out of line is so that its buffers leave the stack when it returns.
  template <std::size_t N, class... Parts>
  HBS_NOINLINE void operator()(bytes<N>& out, const Parts&... parts) {
    if constexpr (hashes_whole<Context, N>) {
      Context::hash_whole(out, parts...);
    } else if constexpr (hashes_padded<Context>) {
      Context::hash_padded(out, parts...);
    } else {
      serial_stream<Context> input;
      input.absorb(parts...);
      finish(input, out);
    }
  }

  template <std::size_t N, std::size_t Size, class... Parts>
    requires(!hashes_whole<Context, N> && !hashes_padded<Context>)
  HBS_INLINE void operator()(bytes<N>& out, const midstate<Context, Size>& start,
                             const Parts&... parts) {
    serial_stream<Context> input(start);
    input.absorb(parts...);
    finish(input, out);
  }

  template <class Node, class... Parts>
    requires requires { typename Node::stream; }
  void operator()(Node& out, const Parts&... parts) {
    Node::stream::hash(out, parts...);
  }

  template <class Stream, class Node>
  HBS_INLINE void finish(Stream& input, Node& out) {
    if (!input.finish(out)) failed_ = true;
  }

  /// Records the answer of a policy's chain hook. After a failure `values` may be secret, so it is
  /// wiped.
  HBS_INLINE void note(std::same_as<bool> auto succeeded, byte_span values) {
    if (succeeded) return;
    failed_ = true;
    wipe(values.data(), values.size());
  }

  /// Whether it pays, and is possible, to keep the state after the first `Size` bytes of an input.
  template <std::size_t Size>
  static constexpr bool keeps_midstate = requires {
    requires std::is_trivially_copyable_v<decltype(std::declval<const Context&>().save())>;
    requires Size % Context::block_size == 0;
    Context(std::declval<const Context&>().save(), Size);
  };

  /// Whether any hash so far has failed. No output may be believed before this is asked.
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  bool failed_ = false;
};

}  // namespace hbs::inline HBS_ISA::detail
