// Many hashes at once: lays the parts of hash/input.hpp out as transposed words, for any kernel.
//
// A kernel has:
//   vector, state      a word in every lane; everything that one hash keeps
//   needs, min_jobs    when to use it
//   big_endian, block_words, first_padding
//   start(state), start(state, context), put(state, i, word), compress(state),
//   finish(state, i, last_word, length), output(state, i)
//   enter(body)        calls body, compiled for the kernel's instruction set
//
// Everything below `enter` is inlined, so for inputs of fixed length every position is a constant,
// and what remains is the loads, shifts and stores that one would write by hand.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>

#include "hbs/base/bytes.hpp"
#include "hbs/base/repeat.hpp"
#include "hbs/hash/arch/cpu.hpp"
#include "hbs/hash/arch/vector.hpp"
#include "hbs/hash/input.hpp"

namespace hbs::detail::inline HBS_ISA {

template <class Kernel>
class lane_stream;

template <class Kernel>
HBS_INLINE auto load_word(const std::uint8_t* in) {
  using word = typename Kernel::vector::word;
  return Kernel::big_endian ? load_be<word>(in) : load_le<word>(in);
}

/// An N-byte node in every lane.
template <class Kernel, std::size_t N>
struct lane_node {
  using stream = lane_stream<Kernel>;
  using word = typename Kernel::vector::word;
  static constexpr std::size_t size = N;
  static_assert(N % sizeof(word) == 0);

  void set(std::size_t lane, const bytes<N>& value) {
    repeat<N / sizeof(word)>([&](std::size_t i) HBS_INLINE_LAMBDA {
      const word w = load_word<Kernel>(&value[i * sizeof w]);
      std::memcpy(reinterpret_cast<std::uint8_t*>(&words[i]) + lane * sizeof w, &w, sizeof w);
    });
  }

  void get(std::size_t lane, bytes<N>& value) const {
    repeat<N / sizeof(word)>([&](std::size_t i) HBS_INLINE_LAMBDA {
      word w;
      std::memcpy(&w, reinterpret_cast<const std::uint8_t*>(&words[i]) + lane * sizeof w, sizeof w);
      Kernel::big_endian ? store_be(&value[i * sizeof w], w) : store_le(&value[i * sizeof w], w);
    });
  }

  std::array<typename Kernel::vector, N / sizeof(word)> words;
};

/// Appends parts to the input of a kernel's state.
template <class Kernel>
struct lane_writer {
  using vector = typename Kernel::vector;
  using word = typename vector::word;
  static constexpr unsigned word_size = sizeof(word);

  typename Kernel::state* state;
  std::uint64_t length;
  vector pending;  ///< The bytes that do not yet fill a word.

  template <std::size_t N>
  HBS_INLINE void write(const lane_node<Kernel, N>& node) {
    repeat<N / word_size>([&](std::size_t i) HBS_INLINE_LAMBDA { put(node.words[i], word_size); });
  }

  template <std::size_t N>
  HBS_INLINE void write(const bytes<N>& same) {
    repeat<N / word_size>([&](std::size_t i) HBS_INLINE_LAMBDA {
      put(vector::all(load_word<Kernel>(&same[i * word_size])), word_size);
    });
    if constexpr (N % word_size != 0) {
      write(be<N % word_size>(load_be<std::uint32_t, N % word_size>(&same[N - N % word_size])));
    }
  }

  /// The same bytes in every lane, of any length.
  HBS_INLINE void write(byte_view same) {
    while (!same.empty()) {
      const unsigned size = same.size() >= word_size ? word_size : 1;
      put(vector::all(size == 1 ? to_front<1>(word{same[0]}) : load_word<Kernel>(same.data())),
          size);
      same = same.subspan(size);
    }
  }

  template <class Node>
  HBS_INLINE void write(const borrowed<Node>& part) {
    write(*part.node);
  }

  template <class Node>
  HBS_INLINE void write(const masked<Node>& part) {
    repeat<Node::size / word_size>([&](std::size_t i) HBS_INLINE_LAMBDA {
      put(part.node->words[i] ^ part.mask->words[i], word_size);
    });
  }

  template <std::size_t Size>
  HBS_INLINE void write(const encoded<Size, per_lane>& part) {
    static_assert(Size <= 4);
    put(to_front<Size>(vector::load(part.value.base->data()) + part.value.offset), Size);
  }

  template <std::size_t Size>
  HBS_INLINE void write(const encoded<Size, std::uint32_t>& part) {
    constexpr auto tail = lesser<std::size_t>(Size, 4);
    repeat<(Size - tail) / 4>([&](std::size_t) HBS_INLINE_LAMBDA { put(vector::all(0), 4); });
    put(vector::all(to_front<tail>(word{part.value})), tail);
  }

  template <std::size_t Size>
  HBS_INLINE void write(const encoded<Size, std::uint64_t>& part) {
    write(be<Size - 4>(static_cast<std::uint32_t>(part.value >> 32U)));
    write(be<4>(static_cast<std::uint32_t>(part.value)));
  }

  template <class... Parts>
  HBS_INLINE void write(const joined<Parts...>& part) {
    write_from<0>(part.parts);
  }

  template <std::size_t I, class... Parts>
  HBS_INLINE void write_from(const std::tuple<Parts...>& parts) {
    write(std::get<I>(parts));
    if constexpr (I + 1 < sizeof...(Parts)) write_from<I + 1>(parts);
  }

  template <class Context, std::size_t Size>
  HBS_INLINE void write(const midstate<Context, Size>& part) {
    Kernel::start(*state, part.saved);
    length = Size;
  }

  template <std::size_t N>
  HBS_INLINE void finish(lane_node<Kernel, N>& out) {
    const vector padding = vector::all(to_front<1>(word{Kernel::first_padding}));
    Kernel::finish(*state, position(), pending | later(padding, held()), length);
    repeat<N / word_size>([&](std::size_t i)
                              HBS_INLINE_LAMBDA { out.words[i] = Kernel::output(*state, i); });
  }

  [[nodiscard]] HBS_INLINE unsigned position() const {
    return static_cast<unsigned>(length / word_size % Kernel::block_words);
  }

  [[nodiscard]] HBS_INLINE unsigned held() const { return length % word_size; }

  /// Appends the first `size` bytes of `value`; its other bytes are zero.
  HBS_INLINE void put(const vector& value, unsigned size) {
    const unsigned used = held();
    const unsigned at = position();
    length += size;
    pending = pending | later(value, used);
    if (used + size < word_size) return;
    Kernel::put(*state, at, pending);
    pending = used == 0 ? vector::all(0) : earlier(value, word_size - used);
    if (at + 1 == Kernel::block_words) Kernel::compress(*state);
  }

  HBS_INLINE static vector later(const vector& x, unsigned by_bytes) {
    return Kernel::big_endian ? x >> 8 * by_bytes : x << 8 * by_bytes;
  }

  HBS_INLINE static vector earlier(const vector& x, unsigned by_bytes) {
    return Kernel::big_endian ? x << 8 * by_bytes : x >> 8 * by_bytes;
  }

  /// The word whose first `Size` bytes are the low bytes of `number`, highest first.
  template <std::size_t Size, class T>
  HBS_INLINE static T to_front(const T& number) {
    if constexpr (Kernel::big_endian) {
      return number << 8 * (word_size - Size);
    } else if constexpr (Size == 1) {
      return number & 0xFF;
    } else {
      return (number & 0xFF) << 8 * (Size - 1) | to_front<Size - 1>(number >> 8);
    }
  }
};

/// One hash computation in every lane.
template <class Kernel>
class lane_stream {
  using writer = lane_writer<Kernel>;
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
    Kernel::enter([&]() HBS_INLINE_LAMBDA { writer{&state_, length_, pending_}.finish(out); });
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
      input.finish(out);
    });
  }

 private:
  typename Kernel::state state_;
  vector pending_{};
  std::uint64_t length_ = 0;
};

/// A kernel as the engine sees it; compare one_lane.
template <class Kernel>
struct vector_lanes {
  static constexpr std::size_t width = Kernel::vector::width;
  static constexpr cpu_features needs = Kernel::needs;
  static constexpr std::size_t min_jobs = Kernel::min_jobs;
  using number = per_lane;
  template <std::size_t N>
  using node = lane_node<Kernel, N>;
  static_assert(width <= max_lanes);
};

}  // namespace hbs::detail::inline HBS_ISA
