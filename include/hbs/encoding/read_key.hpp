// Reads a public key from the contents of a file, in any form, told by its content.
#pragma once

#include <optional>

#include "hbs/encoding/pem.hpp"
#include "hbs/encoding/private_formats.hpp"
#include "hbs/encoding/x509.hpp"
#include "hbs/runtime/public_key.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA {

/// The largest key, certificate or signature file that the library reads: 4 MiB. The longest
/// signature has 104,520 bytes, and takes 1.3 MB as a C array in UTF-16.
inline constexpr std::size_t max_file_size = std::size_t{4} << 20U;

/// The structure that held a raw public key in its file.
enum class key_container : std::uint8_t {
  none,         ///< The file had only the raw key.
  key_info,     ///< A SubjectPublicKeyInfo.
  certificate,  ///< X.509. Its signature, dates, issuer and key usage are **not** checked.
};

/// A public key and the form that it had in its file, as `find_public_key` returns them.
struct found_key {
  /// The key.
  public_key key;
  /// How the file spelled its bytes.
  file_encoding encoding = file_encoding::binary;
  /// The structure that held the key.
  key_container container = key_container::none;
  /// Whether the file departs from RFC 9802. It may have a draft's OID, an extra OCTET STRING, or
  /// bare LMS under HSS's OID.
  bool outdated = false;
};

namespace detail {

/// For a key that is not of the family that was asked for.
constexpr status not_the_scheme(family found, family wanted) {
  return is_lms(found) && is_lms(wanted) ? status::wrong_framing : status::wrong_scheme;
}

inline bool starts_a_raw_key(byte_view data) {
  for (const family scheme : all_families) {
    const auto set = parameters_at(scheme, data);
    if (set && public_key_size(*set) <= data.size()) return true;
  }
  return false;
}

/// Why bytes that start so are no raw key.
inline status raw_key_problem(byte_view start) {
  // Every registered code is small, so a key has zeros there, even with its first byte damaged.
  const bool key_like = start.size() >= 4 && start[1] == 0 && start[2] == 0;
  status problem = start.size() < 12 ? status::wrong_key_length : status::unknown_type_code;
  for (const family scheme : all_families) {
    const auto set = parameters_at(scheme, start);
    if (!set || problem == status::several_keys) continue;
    const bool another =
        starts_a_raw_key(start.subspan(lesser(public_key_size(*set), start.size())));
    problem = another ? status::several_keys : status::wrong_key_length;
  }
  return key_like ? problem : status::malformed_key;
}

inline result<found_key> read_raw_key(decoder in, std::optional<family> scheme) {
  bytes<2 * max_public_key_size> room;
  const byte_view raw = in.read(room);
  std::optional<family> found;
  for (const family candidate : all_families) {
    if (!parameters_of(candidate, raw)) continue;
    if (found && !scheme) return status::ambiguous_scheme;
    if (!found || candidate == scheme) found = candidate;
  }
  if (!found) return raw_key_problem(raw);
  if (scheme && *scheme != *found) return not_the_scheme(*found, *scheme);
  return found_key{{*found, raw}};
}

inline result<found_key> read_der_key(decoder in, std::optional<family> scheme) {
  const auto contents = take_der(in, der_sequence);
  if (!contents) return status::malformed_der;
  const auto second = take_der(in, der_sequence);
  if (second && unwrap_key(*second).error() != status::malformed_der) return status::several_keys;
  result<wrapped_key> wrapped = unwrap_key(*contents);
  if (!wrapped) return wrapped.error();
  // After a certificate, OpenSSL may put its trust settings.
  if (!in.empty() || (second && !wrapped->in_certificate)) return status::malformed_der;
  bytes<max_public_key_size + 1> room;
  const byte_view raw = wrapped->raw.read(room);
  const bool bare_lms = wrapped->scheme == family::hss && parameters_of(family::lms, raw);
  const family found = bare_lms ? family::lms : wrapped->scheme;
  if (const auto set = parameters_of(found, raw); !set) return set.error();
  if (scheme && *scheme != found) return not_the_scheme(found, *scheme);
  return found_key{{found, raw},
                   file_encoding::binary,
                   wrapped->in_certificate ? key_container::certificate : key_container::key_info,
                   wrapped->outdated || bare_lms};
}

inline result<found_key> read_key_bytes(const spelled_bytes& file, std::optional<family> scheme) {
  // First, since a private key can have the size and the type code of a public one.
  if (private_format_of(file.contents) != private_format::none) return status::private_key_given;
  result<found_key> found = file.contents.peek() == der_sequence
                                ? read_der_key(file.contents, scheme)
                                : read_raw_key(file.contents, scheme);
  if (found) found->encoding = file.encoding;
  return found;
}

/// Outside a block, it is what is left of one whose first line is damaged.
inline bool ends_a_key_block(const text_view& text) {
  return text.has("END PUBLIC KEY") || text.has("END CERTIFICATE");
}

/// Every public key and certificate in it must have the same key. Other blocks are passed over.
inline result<found_key> read_pem_key(text_view text, std::optional<family> scheme) {
  std::optional<result<found_key>> first;
  status otherwise = status::unsupported_container;
  while (const auto block = take_pem(text)) {
    if (ends_a_key_block(block->before)) return status::malformed_pem;
    const text_view& label = block->label;
    if (label.has("PRIVATE")) otherwise = status::private_key_given;
    const bool holds_a_key = label.has("PUBLIC") || label.has("CERTIFICATE");
    if (!holds_a_key || label.has("REQUEST") || label.has("PGP")) continue;
    if (!block->contents) return status::malformed_pem;
    const result<found_key> next = read_key_bytes({*block->contents, file_encoding::pem}, scheme);
    if (first && !(*first && next && (*first)->key == next->key)) return status::several_keys;
    if (!first || next->container == key_container::certificate) first = next;
  }
  return ends_a_key_block(text) ? status::malformed_pem : first.value_or(otherwise);
}

}  // namespace detail

/// Finds a public key of a registered set in the contents of a file, and says which form it had.
/// The file may hold a raw key, a SubjectPublicKeyInfo or an X.509 certificate, in binary, hex,
/// base64 or PEM. A certificate is not validated. Pass `scheme` to refuse a key of any other
/// family.
///
/// It fails with:
///
/// - `status::wrong_scheme` or `status::wrong_framing` if the key is not of the family `scheme`;
/// - `status::ambiguous_scheme` if there is no `scheme`, and a raw key is valid as both XMSS and
///   XMSS^MT;
/// - `status::malformed_key`, `status::malformed_pem` or `status::malformed_der` if the file cannot
///   be decoded;
/// - `status::wrong_key_length` or `status::unknown_type_code` if the key is of no registered set;
/// - `status::rsa_key`, `status::elliptic_key` or `status::unknown_algorithm` if it is a key of
///   another algorithm;
/// - `status::private_key_given`, `status::several_keys` or `status::unsupported_container` if the
///   file holds something other than one public key;
/// - `status::file_too_large` if the file is larger than `max_file_size`.
inline result<found_key> find_public_key(byte_view file,
                                         std::optional<family> scheme = std::nullopt) {
  using namespace detail;
  if (file.size() > max_file_size) return status::file_too_large;
  const text_view text(file);
  if (!text.is_text()) return read_key_bytes({decoder(file), file_encoding::binary}, scheme);
  if (text_view rest = text; take_pem(rest)) return read_pem_key(text, scheme);
  if (text.has("ssh-rsa ")) return status::rsa_key;
  if (text.has("ssh-ed25519 ") || text.has("ecdsa-sha2-")) return status::elliptic_key;
  if (text.has("-----") || text.has("BEGIN PUBLIC") || text.has("BEGIN CERT"))
    return status::malformed_pem;
  if (const text_view rest = text.from(text.find("}") + 1);
      rest.has("{") && decoder::of_hex(rest) && decoder::of_hex(text.until(text.find("}") + 1))) {
    return status::several_keys;
  }
  const auto spelled = decode_bare_text(text);
  // Any word is base64.
  const bool plausible =
      spelled && (spelled->encoding == file_encoding::hex || spelled->contents.peek() == 0 ||
                  spelled->contents.peek() == der_sequence ||
                  private_format_of(spelled->contents) != private_format::none);
  return plausible ? read_key_bytes(*spelled, scheme) : status::malformed_key;
}

/// Reads a public key from the contents of a file. It takes the same forms, and fails with the same
/// errors, as find_public_key(), but returns only the key. A certificate is not validated.
inline result<public_key> read_public_key(byte_view file,
                                          std::optional<family> scheme = std::nullopt) {
  const result<found_key> found = find_public_key(file, scheme);
  return found ? result<public_key>(found->key) : found.error();
}

}  // namespace hbs::inline HBS_ISA
