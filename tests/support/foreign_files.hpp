// Other tools' key files, written without the library.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include "support/data.hpp"

namespace test {

/// `levels` is a hex byte for each.
inline blob cisco_file(std::uint64_t next, const std::string& levels, view seed) {
  return big_endian(next, 8) + from_hex(levels + std::string(16 - levels.size(), 'f')) + seed;
}

inline blob xmss_reference_file(view public_key, view seed, std::uint64_t next,
                                std::size_t index_size) {
  return to_blob(public_key) + public_key.first(4) + big_endian(next, index_size) +
         seed.first(seed.size() / 3 * 2) + public_key.subspan(4);
}

inline blob der_element(std::uint8_t tag, view contents) {
  const std::size_t length = contents.size();
  const std::size_t digits = (static_cast<std::size_t>(std::bit_width(length)) + 7) / 8;
  return blob{tag} +
         (length < 128 ? big_endian(length, 1)
                       : big_endian(0x80 + digits, 1) + big_endian(length, digits)) +
         contents;
}

inline blob key_info(const std::string& oid, view bits, view parameters = {}) {
  return der_element(0x30, der_element(0x30, der_element(6, from_hex(oid)) + parameters) +
                               der_element(3, blob{0} + bits));
}

/// `extra` follows the key, as extensions do.
inline blob certificate(view info, bool has_version = true, view extra = {},
                        std::size_t signature_size = 70000) {
  const blob part = der_element(0x30, der_element(6, from_hex("2a03")));
  const blob body = (has_version ? from_hex("a003020102") : blob()) + from_hex("020107") + part +
                    part + part + part + info + extra;
  return der_element(0x30, der_element(0x30, body) + part +
                               der_element(3, blob{0} + seeded().bytes(signature_size)));
}

}  // namespace test
