// The chain positions that sign a digest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hbs/base/bytes.hpp"
#include "hbs/policy/digits.hpp"

namespace hbs::detail {

/// coef and Cksm of RFC 8554 (sections 3.1.3 and 4.4), base_w of RFC 8391, for 1 to 16 bits a
/// digit. The checksum's digits are counted from its low end, so it needs no shift.
template <class Tree>
class digit_string {
 public:
  HBS_INLINE digit_string(const Tree& tree, const typename Tree::node& digest)
      : digest_(&digest), tree_(&tree) {
    std::uint32_t checksum = 0;
    for (unsigned i = 0; in_digest(i); ++i) checksum += tree.chain_end() - digest_digit(i);
    checksum_ = Tree::digits::checksum_field(checksum, Tree::n, tree.digit_bits);
  }

  HBS_INLINE std::uint16_t operator[](unsigned i) const {
    const std::uint32_t digit =
        in_digest(i) ? digest_digit(i) : checksum_ >> (tree_->chains - 1 - i) * tree_->digit_bits;
    return static_cast<std::uint16_t>(digit & tree_->chain_end());
  }

 private:
  [[nodiscard]] bool in_digest(unsigned i) const { return i * tree_->digit_bits < 8 * Tree::n; }

  /// Bits past the end of the digest are zeros.
  [[nodiscard]] std::uint32_t digest_digit(unsigned i) const {
    const unsigned begin = i * tree_->digit_bits;
    const unsigned end = begin + tree_->digit_bits;
    std::uint32_t window = 0;
    unsigned at = begin / 8;
    do {
      window = window << 8U | (at < Tree::n ? (*digest_)[at] : 0U);
    } while (8 * ++at < end);
    return window >> (8 * at - end) & tree_->chain_end();
  }

  const typename Tree::node* digest_;
  const Tree* tree_;
  std::uint32_t checksum_;
};

}  // namespace hbs::detail
