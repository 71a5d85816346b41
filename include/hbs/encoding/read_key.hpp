// Reads a public key in PEM, DER, hex or raw form, told by its content.
#pragma once

#include <cstddef>
#include <optional>

#include "hbs/encoding/der.hpp"
#include "hbs/encoding/public_key.hpp"
#include "hbs/encoding/text.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs {
namespace detail {

inline result<public_key> read_raw_key(byte_view raw, std::optional<family> scheme) {
  std::optional<family> found;
  bool other_fits = false;
  status problem = raw.size() < 12 ? status::wrong_key_length : status::unknown_type_code;
  for (const family candidate : all_families) {
    const auto set = parameters_of(candidate, raw);
    if (scheme && candidate != *scheme) {
      other_fits = other_fits || set;
    } else if (set) {
      if (found) return status::ambiguous_scheme;
      found = candidate;
    } else if (set.error() == status::wrong_key_length) {
      problem = set.error();
    }
  }
  if (found) return public_key(*found, raw);
  return other_fits ? status::wrong_scheme : problem;
}

/// A SubjectPublicKeyInfo (RFC 9802 section 4): an OID without parameters, and the raw key.
inline result<public_key> read_der_key(byte_view der, std::optional<family> scheme) {
  auto info = take_der(der, der_sequence);
  if (!info || !der.empty()) return status::malformed_key;
  auto algorithm = take_der(*info, der_sequence);
  const auto bits = take_der(*info, der_bit_string);
  if (!algorithm || !bits || !info->empty()) return status::malformed_key;
  const auto oid = take_der(*algorithm, der_oid);
  if (!oid || oid->empty() || bits->empty() || (*bits)[0] != 0) return status::malformed_key;
  for (const family candidate : all_families) {
    if (!equal(*oid, oid_of(candidate))) continue;
    if (!algorithm->empty()) return status::malformed_key;
    if (scheme && *scheme != candidate) return status::wrong_scheme;
    if (const auto set = parameters_of(candidate, bits->subspan(1)); !set) return set.error();
    return public_key(candidate, bits->subspan(1));
  }
  return status::unknown_algorithm;
}

inline result<public_key> read_binary_key(byte_view data, std::optional<family> scheme) {
  return !data.empty() && data[0] == der_sequence ? read_der_key(data, scheme)
                                                  : read_raw_key(data, scheme);
}

}  // namespace detail

/// Reads a key of a registered set from the contents of a file. With `scheme`, a key of another
/// family is refused; without it, so is a raw key that is valid as both XMSS and XMSS^MT.
inline result<public_key> read_public_key(byte_view file,
                                          std::optional<family> scheme = std::nullopt) {
  using namespace detail;
  if (!file.empty() && file[0] == 0) return read_raw_key(file, scheme);
  if (auto key = read_der_key(file, scheme); key.error() != status::malformed_key) return key;

  const text_view text(file);
  bytes<2 * max_public_key_size> decoded;
  if (const std::size_t begin = text.find(pem_begin); begin != text.size()) {
    const std::size_t end = text.find(pem_end, begin);
    if (end == text.size()) return status::malformed_key;
    if (text.find(pem_begin, end) != text.size()) return status::several_keys;
    const auto size = decode_base64(text, begin + pem_begin.size(), end, decoded);
    if (!size) return status::malformed_key;
    if (*size > decoded.size()) return status::unknown_algorithm;
    return read_der_key(byte_view(decoded).first(*size), scheme);
  }
  if (const auto size = decode_hex(text, decoded); size && *size != 0) {
    if (*size > decoded.size()) return status::wrong_key_length;
    return read_binary_key(byte_view(decoded).first(*size), scheme);
  }
  // A type code with a high byte set: no text, in any encoding, has two zeros in a row.
  const bool is_binary = file.size() >= 4 && file[1] == 0 && file[2] == 0;
  return is_binary ? status::unknown_type_code : status::malformed_key;
}

}  // namespace hbs
