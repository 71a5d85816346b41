// Digit-encoding policies: how a digest becomes a position on each chain.
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// How many digits of `bits` bits an n-byte digest and its checksum take: u and v in RFC 8554
/// appendix B, len_1 and len_2 in RFC 8391 section 3.1.1.
struct digit_counts {
  constexpr digit_counts(std::size_t n, unsigned bits)
      : message(static_cast<unsigned>(8 * n + bits - 1) / bits),
        checksum_bits(detail::bit_width(message * ((1U << bits) - 1))),
        total(message + (checksum_bits + bits - 1) / bits) {}

  unsigned message;
  unsigned checksum_bits;  ///< Of the largest checksum.
  unsigned total;
};

}  // namespace detail

/// The `digit_policy` of both RFCs. The digest's digits come first, high bits first. The checksum's
/// digits follow, and the checksum is the sum of the complements of the digest's digits.
struct standard_digits {
  static constexpr unsigned id = 0;  ///< Zero stands for the standard encoding.

  /// Returns the number whose digits follow the digest's, which here is the checksum itself.
  static constexpr std::uint32_t checksum_field(std::uint32_t checksum, std::size_t /*n*/,
                                                unsigned /*bits*/) {
    return checksum;
  }
};

/// How a digest becomes a position on each chain. `checksum_field(checksum, n, bits)` returns the
/// number whose digits follow the digest's. It must rise with the checksum, or signatures can be
/// forged. `id` goes into the private-use type code. The built-in policies have 0 and 1, so give
/// your own 2 or 3.
template <class T>
concept digit_policy = requires(std::uint32_t checksum, std::size_t n, unsigned bits) {
  requires T::id < 4;
  { T::checksum_field(checksum, n, bits) } -> std::same_as<std::uint32_t>;
};

}  // namespace hbs::inline HBS_ISA
