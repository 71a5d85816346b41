// XMSS and XMSS^MT type codes and sizes (RFC 8391 section 5, SP 800-208 section 5).
#pragma once

#include <optional>

#include "hbs/engine/parameters.hpp"

namespace hbs::inline HBS_ISA::detail {

struct xmss_hash {
  hash_id id;
  std::uint8_t n;
  const char* name;
};

/// In the registries' order. Each has all the sizes below.
inline constexpr std::array<xmss_hash, 7> xmss_hashes{{{hash_id::sha256, 32, "SHA2"},
                                                       {hash_id::sha512, 64, "SHA2"},
                                                       {hash_id::shake128, 32, "SHAKE"},
                                                       {hash_id::shake256, 64, "SHAKE"},
                                                       {hash_id::sha256, 24, "SHA2"},
                                                       {hash_id::shake256, 32, "SHAKE256"},
                                                       {hash_id::shake256, 24, "SHAKE256"}}};

struct xmss_size {
  std::uint8_t height;  ///< Of all layers together.
  std::uint8_t layers;
};

inline constexpr std::array<xmss_size, 3> xmss_sizes{{{10, 1}, {16, 1}, {20, 1}}};
inline constexpr std::array<xmss_size, 8> xmssmt_sizes{
    {{20, 2}, {20, 4}, {40, 2}, {40, 4}, {40, 8}, {60, 3}, {60, 6}, {60, 12}}};

constexpr parameters xmss_parameters(family scheme, tree_shape tree, unsigned layers,
                                     std::uint8_t variant = 0) {
  parameters params{scheme, variant, static_cast<std::uint8_t>(layers)};
  for (unsigned i = 0; i < layers && i < parameters::max_levels; ++i) params.trees[i] = tree;
  return params;
}

/// The two families number their sets separately, each from 1.
constexpr std::optional<parameters> registered_xmss(family scheme, std::uint32_t code) {
  const std::span<const xmss_size> sizes =
      scheme == family::xmss ? std::span<const xmss_size>(xmss_sizes) : xmssmt_sizes;
  const std::size_t row = (code - 1) / sizes.size();
  if (row >= xmss_hashes.size()) return std::nullopt;
  const xmss_size size = sizes[(code - 1) % sizes.size()];
  const auto height = static_cast<std::uint8_t>(size.height / size.layers);
  return xmss_parameters(scheme, {xmss_hashes[row].id, xmss_hashes[row].n, height, 4}, size.layers);
}

constexpr std::uint32_t xmss_code_of(const parameters& params) {
  for (std::uint32_t code = 1; const auto set = registered_xmss(params.scheme, code); ++code) {
    if (*set == params) return code;
  }
  return private_code(params.trees[0], params.levels, params.variant);
}

/// All that the wire format depends on.
struct xmss_format : signature_format {
  constexpr explicit xmss_format(const parameters& params)
      : signature_format{params.trees[0], params.levels,
                         static_cast<std::uint8_t>(
                             params.scheme == family::xmss ? 4 : (params.height_from(0) + 7) / 8)} {
  }

  [[nodiscard]] constexpr std::size_t key_size() const { return 4 + std::size_t{2} * tree.n; }

  /// Where a layer's chain values start, or for `layers`, where the signature ends.
  [[nodiscard]] HBS_INLINE constexpr std::size_t offset(unsigned layer) const {
    return index_size + std::size_t{tree.n} * (1 + layer * (tree.chains() + tree.height));
  }
};

}  // namespace hbs::inline HBS_ISA::detail
