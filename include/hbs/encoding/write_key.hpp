// Writes a public key in raw, hex, DER or PEM form.
#pragma once

#include <string_view>

#include "hbs/base/cursor.hpp"
#include "hbs/encoding/decoder.hpp"
#include "hbs/encoding/x509.hpp"

namespace hbs::inline HBS_ISA {

/// DER and PEM are the SubjectPublicKeyInfo of RFC 9802. Hex and PEM end with a newline.
enum class key_format : std::uint8_t { raw, hex, der, pem };

/// A public key in one of its forms, held without the heap.
class encoded_key {
 public:
  [[nodiscard]] byte_view view() const HBS_LIFETIME_BOUND { return byte_view(data_).first(size_); }

 private:
  friend result<encoded_key> write_public_key(const public_key& key, key_format format);

  void add(char c) { data_[size_++] = static_cast<std::uint8_t>(c); }

  void add_line(std::string_view text) {
    for (const char c : text) add(c);
    add('\n');
  }

  detail::writer extend(std::size_t size) {
    size_ += size;
    return detail::writer(byte_span(data_).subspan(size_ - size));
  }

  void add_hex(byte_view raw) {
    for (const std::uint8_t byte : raw) {
      add(detail::hex_digits[byte >> 4U]);
      add(detail::hex_digits[byte & 15U]);
    }
    add('\n');
  }

  void add_der(byte_view oid, byte_view raw) {
    using namespace detail;
    const std::size_t contents = der_size(der_size(oid.size())) + der_size(1 + raw.size());
    writer out = extend(der_size(contents));
    write_der_header(out, der_sequence, contents);
    write_der_header(out, der_sequence, der_size(oid.size()));
    write_der_header(out, der_oid, oid.size());
    out.write(oid);
    write_der_header(out, der_bit_string, 1 + raw.size());
    out.number(0, 1);
    out.write(raw);
  }

  /// RFC 7468: lines of 64 characters.
  void add_pem(byte_view der) {
    add_line("-----BEGIN PUBLIC KEY-----");
    for (std::size_t at = 0; at < der.size(); at += 3) {
      const auto count = detail::lesser<std::size_t>(3, der.size() - at);
      std::uint32_t group = 0;
      for (std::size_t i = 0; i < 3; ++i) group = group << 8U | (i < count ? der[at + i] : 0U);
      for (std::size_t i = 0; i < 4; ++i) {
        add(i <= count ? detail::base64_digits[group >> (18 - 6 * i) & 63U] : '=');
      }
      if ((at + 3) % 48 == 0 || at + 3 >= der.size()) add('\n');
    }
    add_line("-----END PUBLIC KEY-----");
  }

  bytes<288> data_{};
  std::size_t size_ = 0;
};

/// Fails only for bare LMS in DER or PEM.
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
