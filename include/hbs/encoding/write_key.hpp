// Writes a public key in raw, hex, DER or PEM form.
#pragma once

#include <string_view>

#include "hbs/base/cursor.hpp"
#include "hbs/encoding/pem.hpp"
#include "hbs/encoding/x509.hpp"

namespace hbs::inline HBS_ISA {

/// The forms in which `write_public_key` can write a key.
enum class key_format : std::uint8_t {
  raw,  ///< The encoding of RFC 8554 or RFC 8391.
  hex,  ///< The raw key in hex, and a newline.
  der,  ///< The SubjectPublicKeyInfo of RFC 9802.
  pem   ///< That SubjectPublicKeyInfo as a block of PEM, which ends with a newline.
};

/// The bytes that `write_public_key` wrote, held without the heap.
class encoded_key {
 public:
  /// Returns the bytes. The view lasts as long as this object.
  [[nodiscard]] byte_view view() const HBS_LIFETIME_BOUND { return byte_view(data_).first(size_); }

 private:
  friend result<encoded_key> write_public_key(const public_key& key, key_format format);
  template <class Text>
  friend void detail::write_pem_lines(byte_view data, Text& out);

  void push_back(char c) { data_[size_++] = static_cast<std::uint8_t>(c); }

  void add_line(std::string_view text) {
    for (const char c : text) push_back(c);
    push_back('\n');
  }

  detail::writer extend(std::size_t size) {
    size_ += size;
    return detail::writer(byte_span(data_).subspan(size_ - size));
  }

  void add_hex(byte_view raw) {
    for (const std::uint8_t byte : raw) {
      push_back(detail::hex_digits[byte >> 4U]);
      push_back(detail::hex_digits[byte & 15U]);
    }
    push_back('\n');
  }

  void add_der(byte_view oid, byte_view raw) {
    using namespace detail;
    static_assert(max_public_key_size + sizeof hss_oid + 11 < 256, "every length fits a byte");
    const auto oid_size = static_cast<std::uint8_t>(oid.size());
    const auto bits_size = static_cast<std::uint8_t>(1 + raw.size());
    const auto contents =
        static_cast<std::uint8_t>(der_size(der_size(oid_size)) + der_size(bits_size));
    writer out = extend(der_size(contents));
    write_der_header(out, der_sequence, contents);
    write_der_header(out, der_sequence, der_size(oid_size));
    write_der_header(out, der_oid, oid_size);
    out.write(oid);
    write_der_header(out, der_bit_string, bits_size);
    out.number(0, 1);
    out.write(raw);
  }

  void add_pem(byte_view der) {
    add_line("-----BEGIN PUBLIC KEY-----");
    detail::write_pem_lines(der, *this);
    add_line("-----END PUBLIC KEY-----");
  }

  bytes<288> data_{};
  std::size_t size_ = 0;
};

/// Writes a public key in one of its forms. It fails only for bare LMS in DER or PEM, with
/// `status::no_oid`.
inline result<encoded_key> write_public_key(const public_key& key, key_format format) {
  const byte_view oid = detail::oid_of(key.scheme());
  encoded_key out;
  if (format == key_format::raw) {
    out.extend(key.raw().size()).write(key.raw());
  } else if (format == key_format::hex) {
    out.add_hex(key.raw());
  } else if (oid.empty()) {
    return status::no_oid;
  } else if (format == key_format::der) {
    out.add_der(oid, key.raw());
  } else {
    encoded_key der;
    der.add_der(oid, key.raw());
    out.add_pem(der.view());
  }
  return out;
}

}  // namespace hbs::inline HBS_ISA
