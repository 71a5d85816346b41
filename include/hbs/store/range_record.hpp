// The stored form of a range: format version 1, as in docs/reference/formats.md.
#pragma once

#include "hbs/key/key_record.hpp"
#include "hbs/store/store.hpp"

namespace hbs::inline HBS_ISA::detail {

inline constexpr std::size_t range_record_size = record_size<index_range> + sizeof(record_tag);

/// Writes and checks the copies of a range. Their tag's key is a hash of the file's header, so a
/// range is never accepted in another file.
class range_codec {
 public:
  explicit range_codec(byte_view header) {
    *key_ = tag_of(bytes<9>{'h', 'b', 's', ' ', 'r', 'a', 'n', 'g', 'e'}, header);
  }

  /// For a header that can change, and so stores the key.
  range_codec(std::in_place_t /*tag*/, const record_tag& key) { *key_ = key; }
  [[nodiscard]] const record_tag& key() const { return *key_; }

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

}  // namespace hbs::inline HBS_ISA::detail
