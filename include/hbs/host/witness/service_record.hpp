// The record that a witness_service keeps for a key and all its parts, as in
// docs/reference/formats.md.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "hbs/host/state_file.hpp"
#include "hbs/host/wording.hpp"

namespace hbs::inline HBS_ISA::detail {

struct service_record {
  static constexpr std::uint32_t format_version = 2;
  static constexpr std::size_t max_parts = 500;

  struct head {
    std::uint32_t version;
    parameters params;
    bytes<32> fingerprint;
  };

  struct entry {
    part_record part;
    index_range range;
  };

  /// The checksum covers the record's `name` too. Returns nothing if the text is damaged.
  static std::optional<service_record> parse(const std::string& name, const std::string& text) {
    service_record record{};
    if (text.empty()) return record;
    auto digits = decoder::of_hex(text_view(bytes_of(text)));
    std::vector<std::uint8_t> stored(digits ? digits->size() : 0);
    if (digits) digits->read(stored);
    constexpr std::size_t fixed = record_size<head> + sizeof(record_tag);
    reader in{byte_view(stored)};
    read_record(in, record.key);
    record.parts.resize((greater(stored.size(), fixed) - fixed) / record_size<entry>);
    for (entry& one : record.parts) read_record(in, one);
    const bool is_whole = record.text(name) == text && record.key.version == format_version &&
                          within_limits(record.key.params);
    return is_whole ? std::optional(record) : std::nullopt;
  }

  /// It is empty while the key has no part here.
  [[nodiscard]] std::string text(const std::string& name) const {
    if (parts.empty()) return {};
    std::vector<std::uint8_t> stored(record_size<head> + parts.size() * record_size<entry>);
    writer out(stored);
    write_record(out, key);
    for (const entry& one : parts) write_record(out, one);
    return in_hex(stored) + in_hex(tag_of(bytes_of(name), stored));
  }

  /// Returns null if that part has no witness here.
  [[nodiscard]] entry* find(std::uint64_t part) {
    const auto found =
        std::ranges::find_if(parts, [&](const entry& one) { return one.part.part == part; });
    return found == parts.end() ? nullptr : &*found;
  }

  head key;
  std::vector<entry> parts;
};

}  // namespace hbs::inline HBS_ISA::detail
