// A public key that knows its family.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "hbs/base/bytes.hpp"
#include "hbs/base/status.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA {

/// A raw public key and its family, held without the heap.
class public_key {
 public:
  /// Takes the raw key as it is, or nothing of one that is longer than any set's.
  public_key(family scheme, byte_view raw)
      : scheme_(scheme), size_(raw.size() <= max_public_key_size ? raw.size() : 0) {
    detail::copy(raw.first(size_), data_);
  }

  [[nodiscard]] family scheme() const { return scheme_; }
  /// The encoding of RFC 8554 or RFC 8391, which `verify` takes. It lasts as long as this object.
  [[nodiscard]] byte_view raw() const HBS_LIFETIME_BOUND { return byte_view(data_).first(size_); }

  friend bool operator==(const public_key&, const public_key&) = default;

 private:
  family scheme_;
  std::size_t size_;
  bytes<max_public_key_size> data_{};
};

namespace detail {

// RFC 9802 section 4.
inline constexpr bytes<11> hss_oid{0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D,
                                   0x01, 0x09, 0x10, 0x03, 0x11};
inline constexpr bytes<8> xmss_oid{0x2B, 0x06, 0x01, 0x05, 0x05, 0x07, 0x06, 0x22};
inline constexpr bytes<8> xmssmt_oid{0x2B, 0x06, 0x01, 0x05, 0x05, 0x07, 0x06, 0x23};

/// The start of a private key of ours, which a reader of public keys must know when it sees one.
/// The high bit, the line ends and the ^Z show up a transfer in text mode.
inline constexpr bytes<8> key_magic{0x89, 'H', 'B', 'K', '\r', '\n', 0x1A, '\n'};

inline constexpr std::array all_families{family::lms, family::hss, family::xmss, family::xmssmt};

/// Empty for bare LMS.
constexpr byte_view oid_of(family scheme) {
  switch (scheme) {
    case family::hss: return hss_oid;
    case family::xmss: return xmss_oid;
    case family::xmssmt: return xmssmt_oid;
    default: return {};
  }
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
