// The digest of a CMS content, by the hash function of the key's top tree (RFC 9708 section 5).
#pragma once

#include "hbs/lms/scheme.hpp"
#include "hbs/runtime/any_scheme.hpp"

namespace hbs::inline HBS_ISA::detail {

inline constexpr bytes<9> sha256_oid{0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, 0x01};
inline constexpr bytes<9> shake256_oid{0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, 0x0C};

/// The hash function that a raw HSS key names, or `unnamed`.
inline hash_id hash_of_hss_key(byte_view key) {
  const auto top = key.size() >= 12 ? registered_lms(codes_in(&key[4])) : std::nullopt;
  return top ? top->hash : hash_id::unnamed;
}

/// Empty for a function that CMS does not use with HSS.
constexpr byte_view digest_oid_of(hash_id hash) {
  if (hash == hash_id::sha256) return sha256_oid;
  return hash == hash_id::shake256 ? byte_view(shake256_oid) : byte_view();
}

/// It is whole even for a tree with 24-byte nodes. SHAKE256 gives 64 bytes (RFC 8702 section 3.1).
constexpr std::size_t digest_size_of(hash_id hash) { return hash == hash_id::sha256 ? 32 : 64; }

/// Returns `undecided`, or why there is no digest.
template <class Hash, class Profile>
verdict digest_with(message_feed content, byte_span out) {
  hash_context<Hash, Profile> hash;
  const bool was_read = content([&](byte_view piece) { hash.update(piece); });
  if constexpr (fallible_hash<decltype(hash)>) {
    if (!hash.finish(out)) return verdict::hash_failed;
  } else {
    hash.finish(out);
  }
  return was_read ? undecided : verdict::read_failed;
}

template <class Scheme>
struct top_hash_of;

template <class Hash, std::size_t N, unsigned Height, unsigned W, class Digits, class... Lower>
struct top_hash_of<hss<basic_lms<Hash, N, Height, W, Digits>, Lower...>> {
  using type = Hash;
};

/// A named set uses its own policy, so it links no second hash, and an engine does this work too.
template <class Scheme, class Profile>
verdict digest_content(hash_id hash, message_feed content, byte_span out) {
  if constexpr (scheme_traits<Scheme>::is_named) {
    return digest_with<typename top_hash_of<Scheme>::type, Profile>(content, out);
  } else {
    return hash == hash_id::sha256 ? digest_with<sha256, Profile>(content, out)
                                   : digest_with<shake256, Profile>(content, out);
  }
}

}  // namespace hbs::inline HBS_ISA::detail
