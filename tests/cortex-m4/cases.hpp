// The cases that the host packs into a file, and that QEMU loads beside a program.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "hbs/verify.hpp"

namespace test {

enum class task : std::uint8_t { end, accept, reject, generate, sign };

/// A file is cases until one whose task is `end`. Each is its task, and then each field as a length
/// of 4 bytes, a count of 1 byte, that much padding, and the contents. The padding lets the host
/// choose every buffer's alignment.
template <class Bytes>
struct basic_case {
  task what = task::end;
  Bytes name{};    ///< Ends in a zero.
  Bytes params{};  ///< The bytes of an hbs::parameters.
  Bytes public_key{};
  Bytes message{};
  Bytes signature{};  ///< For `sign`, the SHA-256 of the first signature, or nothing.
  Bytes secret{};     ///< A seed, or with a `cache` a stored private key.
  Bytes cache{};
  Bytes index{};  ///< For `sign`: 8 bytes.

  std::array<Bytes*, 8> fields() {
    return {&name, &params, &public_key, &message, &signature, &secret, &cache, &index};
  }
};

template <class... Sets>
struct set_list {
  template <class Visit>
  static void for_each(const Visit& visit) {
    (visit(Sets{}), ...);
  }
};

template <std::size_t N, unsigned W>
using short_lms = hbs::basic_lms<hbs::sha256, N, 1, W>;

/// Trees of two leaves, which reach every kernel and are quick even at -O0.
using matrix_sets =
    set_list<short_lms<32, 1>, short_lms<32, 2>, short_lms<32, 4>, short_lms<32, 8>,
             short_lms<24, 1>, short_lms<24, 2>, short_lms<24, 4>, short_lms<24, 8>,
             hbs::basic_lms<hbs::shake256, 24, 1, 2>, hbs::basic_xmss<hbs::sha256, 32, 1>,
             hbs::basic_xmss<hbs::sha256, 24, 1>, hbs::basic_xmss<hbs::shake128, 32, 1>>;

/// The device makes its own keys of these, but for XMSS, which would take QEMU a minute.
using signing_lms = hbs::hss<hbs::lms_sha256_m32_h5_w1>;
using signing_hss = hbs::hss<hbs::lms_sha256_m32_h5_w4, hbs::lms_sha256_m32_h5_w2>;
using signing_xmssmt = hbs::xmssmt_sha2_20_4_256;
using signing_xmss = hbs::xmss_sha2_10_256;
using signing_sets = set_list<signing_lms, signing_hss, signing_xmssmt, signing_xmss>;
inline constexpr unsigned signing_k = 4;

}  // namespace test
