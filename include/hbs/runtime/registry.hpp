// The registered sets as data, and the sizes that follow from a set.
#pragma once

#include "hbs/base/cursor.hpp"
#include "hbs/base/status.hpp"
#include "hbs/lms/linking.hpp"
#include "hbs/xmss/linking.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

inline constexpr std::array all_families{family::lms, family::hss, family::xmss, family::xmssmt};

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

constexpr level_layout layout_of(const parameters& params, unsigned level) {
  return is_lms(params.scheme) ? lms_linking::layout(params, level)
                               : xmss_linking::layout(params, level);
}

/// Safe for any parameters, but meaningful only for those within limits.
constexpr std::size_t known_seed_size(const parameters& params) {
  const std::size_t n = params.trees[0].n;
  return is_lms(params.scheme) ? n + lms_id_size : 3 * n;
}

}  // namespace detail

/// Returns the size of a raw public key, in bytes. It is zero for parameters that no set can have.
constexpr std::size_t public_key_size(const parameters& params) {
  if (!detail::top_within_limits(params)) return 0;
  return detail::is_lms(params.scheme)
             ? detail::lms_frame_size(params) + detail::lms_key_size(params.trees[0].n)
             : detail::xmss_format(params).key_size();
}

/// Returns the size of a raw signature, in bytes, which is the same for all signatures of a set. It
/// is zero for parameters that no set can have.
constexpr std::size_t signature_size(const parameters& params) {
  return detail::within_limits(params) ? detail::known_signature_size(params) : 0;
}

/// Returns the size of a key's seed, in bytes. The seed is `SEED || I` for LMS and HSS, and
/// `SK_SEED || SK_PRF || PUB_SEED` for XMSS and XMSS^MT. The size is zero for parameters that no
/// set can have.
constexpr std::size_t seed_size(const parameters& params) {
  return detail::top_within_limits(params) ? detail::known_seed_size(params) : 0;
}

/// The size of the longest raw public key of any set, in bytes.
inline constexpr std::size_t max_public_key_size = 4 + 2 * detail::max_node_size;

/// Finds the bare LMS set with these type codes. It fails with `status::unknown_parameters` if they
/// are not a registered pair.
constexpr result<parameters> find_parameters(std::uint32_t lms_type, std::uint32_t ots_type) {
  const auto shape = detail::registered_lms({lms_type, ots_type});
  if (!shape) return status::unknown_parameters;
  return parameters{family::lms, 0, 1, {{*shape}}};
}

/// Finds the XMSS or XMSS^MT set with this type code. It fails with `status::wrong_scheme` for
/// another family, and with `status::unknown_parameters` if the code is not registered.
constexpr result<parameters> find_parameters(family scheme, std::uint32_t code) {
  if (!detail::is_xmss(scheme)) return status::wrong_scheme;
  const auto found = detail::registered_xmss(scheme, code);
  if (!found) return status::unknown_parameters;
  return *found;
}

/// Calls `visit(params)` for each of the 157 registered sets: bare LMS, then XMSS, then XMSS^MT.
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

/// Returns whether this is a registered set, or HSS over such sets. Any value is safe to pass.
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

/// Returns whether a key with these parameters can sign. The set must be registered, and all its
/// levels must have one hash function and node size.
constexpr bool can_sign_with(const parameters& params) {
  return is_registered(params) && !detail::mixes_hashes(params);
}

/// Returns whether NIST SP 800-208 allows the set. It allows SHA-256 or SHAKE256 with nodes of 32
/// or 24 bytes, the same on every level. This says nothing about the library itself, which is not
/// validated.
constexpr bool allowed_by_sp800_208(const parameters& params) {
  if (!can_sign_with(params)) return false;
  const tree_shape top = params.trees[0];
  return (top.hash == hash_id::sha256 || top.hash == hash_id::shake256) && top.n <= 32;
}

/// Returns whether CNSA 2.0 allows the set for signing firmware and software. It allows those sets
/// of SP 800-208 that have a single tree. HSS with one level counts as such, since that is how
/// X.509 carries LMS. This says nothing about the library itself, which is not validated.
constexpr bool allowed_by_cnsa2(const parameters& params) {
  return allowed_by_sp800_208(params) && params.levels == 1;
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
