// A short name for a public key.
#pragma once

#include "hbs/hash/policy.hpp"
#include "hbs/hash/sha2.hpp"
#include "hbs/runtime/public_key.hpp"

namespace hbs::inline HBS_ISA {

/// Returns the SHA-256 of the raw key. It is the same whichever form the key was read from.
template <profile Profile = default_profile>
bytes<32> fingerprint(const public_key& key) {
  hash_context<sha256, Profile> hash;
  hash.update(key.raw());
  bytes<32> digest;
  hash.finish(digest);
  return digest;
}

}  // namespace hbs::inline HBS_ISA
