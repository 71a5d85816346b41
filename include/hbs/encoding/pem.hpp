// The blocks of a PEM file (RFC 7468), among any other text.
#pragma once

#include <optional>
#include <string_view>

#include "hbs/encoding/decoder.hpp"

namespace hbs::inline HBS_ISA::detail {

struct pem_block {
  text_view before;
  text_view label;
  std::optional<decoder> contents;  ///< Nothing, if the block has no end or is not base64.
};

/// The label that `text` starts with, up to the hyphens that must follow it. RFC 7468 section 3
/// allows any printable characters, but no space at the end. A label of capitals and digits may
/// end with a space all the same.
inline text_view pem_label(const text_view& text, std::string_view dashes) {
  const text_view capitals = text.until(text.skip(0, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"));
  if (text.has_at(capitals.size(), dashes)) return capitals;
  std::size_t size = 0;
  while (text[size] >= ' ' && text[size] <= '~' && !text.has_at(size, dashes)) ++size;
  return text.until(text[0] == ' ' && text[size - 1] != ' ' ? size : 0);
}

/// Takes the next block, and all before it, off the front of `text`. A block's first line is whole,
/// which a sentence about PEM is not; and it never reaches past the next boundary of any block.
inline std::optional<pem_block> take_pem(text_view& text) {
  constexpr std::string_view dashes = "-----";
  constexpr std::string_view begin = "-----BEGIN";
  for (text_view rest = text; rest.has(begin);) {
    const text_view before = text.until(text.size() - rest.size() + rest.find(begin));
    rest = rest.from(rest.find(begin) + begin.size());
    const text_view label = pem_label(rest, dashes);
    if (!rest.has_at(label.size(), dashes) || label.has("\n")) continue;
    rest = rest.from(label.size() + dashes.size());
    text_view body = rest.until(rest.find(dashes));
    const bool closed = rest.has_at(body.size(), "-----END");
    text = rest.from(body.size() + (closed ? dashes.size() + 3 : 0));
    // In a text that PGP has signed, "- " stands before each boundary.
    if (body.size() >= 2 && body.has_at(body.size() - 2, "- ")) body = body.until(body.size() - 2);
    return pem_block{before, label, closed ? decoder::of_base64(body) : std::nullopt};
  }
  return std::nullopt;
}

/// Writes the inside of a block, which is base64 in lines of 64 characters.
template <class Text>
void write_pem_lines(byte_view data, Text& out) {
  for (std::size_t at = 0; at < data.size(); at += 3) {
    const auto count = lesser<std::size_t>(3, data.size() - at);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < 3; ++i) group = group << 8U | (i < count ? data[at + i] : 0U);
    for (std::size_t i = 0; i < 4; ++i)
      out.push_back(i <= count ? base64_digits[group >> (18 - 6 * i) & 63U] : '=');
    if ((at + 3) % 48 == 0 || at + 3 >= data.size()) out.push_back('\n');
  }
}

}  // namespace hbs::inline HBS_ISA::detail
