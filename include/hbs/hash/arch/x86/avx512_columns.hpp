// Turns sixteen nodes of SHA-256 into one AVX-512 register for each of their words, and back.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/hash/arch/vector.hpp"
#include "hbs/hash/arch/x86/targets.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The same word of sixteen nodes.
using word_column = vector<std::uint32_t, 16>;

/// The column that starts `at` words into `row`. It need not be aligned.
HBS_INLINE word_column load_column(const void* row, std::size_t at) {
  word_column loaded;
  std::memcpy(&loaded.v, static_cast<const std::uint8_t*>(row) + 4 * at, sizeof loaded.v);
  return loaded;
}

HBS_INLINE void store_column(void* row, std::size_t at, const word_column& words) {
  std::memcpy(static_cast<std::uint8_t*>(row) + 4 * at, &words.v, sizeof words.v);
}

/// Word i of node k is at place k of row i. A node moves as its first four words and its last four,
/// which overlap if it has fewer than eight.
template <std::size_t N>
class node_columns {
  static constexpr std::size_t last_four = N / 4 - 4;
  static_assert(N % 4 == 0 && N >= 16 && N <= 32);

 public:
  /// Copies the nodes into the rows. Their number must be a multiple of sixteen.
  template <class Row>
  HBS_AVX512 HBS_NOINLINE static void read(std::span<const bytes<N>* const> nodes, Row* rows) {
    for (std::size_t at = 0; at < nodes.size(); at += 16) {
      read_four<0>(&nodes[at], rows, at);
      read_four<last_four>(&nodes[at], rows, at);
    }
  }

  /// Copies the rows into the nodes, likewise.
  template <class Row>
  HBS_AVX512 HBS_NOINLINE static void write(std::span<bytes<N>* const> nodes, const Row* rows) {
    for (std::size_t at = 0; at < nodes.size(); at += 16) {
      write_four<0>(&nodes[at], rows, at);
      write_four<last_four>(&nodes[at], rows, at);
    }
  }

 private:
  // The assembly takes addresses and clobbers all memory. With memory operands, gcc 12 finds that
  // `write` stores nothing, and drops the call.

  template <std::size_t First, class Row>
  HBS_AVX512 HBS_INLINE static void read_four(const bytes<N>* const* nodes, Row* rows,
                                              std::size_t at) {
    std::array<word_column, 4> four;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      __asm__(
          "vbroadcasti32x4 %c5(%1), %0\n"
          "vinserti32x4 $1, %c5(%2), %0, %0\n"
          "vinserti32x4 $2, %c5(%3), %0, %0\n"
          "vinserti32x4 $3, %c5(%4), %0, %0"
          : "=v"(four[i].v)
          : "r"(nodes[i]), "r"(nodes[4 + i]), "r"(nodes[8 + i]), "r"(nodes[12 + i]), "i"(4 * First)
          : "memory");
    }
    turn(four);
    repeat<4>([&](std::size_t i)
                  HBS_INLINE_LAMBDA { store_column(&rows[First + i], at, four[i]); });
  }

  template <std::size_t First, class Row>
  HBS_AVX512 HBS_INLINE static void write_four(bytes<N>* const* nodes, const Row* rows,
                                               std::size_t at) {
    std::array<word_column, 4> four;
    repeat<4>([&](std::size_t i)
                  HBS_INLINE_LAMBDA { four[i] = load_column(&rows[First + i], at); });
    turn(four);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      __asm__ volatile(
          "vextracti32x4 $0, %0, %c5(%1)\n"
          "vextracti32x4 $1, %0, %c5(%2)\n"
          "vextracti32x4 $2, %0, %c5(%3)\n"
          "vextracti32x4 $3, %0, %c5(%4)"
          :
          : "v"(four[i].v), "r"(nodes[i]), "r"(nodes[4 + i]), "r"(nodes[8 + i]), "r"(nodes[12 + i]),
            "i"(4 * First)
          : "memory");
    }
  }

  /// The same quarter of each of the four registers makes a square of sixteen words. This
  /// transposes each square, and reverses the bytes of each word. Doing it twice changes nothing.
  HBS_AVX512 HBS_INLINE static void turn(std::array<word_column, 4>& four) {
    interleave(four);
    interleave(four);
    repeat<4>([&](std::size_t i) HBS_INLINE_LAMBDA { four[i] = reverse_bytes(four[i]); });
  }

  HBS_AVX512 HBS_INLINE static void interleave(std::array<word_column, 4>& four) {
    __asm__(
        "vpunpckldq %6, %4, %0\n"
        "vpunpckhdq %6, %4, %1\n"
        "vpunpckldq %7, %5, %2\n"
        "vpunpckhdq %7, %5, %3"
        : "=&v"(four[0].v), "=&v"(four[1].v), "=&v"(four[2].v), "=v"(four[3].v)
        : "v"(four[0].v), "v"(four[1].v), "v"(four[2].v), "v"(four[3].v));
  }
};

}  // namespace hbs::inline HBS_ISA::detail
