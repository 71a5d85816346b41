// The registered sets as data, and the sizes that follow from a set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hbs/base/cursor.hpp"
#include "hbs/base/status.hpp"
#include "hbs/engine/parameters.hpp"
#include "hbs/lms/codes.hpp"
#include "hbs/xmss/codes.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

constexpr bool is_lms(family scheme) { return scheme == family::lms || scheme == family::hss; }
constexpr bool is_xmss(family scheme) { return scheme == family::xmss || scheme == family::xmssmt; }

constexpr bool mixes_hashes(const parameters& params) {
  for (unsigned level = 1; level < params.levels; ++level) {
    const tree_shape tree = params.trees[level];
    if (tree.hash != params.trees[0].hash || tree.n != params.trees[0].n) return true;
  }
  return false;
}

constexpr bool within_limits(tree_shape tree) {
  return tree.n >= 16 && tree.n <= max_node_size && tree.height >= 1 &&
         tree.height <= max_tree_height && tree.digit_bits >= 1 && tree.digit_bits <= 16;
}

/// Whether the family, the number of levels and the top level are within limits. That is all that
/// an HSS public key tells.
constexpr bool top_within_limits(const parameters& params) {
  const unsigned most = is_lms(params.scheme) ? max_hss_levels : parameters::max_levels;
  return (is_lms(params.scheme) || is_xmss(params.scheme)) && params.levels >= 1 &&
         params.levels <= most && within_limits(params.trees[0]);
}

/// Whether sizes can be computed from these parameters without leaving any buffer.
constexpr bool within_limits(const parameters& params) {
  bool fine = top_within_limits(params);
  for (unsigned level = 1; fine && level < params.levels; ++level)
    fine = within_limits(params.trees[level]);
  return fine;
}

/// For parameters that are known to be within limits.
constexpr std::size_t known_signature_size(const parameters& params) {
  return is_lms(params.scheme) ? hss_offset(params, params.levels)
                               : xmss_format(params).offset(params.levels);
}

/// Safe for any parameters, but meaningful only for those within limits.
constexpr std::size_t known_seed_size(const parameters& params) {
  const std::size_t n = params.trees[0].n;
  return is_lms(params.scheme) ? n + lms_id_size : 3 * n;
}

}  // namespace detail

/// Of the raw encoding, in bytes. Like the two sizes below, it is zero for parameters that no set
/// can have.
constexpr std::size_t public_key_size(const parameters& params) {
  if (!detail::top_within_limits(params)) return 0;
  return detail::is_lms(params.scheme)
             ? detail::lms_frame_size(params) + detail::lms_key_size(params.trees[0].n)
             : detail::xmss_format(params).key_size();
}

/// Of the raw encoding, in bytes. Every signature of a set has the same.
constexpr std::size_t signature_size(const parameters& params) {
  return detail::within_limits(params) ? detail::known_signature_size(params) : 0;
}

/// Of SEED || I, or of SK_SEED || SK_PRF || PUB_SEED.
constexpr std::size_t seed_size(const parameters& params) {
  return detail::top_within_limits(params) ? detail::known_seed_size(params) : 0;
}

/// The longest public key of any set.
inline constexpr std::size_t max_public_key_size = 4 + 2 * detail::max_node_size;

/// The bare LMS set with these type codes.
constexpr result<parameters> find_parameters(std::uint32_t lms_type, std::uint32_t ots_type) {
  const auto shape = detail::registered_lms({lms_type, ots_type});
  if (!shape) return status::unknown_parameters;
  return parameters{family::lms, 0, 1, {{*shape}}};
}

/// The XMSS or XMSS^MT set with this type code.
constexpr result<parameters> find_parameters(family scheme, std::uint32_t code) {
  if (!detail::is_xmss(scheme)) return status::wrong_scheme;
  const auto found = detail::registered_xmss(scheme, code);
  if (!found) return status::unknown_parameters;
  return *found;
}

/// Calls `visit(params)` for each of the 157 registered sets: LMS, then XMSS, then XMSS^MT.
template <class Visit>
constexpr void for_each_registered(const Visit& visit) {
  for (std::uint32_t lms_type = 5; lms_type < 25; ++lms_type) {
    for (std::uint32_t ots_type = 1; ots_type <= 16; ++ots_type) {
      if (const auto set = find_parameters(lms_type, ots_type)) visit(*set);
    }
  }
  for (const family scheme : {family::xmss, family::xmssmt}) {
    for (std::uint32_t code = 1; const auto set = find_parameters(scheme, code); ++code)
      visit(*set);
  }
}

/// Whether this is a registered set, or HSS over such sets. Any bytes may be passed.
constexpr bool is_registered(const parameters& params) {
  if (detail::is_xmss(params.scheme)) {
    return detail::registered_xmss(params.scheme, detail::xmss_code_of(params)) == params;
  }
  const unsigned most = params.scheme == family::hss ? detail::max_hss_levels : 1;
  if (!detail::is_lms(params.scheme) || params.levels < 1 || params.levels > most) return false;
  parameters rebuilt{params.scheme, 0, params.levels};
  for (unsigned level = 0; level < params.levels; ++level) {
    const auto shape = detail::registered_lms(detail::lms_codes_of(params.trees[level], 0));
    if (!shape) return false;
    rebuilt.trees[level] = *shape;
  }
  return rebuilt == params;
}

namespace detail {

/// The set that the start of a raw public key of a known family names. An HSS key names only its
/// top level, so the shapes of the others come back empty.
inline result<parameters> parameters_at(family scheme, byte_view data) {
  if (data.size() < 12) return status::wrong_key_length;
  detail::reader in(data);
  const std::uint32_t levels = scheme == family::hss ? in.u32() : 1;
  const std::uint32_t code = in.u32();
  auto found =
      detail::is_lms(scheme) ? find_parameters(code, in.u32()) : find_parameters(scheme, code);
  if (!found || levels < 1 || levels > detail::max_hss_levels) return status::unknown_type_code;
  if (scheme == family::hss) *found = {scheme, 0, static_cast<std::uint8_t>(levels), found->trees};
  return found;
}

/// The same, once the key's length is found right.
inline result<parameters> parameters_of(family scheme, byte_view public_key) {
  const result<parameters> found = parameters_at(scheme, public_key);
  if (found && public_key.size() != public_key_size(*found)) return status::wrong_key_length;
  return found;
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
