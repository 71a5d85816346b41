// The stored form of a private key and of its range: format version 1, as in docs/formats.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "hbs/base/status.hpp"
#include "hbs/hash/sha2.hpp"
#include "hbs/sign/private_key.hpp"
#include "hbs/sign/record.hpp"
#include "hbs/sign/store.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

inline constexpr std::uint32_t key_format_version = 1;

/// Followed by the key_material, and by the SHA-256 of both.
struct key_preamble {
  bytes<8> magic;
  std::uint32_t version;
};

using record_tag = bytes<32>;

/// SHA-256(head || body). Every use has a fixed length. Records are short and rare, so they take
/// the least code.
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
inline constexpr std::size_t range_record_size = record_size<index_range> + sizeof(record_tag);

inline bool has_key_magic(byte_view data) { return begins_with(data, key_magic); }

}  // namespace detail

/// The bytes that `write_private_key` writes.
inline constexpr std::size_t private_key_size = detail::key_body_size + sizeof(detail::record_tag);

/// Writes the key, unencrypted, for a caller that keeps the index in a store of its own.
inline void write_private_key(const private_key& key,
                              std::span<std::uint8_t, private_key_size> to) {
  detail::writer out(to);
  write_record(out, detail::key_preamble{detail::key_magic, detail::key_format_version});
  write_record(out, detail::key_access::of(key));
  out.write(detail::tag_of({}, to.first(detail::key_body_size)));
}

/// Reads what `write_private_key` wrote from the start of `stored`.
inline result<private_key> read_private_key(byte_view stored) {
  using namespace detail;
  if (!has_key_magic(stored)) return status::not_a_key;
  if (stored.size() < private_key_size) return status::key_damaged;
  reader in(stored);
  key_preamble preamble{};
  read_record(in, preamble);
  if (preamble.version != key_format_version) return status::unsupported_version;
  private_key key(blank_key{});
  read_record(in, key_access::of(key));
  record_tag checksum;
  in.read(checksum);
  if (!tags_agree(checksum, tag_of({}, stored.first(key_body_size))) ||
      !within_limits(key.params())) {
    return status::key_damaged;
  }
  return key;
}

namespace detail {

/// Writes and checks the copies of a range. Its key comes from all that its file holds besides, so
/// a range never passes for another file's.
class range_codec {
 public:
  explicit range_codec(byte_view header) {
    *key_ = tag_of(bytes<9>{'h', 'b', 's', ' ', 'r', 'a', 'n', 'g', 'e'}, header);
  }

  void write(const index_range& range, byte_span to) const {
    writer out(to);
    write_record(out, range);
    out.write(tag_of(*key_, to.first(record_size<index_range>)));
  }

  [[nodiscard]] std::optional<index_range> read(byte_view stored) const {
    reader in(stored);
    index_range range;
    record_tag tag;
    read_record(in, range);
    in.read(tag);
    if (in.failed() || !equal(tag, tag_of(*key_, stored.first(record_size<index_range>)))) {
      return std::nullopt;
    }
    return range;
  }

 private:
  secret<record_tag> key_;
};

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
