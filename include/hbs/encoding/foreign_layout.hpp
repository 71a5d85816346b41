// As much of other tools' private keys as it takes to know one. sign/foreign_key.hpp reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA::detail {

// cisco's hash-sigs: the next index (8 bytes), a byte for each of eight levels, SEED and I.
inline constexpr std::size_t cisco_key_size = 64;
inline constexpr std::uint8_t cisco_unused = 0xFF;

constexpr byte_view cisco_levels(byte_view key) { return key.subspan(8, max_hss_levels); }
constexpr std::optional<tree_shape> cisco_level(std::uint8_t types) {
  return registered_lms({unsigned{types} >> 4U, types & 15U});
}

/// xmss-reference: the type code, the next index, SK_SEED, SK_PRF, root and PUB_SEED.
constexpr std::size_t xmss_reference_secret_size(const parameters& set) {
  return std::size_t{4} + xmss_format(set).index_size + std::size_t{4} * set.trees[0].n;
}

}  // namespace hbs::inline HBS_ISA::detail
