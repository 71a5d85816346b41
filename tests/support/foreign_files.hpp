// Other tools' key files, written without the library.
#pragma once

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

}  // namespace test
