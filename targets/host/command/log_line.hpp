// Reads one line of a log.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "hbs/host/wording.hpp"
#include "hbs/verify.hpp"

namespace cli {

/// The start of the key's fingerprint. It tells apart keys that have had the same file name.
inline std::string name_in_logs(const hbs::public_key& key) {
  return hbs::detail::in_hex(hbs::fingerprint(key)).substr(0, 16);
}

struct log_line {
  enum class kind : std::uint8_t { blank, signature, event, damaged };

  static log_line parse(std::string_view text) {
    // After a power cut, zeros can stand where a line was being written. The next follows them.
    const std::size_t after_zeros = text.rfind('\0') + 1;
    text.remove_prefix(after_zeros);
    if (text.find_first_not_of(" \t\r") == std::string_view::npos)
      return {after_zeros == 0 ? kind::blank : kind::damaged};
    const auto entry = nlohmann::json::parse(text, nullptr, false);
    const auto text_of = [&](const char* name) {
      const auto found = entry.find(name);
      return found != entry.end() && found->is_string() ? found->get<std::string>() : "";
    };
    const auto index = entry.find("index");
    if (index == entry.end()) return {text_of("event").empty() ? kind::damaged : kind::event};
    const std::string sha256 = text_of("sha256");
    const bool is_whole = index->is_number_unsigned() && sha256.size() == 64 &&
                          sha256.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (!is_whole) return {kind::damaged};
    return {kind::signature, index->get<std::uint64_t>(), sha256, text_of("name"), text_of("key")};
  }

  kind is;
  std::uint64_t index = 0;
  // NOLINTBEGIN(readability-redundant-member-init): so that `parse` may leave them out
  std::string sha256{};
  std::string name{};
  std::string key{};  ///< Empty if the line does not say.
  // NOLINTEND(readability-redundant-member-init)
};

}  // namespace cli
