// The characters of text as people save it.
#pragma once

#include <string_view>

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A file, or a part of one, in UTF-8 or in the UTF-16 that PowerShell writes.
class text_view {
 public:
  /// Stands for every character beyond Latin-1, and for those past the end. No format uses it.
  static constexpr std::uint8_t other = 0x7F;

  /// Leaves out a byte-order mark, and the NUL that ends a string in C.
  explicit text_view(byte_view file) : data_(file) {
    if (begins_with(file, bytes<3>{0xEF, 0xBB, 0xBF})) {
      data_ = file.subspan(3);
    } else if (begins_with(file, bytes<2>{0xFF, 0xFE}) || begins_with(file, bytes<2>{0xFE, 0xFF})) {
      data_ = file.subspan(2);
      unit_ = 2;
      low_ = file[0] == 0xFF ? 0 : 1;
    }
    if (size() != 0 && (*this)[size() - 1] == 0) *this = until(size() - 1);
  }

  [[nodiscard]] std::size_t size() const { return data_.size() / unit_; }

  /// A zero-width space or a stray byte-order mark in UTF-16 reads as a space.
  std::uint8_t operator[](std::size_t i) const {
    if (i >= size()) return other;
    const std::uint8_t low = data_[i * unit_ + low_];
    const unsigned code = unit_ == 1 ? low : unsigned{data_[2 * i + 1 - low_]} << 8U | low;
    if (code == 0x200B || code == 0xFEFF) return ' ';
    return code == low ? low : other;
  }

  [[nodiscard]] text_view from(std::size_t i) const {
    return over(data_.subspan(lesser(i, size()) * unit_));
  }
  [[nodiscard]] text_view until(std::size_t i) const {
    return over(data_.first(lesser(i, size()) * unit_));
  }

  /// False for any raw or DER key, since each holds one of the first nine control codes.
  [[nodiscard]] bool is_text() const {
    for (std::size_t i = 0; i < size(); ++i) {
      if ((*this)[i] < '\t') return false;
    }
    return true;
  }

  /// Whether it has only the characters that a keyboard types, and white space.
  [[nodiscard]] bool is_printable() const {
    for (std::size_t i = skip(0); i < size(); i = skip(i + 1)) {
      if ((*this)[i] < ' ' || (*this)[i] > '~') return false;
    }
    return true;
  }

  /// What stands between a pair of quotes, if only white space is outside them. Otherwise, all.
  [[nodiscard]] text_view without_quotes() const {
    const std::size_t open = skip(0);
    if ((*this)[open] != '"' && (*this)[open] != '\'') return *this;
    const text_view rest = from(open + 1);
    const std::size_t close = rest.find((*this)[open] == '"' ? "\"" : "'");
    return close < rest.size() && rest.skip(close + 1) >= rest.size() ? rest.until(close) : *this;
  }

  [[nodiscard]] bool has_at(std::size_t i, std::string_view word) const {
    for (const char c : word) {
      if ((*this)[i++] != static_cast<std::uint8_t>(c)) return false;
    }
    return true;
  }

  /// Where `word` first stands, or size().
  [[nodiscard]] std::size_t find(std::string_view word) const {
    std::size_t i = 0;
    while (i < size() && !has_at(i, word)) ++i;
    return i;
  }

  [[nodiscard]] bool has(std::string_view word) const { return find(word) != size(); }

  /// The length of the white space at `i`. Web pages and tickets add no-break and zero-width ones.
  [[nodiscard]] std::size_t space_at(std::size_t i) const {
    const std::uint8_t c = (*this)[i];
    if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r') ? 1 : 0;
    if (has_at(i, "\xE2\x80\x8B") || has_at(i, "\xEF\xBB\xBF")) return 3;
    if (has_at(i, "\xC2\xA0")) return 2;
    return c == 0xA0 ? 1 : 0;
  }

  /// The first place from `i` that holds neither white space nor one of `fillers`.
  [[nodiscard]] std::size_t skip(std::size_t i, std::string_view fillers = {}) const {
    for (;;) {
      std::size_t length = space_at(i);
      for (const char filler : fillers)
        length += (*this)[i] == static_cast<std::uint8_t>(filler) ? 1U : 0U;
      if (length == 0) return i;
      i += length;
    }
  }

 private:
  [[nodiscard]] text_view over(byte_view part) const {
    text_view view = *this;
    view.data_ = part;
    return view;
  }

  byte_view data_;
  std::size_t unit_ = 1;
  std::size_t low_ = 0;
};

}  // namespace hbs::inline HBS_ISA::detail
