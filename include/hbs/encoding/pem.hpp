// The blocks of a PEM file (RFC 7468), among any other text.
#pragma once

#include <optional>
#include <string_view>

#include "hbs/encoding/decoder.hpp"

namespace hbs::detail {

struct pem_block {
  text_view label;
  std::optional<decoder> contents;  ///< Nothing, if the block has no end or is not base64.
};

/// Takes the next block, and all before it, off the front of `text`.
inline std::optional<pem_block> take_pem(text_view& text) {
  const auto take_until = [&](std::string_view mark) {
    const std::size_t at = text.find(mark);
    const std::optional<text_view> before =
        at == text.size() ? std::nullopt : std::optional(text.until(at));
    text = text.from(at + mark.size());
    return before;
  };
  if (!take_until("-----BEGIN")) return std::nullopt;
  const text_view label = take_until("-----").value_or(text);
  const std::optional<text_view> body = take_until("-----END");
  return pem_block{label, body ? decoder::of_base64(*body) : std::nullopt};
}

}  // namespace hbs::detail
