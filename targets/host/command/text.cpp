#include "text.hpp"

#include <array>
#include <bit>
#include <cctype>
#include <cstdint>

#include "hbs/host/wording.hpp"

namespace cli {
namespace {

struct character {
  std::size_t length;  ///< Zero, if it is malformed.
  std::uint32_t code;

  [[nodiscard]] bool is_within(std::uint32_t least, std::uint32_t most) const {
    return code >= least && code <= most;
  }
};

character first_character(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length == 0) return {1, first};
  if (length == 1 || length > 4 || length > text.size()) return {};
  character found{length, first & 0x7FU >> length};
  for (const char c : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::countl_one(byte) != 1) return {};
    found.code = found.code << 6U | (byte & 0x3FU);
  }
  constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
  const bool is_shortest = found.is_within(least.at(length - 2), 0x10FFFF);
  return is_shortest && !found.is_within(0xD800, 0xDFFF) ? found : character{};
}

std::string escaped(std::string_view text, bool (*is_unfit)(const character&)) {
  std::string out;
  while (!text.empty()) {
    const character next = first_character(text);
    const bool stays = next.length != 0 && !is_unfit(next);
    const std::string_view taken = text.substr(0, stays ? next.length : 1);
    out += stays ? std::string(taken) : "\\x" + hbs::detail::in_hex(hbs::bytes_of(taken));
    text.remove_prefix(taken.size());
  }
  return out;
}

}  // namespace

bool is_valid_text(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t length = first_character(bytes).length;
    if (length == 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

std::string valid_text(std::string_view bytes) {
  return escaped(bytes, [](const character& /*any*/) { return false; });
}

std::string printable(std::string_view bytes) {
  return escaped(bytes, [](const character& it) {
    return it.code < 0x20 || it.is_within(0x7F, 0x9F) || it.is_within(0x2028, 0x202E) ||
           it.is_within(0x2066, 0x2069);
  });
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace cli
