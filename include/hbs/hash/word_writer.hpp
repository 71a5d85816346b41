// Lays the parts of hash/input.hpp out as a kernel's words.
//
// Everything is inlined, so for inputs of fixed length every position is a constant, and what
// remains is the loads, shifts and stores that one would write by hand.
#pragma once

#include <tuple>

#include "hbs/base/bytes.hpp"
#include "hbs/hash/input.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The vector of a kernel with one lane.
template <class Word>
struct scalar {
  using word = Word;

  Word v;

  HBS_INLINE static scalar all(Word value) { return {value}; }
  HBS_INLINE scalar operator|(const scalar& other) const { return {v | other.v}; }
  HBS_INLINE scalar operator<<(unsigned bits) const { return {v << bits}; }
  HBS_INLINE scalar operator>>(unsigned bits) const { return {v >> bits}; }
};

template <class Kernel>
HBS_INLINE auto load_word(const std::uint8_t* in) {
  using word = typename Kernel::vector::word;
  return Kernel::big_endian ? load_be<word>(in) : load_le<word>(in);
}

/// A hash function that takes its input as words. A `vector` holds one word for each lane, and a
/// `state` holds all that the hash keeps. `put` sets a word of the block, `compress` takes in a
/// full block, and `finish` pads the last block from its last word on and takes that in.
template <class T>
concept kernel = requires(typename T::state state, typename T::vector word, unsigned at) {
  T::big_endian;
  T::block_words;
  T::first_padding;
  T::put(state, at, word);
  T::compress(state);
  T::finish(state, at, word, std::uint64_t{});
};

/// Appends parts to the input of a kernel's state.
template <kernel Kernel>
struct word_writer {
  using vector = typename Kernel::vector;
  using word = typename vector::word;
  static constexpr unsigned word_size = sizeof(word);

  typename Kernel::state* state;
  std::uint64_t length;
  vector pending;  ///< The bytes that do not yet fill a word.

  template <class Node>
    requires requires { Node::words; }
  HBS_INLINE void write(const Node& node) {
    repeat<Node::size / word_size>([&](std::size_t i)
                                       HBS_INLINE_LAMBDA { put(node.words[i], word_size); });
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

  template <class Part, class Head>
  HBS_INLINE void write(const shared_head<Part, Head>& part) {
    write(part.part);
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
    put(to_front<Size>(vector::load(part.value.base) + part.value.offset), Size);
  }

  template <std::size_t Size>
  HBS_INLINE void write(const encoded<Size, std::uint32_t>& part) {
    constexpr auto tail = lesser<std::size_t>(Size, 4);
    repeat<(Size - tail) / 4>([&](std::size_t) HBS_INLINE_LAMBDA { put(vector::all(0), 4); });
    // A 32-bit core reverses bytes in one instruction only before they are widened.
    using narrowest = std::conditional_t<Kernel::big_endian, word, std::uint32_t>;
    put(vector::all(to_front<tail>(narrowest{part.value})), tail);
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

  HBS_INLINE void finish() {
    const vector padding = vector::all(to_front<1>(word{Kernel::first_padding}));
    Kernel::finish(*state, position(), pending | later(padding, held()), length);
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

}  // namespace hbs::inline HBS_ISA::detail
