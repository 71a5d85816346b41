// Which sets the American standards allow. That is no claim about this library, which is not
// validated.
#pragma once

#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA {

/// NIST SP 800-208: SHA-256 or SHAKE256, with n = 32 or 24, and the same on every level.
constexpr bool allowed_by_sp800_208(const parameters& params) {
  if (!is_registered(params) || detail::mixes_hashes(params)) return false;
  const tree_shape top = params.trees[0];
  return (top.hash == hash_id::sha256 || top.hash == hash_id::shake256) && top.n <= 32;
}

/// CNSA 2.0, for signing firmware and software: of those, the ones with a single tree. HSS with one
/// level is how X.509 carries LMS, and counts as that.
constexpr bool allowed_by_cnsa2(const parameters& params) {
  return allowed_by_sp800_208(params) && params.levels == 1;
}

}  // namespace hbs::inline HBS_ISA
