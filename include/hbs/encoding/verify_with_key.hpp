// Verification under a public_key, as read from a file or given by a signer.
#pragma once

#include "hbs/encoding/public_key.hpp"
#include "hbs/engine/verifier.hpp"
#include "hbs/runtime/any_scheme.hpp"

namespace hbs::inline HBS_ISA {

/// Verifies under whichever registered set the key is of. It links what `any_scheme` does.
template <profile Profile = default_profile>
verdict verify(const public_key& key, byte_view message, byte_view signature) {
  return verify<Profile>(key.scheme(), key.raw(), message, signature);
}

/// Verifies a signature of the set `Scheme`, and of no other.
template <signature_scheme Scheme, profile Profile = default_profile>
  requires requires { Scheme::params; }
verdict verify(const public_key& key, byte_view message, byte_view signature) {
  // XMSS and XMSS^MT share their type codes, so the raw key cannot tell them apart.
  if (key.scheme() != Scheme::params.scheme) return verdict::wrong_key_type;
  return verify<Scheme, Profile>(key.raw(), message, signature);
}

}  // namespace hbs::inline HBS_ISA
