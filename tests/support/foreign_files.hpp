// Other tools' key files, written without the library.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include "support/data.hpp"
#include "support/plain.hpp"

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

// The next four are for lms_sha256_m32_h5_w4. A seed is SEED || I.

inline blob pyhsslms_tree(view seed, std::uint32_t next) {
  return from_hex("0000000500000003") + seed + big_endian(next, 4);
}

inline blob castle_tree(view seed, std::uint64_t next, std::uint32_t end = 32) {
  return from_hex("000000000000000500000003") + seed.last(16) + big_endian(next, 4) +
         big_endian(end, 4) + big_endian(32, 4) + seed.first(32);
}

/// Bouncy Castle's HSS key, without the signatures on its lower trees.
inline blob castle_key(blob seed, unsigned levels, std::uint64_t next, std::uint64_t end,
                       std::uint32_t version = 1) {
  blob key = big_endian(levels, 4) + big_endian(version, 4) + big_endian(levels, 4) +
             big_endian(next, 8) + big_endian(end, 8) + blob(1);
  while (levels-- > 0) {
    const std::uint64_t leaf = (next >> 5 * levels) % 32;
    key = key + castle_tree(seed, levels == 0 ? leaf : leaf + 1);
    if (version == 1) key = key + big_endian(3, 4) + blob(96, 0xCC);
    const auto derive = [&](const char* use, std::size_t size) {
      const blob place = to_blob(view(seed).last(16)) + big_endian(leaf, 4) + from_hex(use);
      return plain::hash("SHA256", size, place + view(seed).first(32));
    };
    seed = derive("fffeff", 32) + derive("ffffff", 16);
  }
  return key;
}

inline blob castle_file(view key, view public_key = {}) {
  return der_element(
      0x30, from_hex("020101300d060b2a864886f70d0109100311") + der_element(4, der_element(4, key)) +
                (public_key.empty() ? blob() : der_element(0x81, blob{0} + public_key)));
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
