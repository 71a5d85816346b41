// The stored form of a private key: format version 1, as in docs/reference/formats.md.
#pragma once

#include "hbs/base/status.hpp"
#include "hbs/encoding/private_formats.hpp"
#include "hbs/hash/sha2.hpp"
#include "hbs/key/private_key.hpp"
#include "hbs/key/record.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

inline constexpr std::uint32_t key_format_version = 1;

/// Followed by the key_material, and by the SHA-256 of both.
struct key_preamble {
  bytes<8> magic;
  std::uint32_t version;
};

using record_tag = bytes<32>;

/// SHA-256(head || body). Every use has a fixed length. Records are short and rare, so the default
/// profile is the one with the least code.
template <class Profile = small_profile>
record_tag tag_of(byte_view head, byte_view body) {
  hash_context<sha256, Profile> hash;
  hash.update(head);
  hash.update(body);
  record_tag tag;
  hash.finish(tag);
  wipe(&hash, sizeof hash);
  return tag;
}

inline constexpr std::size_t key_body_size = record_size<key_preamble> + record_size<key_material>;

/// Checks a stored key, and returns its parameters. It does not decode the seed.
inline result<parameters> check_stored_key(byte_view stored) {
  if (!begins_with(stored, key_magic)) return status::not_a_key;
  if (stored.size() < key_body_size + sizeof(record_tag)) return status::key_damaged;
  reader in(stored);
  key_preamble preamble{};
  read_record(in, preamble);
  if (preamble.version != key_format_version) return status::unsupported_version;
  parameters params{};
  read_record(in, params);
  const byte_view checksum = stored.subspan(key_body_size, sizeof(record_tag));
  if (!tags_agree(checksum, tag_of({}, stored.first(key_body_size))) || !within_limits(params))
    return status::key_damaged;
  return params;
}

}  // namespace detail

/// The number of bytes that `write_private_key` writes, for any set.
inline constexpr std::size_t private_key_size = detail::key_body_size + sizeof(detail::record_tag);

/// Writes the key to `to`, for a caller that keeps the index in a store of its own. The bytes are
/// secret and not encrypted, and they hold no index.
inline void write_private_key(const private_key& key,
                              std::span<std::uint8_t, private_key_size> to) {
  detail::writer out(to);
  write_record(out, detail::key_preamble{detail::key_magic, detail::key_format_version});
  write_record(out, detail::key_access::of(key));
  out.write(detail::tag_of({}, to.first(detail::key_body_size)));
}

/// Reads a key that `write_private_key` wrote, from the start of `stored`. It can give
/// `status::not_a_key`, `status::unsupported_version`, or `status::key_damaged` if the bytes are
/// cut short or changed.
inline result<private_key> read_private_key(byte_view stored) {
  using namespace detail;
  if (const auto params = check_stored_key(stored); !params) return params.error();
  reader in(stored.subspan(record_size<key_preamble>));
  private_key key(blank_key{});
  read_record(in, key_access::of(key));
  return key;
}

}  // namespace hbs::inline HBS_ISA
