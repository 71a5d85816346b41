// Hex and base64 out of text as people save it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "hbs/base/bytes.hpp"

namespace hbs::detail {

inline constexpr std::string_view hex_digits = "0123456789abcdef";
inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr std::string_view pem_begin = "-----BEGIN PUBLIC KEY-----";
inline constexpr std::string_view pem_end = "-----END PUBLIC KEY-----";

/// The characters of a file in UTF-8, or in the UTF-16 that PowerShell writes.
class text_view {
 public:
  explicit text_view(byte_view file) : data_(file) {
    const auto starts = [&](byte_view mark) {
      return file.size() >= mark.size() && equal(file.first(mark.size()), mark);
    };
    if (starts(bytes<3>{0xEF, 0xBB, 0xBF})) {
      data_ = file.subspan(3);
    } else if (starts(bytes<2>{0xFF, 0xFE}) || starts(bytes<2>{0xFE, 0xFF})) {
      data_ = file.subspan(2);
      unit_ = 2;
      low_ = file[0] == 0xFF ? 0 : 1;
    }
  }

  [[nodiscard]] std::size_t size() const { return data_.size() / unit_; }

  /// Beyond Latin-1, and past the end, there is only DEL, which no format uses.
  std::uint8_t operator[](std::size_t i) const {
    if (i >= size() || (unit_ == 2 && data_[2 * i + 1 - low_] != 0)) return 0x7F;
    return data_[i * unit_ + low_];
  }

  /// The length of the white space at `i`. Web pages and tickets make no-break spaces.
  [[nodiscard]] std::size_t space_at(std::size_t i) const {
    const std::uint8_t c = (*this)[i];
    if (c == 0xC2 && (*this)[i + 1] == 0xA0) return 2;
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 ? 1 : 0;
  }

  /// Where `word` next stands, or size().
  [[nodiscard]] std::size_t find(std::string_view word, std::size_t from = 0) const {
    for (; from < size(); ++from) {
      std::size_t same = 0;
      while (same < word.size() && (*this)[from + same] == static_cast<std::uint8_t>(word[same]))
        ++same;
      if (same == word.size()) return from;
    }
    return size();
  }

 private:
  byte_view data_;
  std::size_t unit_ = 1;
  std::size_t low_ = 0;
};

constexpr std::optional<unsigned> digit_value(std::string_view digits, unsigned c) {
  for (unsigned value = 0; value < digits.size(); ++value) {
    if (static_cast<std::uint8_t>(digits[value]) == c) return value;
  }
  return std::nullopt;
}

/// Gathers digits into bytes. It counts those that do not fit, and drops them.
class digit_packer {
 public:
  explicit digit_packer(byte_span out) : out_(out) {}

  void add(unsigned value, unsigned bits) {
    pending_ = (pending_ << bits | value) & 0xFFFFU;
    pending_bits_ += bits;
    if (pending_bits_ < 8) return;
    pending_bits_ -= 8;
    if (size_ < out_.size()) out_[size_] = static_cast<std::uint8_t>(pending_ >> pending_bits_);
    ++size_;
  }

  [[nodiscard]] unsigned spare_bits() const { return pending_bits_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  byte_span out_;
  std::size_t size_ = 0;
  unsigned pending_ = 0;
  unsigned pending_bits_ = 0;
};

/// Hex in either case, with white space, colons, commas or "0x" between bytes. Returns the number
/// of bytes, which may be more than `out` holds.
inline std::optional<std::size_t> decode_hex(const text_view& text, byte_span out) {
  digit_packer packer(out);
  for (std::size_t i = 0; i < text.size();) {
    const unsigned c = text[i];
    if (const std::size_t space = text.space_at(i); space != 0) {
      i += space;
    } else if (packer.spare_bits() == 0 && (c == ':' || c == ',')) {
      ++i;
    } else if (packer.spare_bits() == 0 && c == '0' && (text[i + 1] | 0x20U) == 'x') {
      i += 2;
    } else if (const auto value = digit_value(hex_digits, c >= 'A' && c <= 'F' ? c | 0x20U : c)) {
      packer.add(*value, 4);
      ++i;
    } else {
      return std::nullopt;
    }
  }
  return packer.spare_bits() == 0 ? std::optional(packer.size()) : std::nullopt;
}

/// The base64 (RFC 4648) from `begin` to `end`, among white space. Returns as decode_hex does.
inline std::optional<std::size_t> decode_base64(const text_view& text, std::size_t begin,
                                                std::size_t end, byte_span out) {
  digit_packer packer(out);
  bool padded = false;
  for (std::size_t i = begin; i < end; i += greater<std::size_t>(1, text.space_at(i))) {
    if (text.space_at(i) != 0) continue;
    const auto value = digit_value(base64_digits, text[i]);
    if (value && !padded) {
      packer.add(*value, 6);
    } else if (text[i] == '=') {
      padded = true;
    } else {
      return std::nullopt;
    }
  }
  return packer.spare_bits() < 6 ? std::optional(packer.size()) : std::nullopt;
}

}  // namespace hbs::detail
