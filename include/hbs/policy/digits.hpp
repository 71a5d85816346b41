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

/// The digits of the digest, high bits first, then those of the sum of their complements.
struct standard_digits {
  static constexpr unsigned id = 0;

  /// The number whose digits follow the digest's.
  static constexpr std::uint32_t checksum_field(std::uint32_t checksum, std::size_t /*n*/,
                                                unsigned /*bits*/) {
    return checksum;
  }
};

/// `checksum_field` must rise with the checksum, or signatures can be forged. `id` (1 to 3 for
/// other policies) goes into the private-use type code.
template <class T>
concept digit_policy = requires(std::uint32_t checksum, std::size_t n, unsigned bits) {
  requires T::id < 4;
  { T::checksum_field(checksum, n, bits) } -> std::same_as<std::uint32_t>;
};

}  // namespace hbs::inline HBS_ISA
