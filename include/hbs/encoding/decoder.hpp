// The bytes that a file spells, from front to back. Nothing is buffered, so a certificate of any
// size can be read without the heap.
#pragma once

#include <optional>
#include <string_view>

#include "hbs/encoding/text.hpp"

namespace hbs::inline HBS_ISA {

/// How a file spelled its bytes.
enum class file_encoding : std::uint8_t {
  binary,  ///< The bytes themselves.
  hex,     ///< Hex digits: plain, as an array in source code, or as a dump with offsets.
  base64,  ///< Base64 in either alphabet of RFC 4648, with or without padding.
  pem      ///< Base64 in a block of PEM.
};

/// Returns the name of an encoding, such as "base64".
constexpr const char* to_string(file_encoding value) {
  switch (value) {
    case file_encoding::binary: return "binary";
    case file_encoding::hex: return "hex";
    case file_encoding::base64: return "base64";
    case file_encoding::pem: return "PEM";
  }
  return "not an encoding";
}

namespace detail {

inline constexpr std::string_view hex_digits = "0123456789abcdef";
inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// 16 for what is no digit.
constexpr unsigned hex_value(unsigned c) {
  if (c - '0' < 10) return c - '0';
  return (c | 0x20U) - 'a' < 6 ? (c | 0x20U) - 'a' + 10 : 16;
}

/// 64 for what is no digit.
constexpr unsigned base64_value(unsigned c) {
  if (c - 'A' < 26) return c - 'A';
  if (c - 'a' < 26) return c - 'a' + 26;
  if (c - '0' < 10) return c - '0' + 52;
  if (c == '+' || c == '-') return 62;
  return c == '/' || c == '_' ? 63 : 64;
}

/// A cursor. A copy reads on by itself.
class decoder {
 public:
  explicit decoder(byte_view binary) : binary_(binary), left_(binary.size()) {}

  /// Hex in either case: plain, after "name =", as an array in source code, or as a dump with
  /// offsets.
  static std::optional<decoder> of_hex(const text_view& text) {
    if (const auto dump = checked(text, notation::dump); dump) return dump;
    const text_view braced = text.from(text.find("{") + 1);
    const bool one_array = braced.has("}") && !braced.has("{");
    if (one_array) return checked(braced.until(braced.find("}")), notation::hex);
    const std::size_t name_end = text.find("=");
    // Longer than a name, it may be another key.
    const bool named = name_end < lesser<std::size_t>(text.size(), 48);
    return checked(named ? text.from(name_end + 1) : text, notation::hex);
  }

  /// Either alphabet of RFC 4648, with or without padding. It may be a string of JSON, with its
  /// quotes and escapes.
  static std::optional<decoder> of_base64(const text_view& text) {
    return checked(text.without_quotes(), notation::base64);
  }

  /// Whether hex has its bytes in groups that may be words. A dump of words shows their bytes in
  /// the order of the machine that made it, and nothing in the text says which that was.
  [[nodiscard]] bool has_words() const {
    const std::size_t widest = notation_ == notation::dump ? left_ : 8;
    decoder rest = *this;
    for (std::size_t group = 0; !rest.empty(); ++group) {
      const std::size_t before = rest.at_;
      rest.next();
      if (rest.at_ == before + 2) continue;
      if (group >= 2 && group <= widest) return true;
      group = 0;
    }
    return false;
  }

  [[nodiscard]] std::size_t size() const { return left_; }
  [[nodiscard]] bool empty() const { return left_ == 0; }

  /// Zero past the end.
  std::uint8_t next() {
    if (left_ == 0) return 0;
    --left_;
    return static_cast<std::uint8_t>(step());
  }

  [[nodiscard]] std::uint8_t peek() const { return decoder(*this).next(); }

  /// The next `count` bytes, or all that are left, as a cursor of their own.
  decoder take(std::size_t count) {
    decoder part = *this;
    part.left_ = lesser(count, left_);
    for (std::size_t i = 0; i < part.left_; ++i) next();
    return part;
  }

  /// Reads as much as fits, and returns it.
  byte_view read(byte_span out) {
    out = out.first(lesser(out.size(), left_));
    for (std::uint8_t& byte : out) byte = next();
    return out;
  }

  /// Whether exactly these bytes are left.
  [[nodiscard]] bool is(byte_view expected) const {
    return left_ == expected.size() && begins_with(expected);
  }

  [[nodiscard]] bool begins_with(byte_view expected) const {
    decoder rest = *this;
    for (const std::uint8_t byte : expected) {
      if (rest.empty() || rest.next() != byte) return false;
    }
    return true;
  }

 private:
  enum class notation : std::uint8_t { binary, hex, dump, base64 };
  // What a step gives in place of a byte.
  static constexpr unsigned ended = 0x100;
  static constexpr unsigned malformed = 0x101;

  decoder(const text_view& text, notation how) : text_(text), notation_(how) {}

  /// Goes through the whole text once, so that later steps cannot fail.
  static std::optional<decoder> checked(const text_view& text, notation how) {
    decoder start(text, how);
    decoder trial = start;
    unsigned got = trial.step();
    for (; got < ended; got = trial.step()) ++start.left_;
    // One line that starts with zeros is plain hex.
    const bool enough = how == notation::dump ? trial.lines_ > 1 : !start.empty();
    return got == ended && enough ? std::optional(start) : std::nullopt;
  }

  unsigned step() {
    switch (notation_) {
      case notation::hex: return hex_step();
      case notation::dump: return dump_step();
      case notation::base64: return base64_step();
      default: return binary_[at_++];
    }
  }

  unsigned hex_step() {
    constexpr std::string_view fillers = ":,;->\"'`[]";
    for (skip(fillers); text_[at_] == '#'; skip(fillers)) at_ += text_.from(at_).find("\n");
    if (at_ >= text_.size()) return ended;
    const bool prefixed =
        text_.has_at(at_, "0x") || text_.has_at(at_, "0X") || text_.has_at(at_, "\\x");
    at_ += prefixed ? 2 : 0;
    const unsigned high = hex_value(text_[at_++]);
    if (high == 16) return malformed;
    if (prefixed && hex_value(text_[at_]) == 16) return high;
    at_ = text_.skip(at_);  // A line may break in the middle of a byte.
    const unsigned low = hex_value(text_[at_++]);
    return low == 16 ? malformed : high << 4U | low;
  }

  /// The lines of xxd, `hexdump -C` and `od -Ax -tx1`: an offset, bytes, and perhaps characters.
  unsigned dump_step() {
    while (lines_ == 0 || !line_has_more()) {
      while (lines_ != 0 && at_ < text_.size() && text_[at_] != '\n') ++at_;
      at_ = text_.skip(at_);
      if (at_ >= text_.size()) return ended;
      if (!take_offset()) return malformed;
    }
    const unsigned high = hex_value(text_[at_++]);
    const unsigned low = hex_value(text_[at_++]);
    ++done_;
    return high == 16 || low == 16 ? malformed : high << 4U | low;
  }

  bool line_has_more() {
    const std::size_t start = at_;
    while (text_[at_] == ' ') ++at_;
    const std::uint8_t c = text_[at_];
    const bool at_characters = c == '|' || (after_colon_ && at_ - start > 1);
    return !at_characters && at_ < text_.size() && c != '\r' && c != '\n';
  }

  /// Not of seven digits: those tools swap bytes, or count in octal.
  bool take_offset() {
    const std::size_t start = at_;
    std::uint32_t offset = 0;
    for (; hex_value(text_[at_]) != 16; ++at_) offset = offset << 4U | hex_value(text_[at_]);
    const std::size_t digits = at_ - start;
    after_colon_ = text_[at_] == ':';
    at_ += after_colon_ ? 1 : 0;
    ++lines_;
    return (digits == 6 || digits == 8) && offset == done_;
  }

  unsigned base64_step() {
    for (; spare_bits_ < 8; spare_bits_ += 6) {
      skip(">");
      const character next = unescaped();
      const unsigned value = base64_value(next.code);
      if (value == 64) {
        skip("=>");
        return at_ >= text_.size() && spare_bits_ < 6 && spare_ == 0 ? ended : malformed;
      }
      spare_ = spare_ << 6U | value;
      at_ += next.length;
    }
    spare_bits_ -= 8;
    const unsigned byte = spare_ >> spare_bits_;
    spare_ -= byte << spare_bits_;
    return byte;
  }

  struct character {
    unsigned code;
    std::size_t length;
  };

  /// The next character, which may be spelled as an escape of JSON (RFC 8259 section 7).
  [[nodiscard]] character unescaped() const {
    if (text_[at_] != '\\') return {text_[at_], 1};
    const unsigned high = hex_value(text_[at_ + 4]);
    const unsigned low = hex_value(text_[at_ + 5]);
    if (text_.has_at(at_ + 1, "u00") && high < 8 && low < 16) return {high << 4U | low, 6};
    switch (text_[at_ + 1]) {
      case '/': return {'/', 2};
      case 'n':
      case 'r':
      case 't': return {' ', 2};
      default: return {'\\', 1};
    }
  }

  /// Passes white space and `fillers`, escaped or not. Mail quotes with ">".
  void skip(std::string_view fillers) {
    for (at_ = text_.skip(at_, fillers); text_[at_] == '\\'; at_ = text_.skip(at_, fillers)) {
      const character next = unescaped();
      bool passed = next.code == ' ' || (next.code >= '\t' && next.code <= '\r');
      for (const char filler : fillers)
        passed = passed || next.code == static_cast<unsigned>(filler);
      if (!passed) return;
      at_ += next.length;
    }
  }

  byte_view binary_;
  text_view text_{{}};
  notation notation_ = notation::binary;
  std::size_t at_ = 0;
  std::size_t left_ = 0;
  std::size_t lines_ = 0;  ///< Of a dump, as is `done_`.
  std::size_t done_ = 0;
  bool after_colon_ = false;
  unsigned spare_ = 0;
  unsigned spare_bits_ = 0;
};

/// The bytes of a text that is all hex, or failing that all base64.
struct spelled_bytes {
  decoder contents;
  file_encoding encoding;
};

inline std::optional<spelled_bytes> decode_bare_text(const text_view& text) {
  if (const auto hex = decoder::of_hex(text)) return {{*hex, file_encoding::hex}};
  // Hex with a digit lost is not to be taken for base64.
  if (text.skip(0, "0123456789abcdefABCDEFx-\"'") >= text.size()) return std::nullopt;
  if (const auto base64 = decoder::of_base64(text)) return {{*base64, file_encoding::base64}};
  return std::nullopt;
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
