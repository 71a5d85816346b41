// RFC 8554 and RFC 8391 as they are written, on OpenSSL. It shares nothing with the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/data.hpp"

namespace plain {

using test::blob;
using test::view;

/// `algorithm` is OpenSSL's name for it, or "keccak/ROUNDS/RATE" or "gimli/".
blob hash(const std::string& algorithm, std::size_t size, view data);

struct signed_message {
  blob public_key;
  blob signature;
};

/// `invented` makes up the authentication paths, and so the public key, which allows any height.
enum class paths : std::uint8_t { real, invented };

struct lms_set {
  std::string algorithm;
  std::size_t n;
  unsigned h, w;
  std::uint32_t lms_type, ots_type;
  bool ones = false;
};

/// From an alias such as "lms_sha256_m32_h5_w4".
lms_set lms_named(const std::string& alias);

signed_message sign_lms(const lms_set& set, view seed, std::uint32_t q, view message, paths kind);
signed_message sign_hss(const std::vector<lms_set>& levels, view seed, std::uint64_t index,
                        view message, paths kind);
bool verify_hss(view public_key, view message, view signature);

struct xmss_set {
  std::string algorithm;
  std::size_t n;
  unsigned h, d;
  std::uint32_t code;
  unsigned digit_bits = 4;
  bool masks = true;
  bool l_tree = true;
  bool ones = false;
};

/// From an alias such as "xmss_sha2_10_256" or "xmssmt_sha2_20_4_256".
xmss_set xmss_named(const std::string& alias);

signed_message sign_xmss(const xmss_set& set, view seed, std::uint64_t index, view message,
                         paths kind);
bool verify_xmss(const xmss_set& set, view public_key, view message, view signature);

/// Any of the above, from aliases joined by commas. LMS gets HSS framing.
signed_message sign(const std::string& aliases, view seed, std::uint64_t index, view message,
                    paths kind);
bool verify(const std::string& aliases, view public_key, view message, view signature);

// What the two RFCs share.

std::vector<std::string> split(const std::string& text, char separator);
/// The chain positions for a digest, checksum included. `ones` is WOTS-B.
std::vector<unsigned> digits(view digest, unsigned bits, bool ones = false);
/// `hash`, for the algorithms that OpenSSL lacks.
blob sponge(const std::string& algorithm, std::size_t size, view data);

}  // namespace plain
