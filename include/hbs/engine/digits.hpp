// The chain positions that sign a digest.
#pragma once

#include <bit>

#include "hbs/base/bytes.hpp"
#include "hbs/policy/digits.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Without an -m flag, std::has_single_bit calls a function that counts the bits.
HBS_INLINE bool is_power_of_two(unsigned bits) { return (bits & (bits - 1)) == 0; }

template <class Tree>
HBS_INLINE bool is_digest_digit(const Tree& tree, unsigned i) {
  return i * tree.digit_bits < 8 * Tree::n;
}

/// coef of RFC 8554 (section 3.1.3) and base_w of RFC 8391, for 1 to 16 bits a digit. Bits past the
/// end of the digest are zeros.
template <class Tree>
std::uint32_t digest_digit(const Tree& tree, const typename Tree::node& digest, unsigned i) {
  HBS_ASSERT(is_digest_digit(tree, i));
  const unsigned begin = i * tree.digit_bits;
  const unsigned end = begin + tree.digit_bits;

  std::uint32_t window = 0;
  unsigned at = begin / 8;
  do {
    window = window << 8U | (at < Tree::n ? digest[at] : 0U);
  } while (8 * ++at < end);
  return window >> (8 * at - end) & tree.chain_end();
}

/// The sum of the digits' complements, 64 bits at a time, where `bits` is a power of two.
template <std::size_t N>
HBS_INLINE std::uint32_t checksum_by_words(const bytes<N>& digest, unsigned bits) {
  std::uint64_t halves = 0;
  for (std::size_t at = 0; at < N; at += 8) {
    std::uint64_t sums = ~load_be<std::uint64_t>(&digest[at]);
    // Neighbouring fields are added into fields twice as wide, up to 32 bits. `even` is 0x55...,
    // 0x33..., 0x0F... and so on.
    repeat<5>([&](std::size_t k) HBS_INLINE_LAMBDA {
      const unsigned width = 1U << k;
      const std::uint64_t even = ~std::uint64_t{0} / ((std::uint64_t{1} << width) + 1);
      if (bits <= width) sums = (sums & even) + (sums >> width & even);
    });
    halves += sums;
  }
  return static_cast<std::uint32_t>(halves + (halves >> 32U));
}

/// Cksm of RFC 8554 (section 4.4), without its shift. Only lanes make its speed matter.
template <class Tree>
HBS_INLINE std::uint32_t checksum_of(const Tree& tree, const typename Tree::node& digest) {
  if constexpr (Tree::chain_batch > 1) {
    if (is_power_of_two(tree.digit_bits)) return checksum_by_words(digest, tree.digit_bits);
  }
  std::uint32_t checksum = 0;
  for (unsigned i = 0; is_digest_digit(tree, i); ++i) {
    checksum += tree.chain_end() - digest_digit(tree, digest, i);
  }
  return checksum;
}

/// The digest's digits, and then the checksum's, which are counted from its low end.
template <class Tree>
class digit_string {
 public:
  HBS_INLINE digit_string(const Tree& tree, const typename Tree::node& digest)
      : digest_(&digest),
        tree_(&tree),
        checksum_(
            Tree::digits::checksum_field(checksum_of(tree, digest), Tree::n, tree.digit_bits)) {}

  HBS_INLINE std::uint16_t operator[](unsigned i) const {
    const std::uint32_t digit = is_digest_digit(*tree_, i)
                                    ? digest_digit(*tree_, *digest_, i)
                                    : checksum_ >> (tree_->chains - 1 - i) * tree_->digit_bits;
    return static_cast<std::uint16_t>(digit & tree_->chain_end());
  }

  /// Calls `put(i, digit)` for `count` digits from `first` on.
  template <class Put>
  HBS_INLINE void for_each(unsigned first, unsigned count, const Put& put) const {
    HBS_ASSERT(first + count <= tree_->chains);
    unsigned i = 0;
    if constexpr (Tree::chain_batch > 1) {
      // Where a width divides 64, a word of the digest is shifted out.
      const unsigned bits = tree_->digit_bits;
      while (is_power_of_two(bits) && i < count && (first + i) * bits < 8 * Tree::n) {
        const unsigned begin = (first + i) * bits;
        // Without this copy, gcc loads the eight bytes one at a time.
        const auto eight = first_bytes<8>(byte_view(*digest_).subspan(begin / 64 * 8));
        std::uint64_t word = load_be<std::uint64_t>(eight.data()) << begin % 64;
        const unsigned end = lesser(count, i + ((64 - begin % 64) >> std::countr_zero(bits)));
        for (const std::uint64_t mask = tree_->chain_end(); i < end; ++i) {
          word = rotate_right(word, 64 - bits);
          put(i, static_cast<std::uint16_t>(word & mask));
        }
      }
    }
    for (; i < count; ++i) put(i, (*this)[first + i]);
  }

 private:
  const typename Tree::node* digest_;
  const Tree* tree_;
  std::uint32_t checksum_;
};

}  // namespace hbs::inline HBS_ISA::detail
