// LMS type codes and sizes (RFC 8554 sections 4.1 and 5.1, RFC 9858 section 4).
#pragma once

#include <bit>
#include <optional>

#include "hbs/engine/parameters.hpp"

namespace hbs::inline HBS_ISA::detail {

struct lms_hash {
  hash_id id;
  std::uint8_t n;
};

/// In the registry's order. Each has five heights and four digit widths.
inline constexpr std::array<lms_hash, 4> lms_hashes{{{hash_id::sha256, 32},
                                                     {hash_id::sha256, 24},
                                                     {hash_id::shake256, 32},
                                                     {hash_id::shake256, 24}}};

template <class Rows>
constexpr std::size_t longest_node(const Rows& rows) {
  std::size_t longest = 0;
  for (const auto& row : rows) longest = greater<std::size_t>(longest, row.n);
  return longest;
}

inline constexpr std::size_t lms_id_size = 16;
inline constexpr unsigned max_hss_levels = 8;

/// The two words that start an LMS public key.
struct lms_codes {
  std::uint32_t lms;
  std::uint32_t ots;

  HBS_INLINE friend constexpr bool operator==(lms_codes a, lms_codes b) {
    return a.lms == b.lms && a.ots == b.ots;
  }
};

HBS_INLINE lms_codes codes_in(const std::uint8_t* key) {
  return {load_be<std::uint32_t>(key), load_be<std::uint32_t>(key + 4)};
}

constexpr lms_codes lms_codes_of(tree_shape tree, unsigned variant) {
  const bool usual = variant == 0 && tree.height % 5 == 0 && std::has_single_bit(tree.digit_bits);
  for (std::uint32_t row = 0; usual && row < lms_hashes.size(); ++row) {
    if (lms_hashes[row].id != tree.hash || lms_hashes[row].n != tree.n) continue;
    return {4 + 5 * row + tree.height / 5U, 4 * row + bit_width(tree.digit_bits)};
  }
  return {private_code(tree, 0, variant), private_code(tree, 0, variant)};
}

/// The registered pair with these codes. Its tree and its one-time keys share a hash function.
constexpr std::optional<tree_shape> registered_lms(lms_codes codes) {
  const std::uint32_t lms = codes.lms - 5;
  const std::uint32_t ots = codes.ots - 1;
  if (lms / 5 >= lms_hashes.size() || lms / 5 != ots / 4) return std::nullopt;
  const lms_hash hash = lms_hashes[lms / 5];
  return tree_shape{hash.id, hash.n, static_cast<std::uint8_t>(5 * (lms % 5 + 1)),
                    static_cast<std::uint8_t>(1U << ots % 4)};
}

constexpr std::size_t lms_key_size(std::size_t n) { return 8 + lms_id_size + n; }

HBS_INLINE constexpr std::size_t lms_signature_size(tree_shape tree) {
  return 12 + std::size_t{tree.n} * (1 + tree.chains() + tree.height);
}

/// HSS puts a level count before its key and its signature.
constexpr std::size_t lms_frame_size(const parameters& params) {
  return params.scheme == family::hss ? 4 : 0;
}

/// Where a level's LMS signature starts, or for `params.levels`, where the whole ends.
constexpr std::size_t hss_offset(const parameters& params, unsigned level) {
  std::size_t offset = lms_frame_size(params);
  for (unsigned i = 0; i < level; ++i) {
    offset += lms_signature_size(params.trees[i]);
    if (i + 1 < params.levels) offset += lms_key_size(params.trees[i + 1].n);
  }
  return offset;
}

}  // namespace hbs::inline HBS_ISA::detail
