// Many hashes at once, on transposed words.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/vector.hpp"
#include "hbs/hash/head.hpp"
#include "hbs/hash/word_writer.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A kernel with several lanes. It is used for `min_jobs` jobs or more, on a CPU that has the
/// features which it `needs`. `enter(body)` calls `body`, compiled for the kernel's instruction
/// set. If its hash has heads, it also has `one_block` and `resume`, as in sha2_lanes.hpp.
template <class T>
concept lane_kernel = kernel<T> && requires(typename T::state state) {
  T::needs;
  T::min_jobs;
  T::start(state);
  T::output(state, 0U);
};

/// Whether SHA-256 needs only one block for an input, after its midstate if it has one.
template <class... Parts>
concept ends_in_first_block = ((size_of<Parts> - compressed_size<Parts>)+...) < 56;

template <class Kernel>
class lane_stream;

/// An N-byte node in every lane.
template <class Kernel, std::size_t N>
struct lane_node {
  using stream = lane_stream<Kernel>;
  using word = typename Kernel::vector::word;
  static constexpr std::size_t size = N;
  static_assert(N % sizeof(word) == 0);

  HBS_INLINE void set(std::size_t lane, const bytes<N>& value) {
    repeat<N / sizeof(word)>([&](std::size_t i) HBS_INLINE_LAMBDA {
      const word w = load_word<Kernel>(&value[i * sizeof w]);
      std::memcpy(reinterpret_cast<std::uint8_t*>(&words[i]) + lane * sizeof w, &w, sizeof w);
    });
  }

  HBS_INLINE void get(std::size_t lane, bytes<N>& value) const {
    repeat<N / sizeof(word)>([&](std::size_t i) HBS_INLINE_LAMBDA {
      word w;
      std::memcpy(&w, reinterpret_cast<const std::uint8_t*>(&words[i]) + lane * sizeof w, sizeof w);
      Kernel::big_endian ? store_be(&value[i * sizeof w], w) : store_le(&value[i * sizeof w], w);
    });
  }

  HBS_INLINE void set(std::size_t lane, const lane_node& from, std::size_t from_lane) {
    repeat<N / sizeof(word)>([&](std::size_t i) HBS_INLINE_LAMBDA {
      std::memcpy(reinterpret_cast<std::uint8_t*>(&words[i]) + lane * sizeof(word),
                  reinterpret_cast<const std::uint8_t*>(&from.words[i]) + from_lane * sizeof(word),
                  sizeof(word));
    });
  }

  std::array<typename Kernel::vector, N / sizeof(word)> words;
};

/// One hash computation in every lane.
template <class Kernel>
class lane_stream {
  using writer = word_writer<Kernel>;
  using vector = typename Kernel::vector;

 public:
  lane_stream() {
    Kernel::enter([&]() HBS_INLINE_LAMBDA { Kernel::start(state_); });
  }

  template <class... Parts>
  void absorb(const Parts&... parts) {
    Kernel::enter([&]() HBS_INLINE_LAMBDA {
      writer input{&state_, length_, pending_};
      (input.write(parts), ...);
      length_ = input.length;
      pending_ = input.pending;
    });
  }

  void update(byte_view same) { absorb(same); }

  template <std::size_t N>
  bool finish(lane_node<Kernel, N>& out) {
    Kernel::enter([&]() HBS_INLINE_LAMBDA {
      writer input{&state_, length_, pending_};
      squeeze(input, out);
    });
    return true;
  }

  /// A whole input at once.
  template <std::size_t N, class... Parts>
  static void hash(lane_node<Kernel, N>& out, const Parts&... parts) {
    Kernel::enter([&]() HBS_INLINE_LAMBDA {
      typename Kernel::state state;
      Kernel::start(state);
      writer input{&state, 0, vector::all(0)};
      (input.write(parts), ...);
      squeeze(input, out);
    });
  }

  /// The same, where all that follows a shared head fits in its block.
  template <std::size_t N, class... Parts>
    requires(starts_with_head<Parts...> && ends_in_first_block<Parts...>)
  static void hash(lane_node<Kernel, N>& out, const Parts&... parts) {
    Kernel::enter([&]() HBS_INLINE_LAMBDA {
      typename Kernel::one_block::state block;
      word_writer<typename Kernel::one_block> input{&block, 0, vector::all(0)};
      (input.write(parts), ...);
      input.finish();
      Kernel::resume(*head_of(parts...), block, out.words);
    });
  }

  /// The same, where a shared head and the next part fill the first block.
  template <std::size_t N, class Part, class Head, class Next, class... Parts>
    requires(size_of<joined<Part, Next>> == 64)
  static void hash(lane_node<Kernel, N>& out, const shared_head<Part, Head>& first,
                   const Next& next, const Parts&... parts) {
    Kernel::enter([&]() HBS_INLINE_LAMBDA {
      typename Kernel::state state;
      word_writer<typename Kernel::one_block> opening{&state.block, 0, vector::all(0)};
      opening.write(first);
      opening.write(next);
      Kernel::resume(*first.head, state.block, state.hash);
      writer input{&state, 64, vector::all(0)};
      (input.write(parts), ...);
      squeeze(input, out);
    });
  }

 private:
  template <std::size_t N>
  HBS_INLINE static void squeeze(writer& input, lane_node<Kernel, N>& out) {
    input.finish();
    repeat<N / writer::word_size>(
        [&](std::size_t i) HBS_INLINE_LAMBDA { out.words[i] = Kernel::output(*input.state, i); });
  }

  typename Kernel::state state_;
  vector pending_{};
  std::uint64_t length_ = 0;
};

/// A kernel as the engine sees it: a lane_set.
template <lane_kernel Kernel>
struct vector_lanes {
  static constexpr std::size_t width = Kernel::vector::width;
  static constexpr std::size_t crews = 1;
  static constexpr cpu_features needs = Kernel::needs;
  static constexpr std::size_t min_jobs = Kernel::min_jobs;
  using number = per_lane;
  template <std::size_t N>
  using node = lane_node<Kernel, N>;
  static_assert(width <= max_lanes);
};

}  // namespace hbs::inline HBS_ISA::detail
