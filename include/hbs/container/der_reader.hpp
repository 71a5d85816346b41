// Reads DER (X.690) in place, and the BER that CMS also allows.
#pragma once

#include "hbs/container/outcome.hpp"
#include "hbs/encoding/der.hpp"

namespace hbs::inline HBS_ISA::detail {

inline constexpr std::uint8_t der_boolean = 0x01;
inline constexpr std::uint8_t der_null = 0x05;
inline constexpr std::uint8_t der_utc_time = 0x17;
inline constexpr std::uint8_t der_generalized_time = 0x18;
inline constexpr std::uint8_t der_set = 0x31;
inline constexpr std::uint8_t der_constructed = 0x20;
inline constexpr std::uint8_t der_implicit_0 = 0x80;

struct der_element {
  std::uint8_t tag = 0;
  byte_view contents;
  byte_view whole;  ///< With its tag and length. It is empty for an element that is not there.
};

enum class asn1_rules : std::uint8_t { der, ber };

/// A cursor over the elements at one depth. All that read one file share a fault, which keeps the
/// first thing that was wrong. After a fault every cursor is at its end.
class der_reader {
 public:
  der_reader(byte_view data, container_fault& fault, asn1_rules rules = asn1_rules::der)
      : rest_{data}, fault_(&fault), rules_(rules) {}

  [[nodiscard]] der_reader inside(byte_view data) const { return {data, *fault_, rules_}; }
  [[nodiscard]] byte_view rest() const { return rest_.data; }
  [[nodiscard]] bool failed() const { return *fault_ != container_fault::none; }
  [[nodiscard]] bool at_end() const { return rest_.size() == 0 || failed(); }
  [[nodiscard]] bool next_is(std::uint8_t tag) const { return !at_end() && rest_.peek() == tag; }

  void require(bool holds, container_fault otherwise = container_fault::malformed) const {
    if (!holds && !failed()) *fault_ = otherwise;
  }

  der_element next() {
    const byte_view start = rest_.data;
    std::size_t length = 0;
    const bool is_definite = take_header(length);
    const byte_view contents = rest_.data;
    if (is_definite) {
      rest_.data = contents.subspan(length);
    } else {
      pass_indefinite();
      length = contents.size() - rest_.size() - 2;
    }
    if (failed()) return {};
    return {start.front(), contents.first(length), start.first(start.size() - rest_.size())};
  }

  der_element take(std::uint8_t tag) {
    require(next_is(tag));
    return next();
  }
  der_element take_if(std::uint8_t tag) { return next_is(tag) ? next() : der_element{}; }
  /// Takes an element, which must be the last one.
  der_element take_last(std::uint8_t tag) {
    const der_element last = take(tag);
    require(at_end());
    return last;
  }
  der_reader enter(std::uint8_t tag) { return inside(take(tag).contents); }
  der_reader enter_last(std::uint8_t tag) { return inside(take_last(tag).contents); }

 private:
  struct cursor {
    byte_view data;

    [[nodiscard]] std::size_t size() const { return data.size(); }
    [[nodiscard]] std::uint8_t peek() const { return data.empty() ? 0 : data.front(); }
    std::uint8_t next() {
      const std::uint8_t byte = peek();
      data = data.subspan(data.empty() ? 0 : 1);
      return byte;
    }
  };

  /// Returns false for an indefinite length. No structure here has a tag of several bytes.
  bool take_header(std::size_t& length) {
    require(rest_.size() >= 2);
    const std::uint8_t tag = rest_.next();
    require(tag != 0 && (tag & 0x1FU) != 0x1F);
    if (rest_.peek() == 0x80) {
      require(rules_ == asn1_rules::ber && (tag & der_constructed) != 0);
      rest_.next();
      return false;
    }
    require(take_der_length<4>(rest_, rules_ == asn1_rules::der, length));
    if (failed()) length = 0;
    return true;
  }

  /// Passes contents of indefinite length, and the two zeros that end them (X.690 section 8.1.3.6).
  void pass_indefinite() {
    for (unsigned depth = 1; depth > 0 && !failed();) {
      std::size_t length = 0;
      if (begins_with(rest_.data, bytes<2>{})) {
        length = 2;
        --depth;
      } else if (!take_header(length)) {
        require(++depth <= max_cms_depth, container_fault::too_deep);
      }
      rest_.data = rest_.data.subspan(length);
    }
  }

  cursor rest_;
  container_fault* fault_;
  asn1_rules rules_;
};

/// Enters the SEQUENCE that a file must consist of.
inline der_reader enter_file(byte_view file, container_fault& fault, asn1_rules rules) {
  der_reader in(file, fault, rules);
  const der_reader contents = in.enter(der_sequence);
  in.require(in.at_end(), container_fault::trailing_bytes);
  return contents;
}

struct der_algorithm {
  byte_view oid;
  der_element parameters;
};

inline der_algorithm take_algorithm(der_reader& in) {
  der_reader fields = in.enter(der_sequence);
  const der_algorithm found{fields.take(der_oid).contents,
                            fields.at_end() ? der_element{} : fields.next()};
  fields.require(fields.at_end());
  return found;
}

}  // namespace hbs::inline HBS_ISA::detail
