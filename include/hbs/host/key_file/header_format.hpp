// The header block of a key file, in both formats of docs/reference/formats.md.
#pragma once

#include <algorithm>

#include "hbs/host/key_file/stored_key.hpp"
#include "hbs/host/state_file.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The start of a header of format 2. Format 1 ends after `stored.key`.
struct header_record {
  key_preamble preamble;
  stored_key stored;
  std::uint8_t requires_witness;
  /// The key of the ranges' tags. It stays when the header is rewritten, and so do they.
  record_tag range_key;
  /// How many indexes the file had spent when its witness was last moved.
  std::uint64_t spent_before_move;
};

inline constexpr std::size_t header_checksum_at =
    block_size - record_size<part_record> - sizeof(record_tag);

inline record_tag header_checksum(const header_block& header) {
  return tag_of(byte_view(header).first(header_checksum_at),
                byte_view(header).last(record_size<part_record>));
}

inline bool is_format_2(const header_block& header) {
  reader in{byte_view(header)};
  key_preamble preamble{};
  parameters params{};
  read_record(in, preamble);
  read_record(in, params);
  return preamble.magic == key_magic && preamble.version == guarded_format_version &&
         tags_agree(byte_view(header).subspan(header_checksum_at, sizeof(record_tag)),
                    header_checksum(header)) &&
         within_limits(params);
}

/// Its checksum covers only its start. The padding tells it from one that was half rewritten.
inline bool is_format_1(const header_block& header) {
  const byte_view padding =
      byte_view(header).first(block_size - record_size<part_record>).subspan(private_key_size);
  return check_stored_key(header) &&
         std::ranges::all_of(padding, [](std::uint8_t byte) { return byte == 0; });
}

/// The header that counts: the first, unless that is damaged and the spare is whole.
inline const header_block& current_header(const header_block& first HBS_LIFETIME_BOUND,
                                          const header_block& spare HBS_LIFETIME_BOUND) {
  return is_format_1(first) || is_format_2(first) || !is_format_2(spare) ? first : spare;
}

/// The header must have been checked.
inline void decode_header(const header_block& header, header_record& out) {
  out = {};
  reader in{byte_view(header)};
  read_record(in, out.preamble);
  if (out.preamble.version == guarded_format_version) {
    in = reader(byte_view(header));
    read_record(in, out);
  } else {
    read_record(in, out.stored.key);
    out.range_key = range_codec(header).key();
  }
}

/// Always writes format 2.
inline void encode_header(header_record& record, const part_record& part, header_block& header) {
  header = {};
  record.preamble = {key_magic, guarded_format_version};
  writer out(header);
  write_record(out, record);
  set_part(header, part);
  copy(header_checksum(header), byte_span(header).subspan(header_checksum_at));
}

/// Writes a new key file. It has format 1, unless it needs more.
inline host_error publish_key(new_file& to, const private_key& key, const stored_key& stored,
                              bool requires_witness, const part_record& part) {
  secret<header_block> header(std::in_place);
  write_private_key(key, std::span(*header).first<private_key_size>());
  set_part(*header, part);
  const range_codec codec(*header);
  if (stored.is_encrypted == 0 && !requires_witness)
    return state_file::publish(to, *header, codec, part.first);
  secret<header_record> record(std::in_place);
  record->stored = stored;
  record->requires_witness = requires_witness ? 1 : 0;
  record->range_key = codec.key();
  encode_header(*record, part, *header);
  return state_file::publish(to, *header, codec, part.first, true);
}

}  // namespace hbs::inline HBS_ISA::detail
