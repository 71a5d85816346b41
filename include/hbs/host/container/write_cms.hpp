// Makes SignedData in DER, with one HSS signer (RFC 5652 section 5, RFC 9708).
#pragma once

#include <optional>
#include <span>

#include "hbs/container/cms_digest.hpp"
#include "hbs/container/cms_parser.hpp"
#include "hbs/host/container/write_x509.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// RFC 6211, which RFC 8933 asks every signer to follow.
inline constexpr bytes<9> algorithm_protection_oid{0x2A, 0x86, 0x48, 0x86, 0xF7,
                                                   0x0D, 0x01, 0x09, 0x34};

inline byte_vector cms_attribute(byte_view oid, byte_view value) {
  return der_of(der_sequence, {der_of(der_oid, {oid}), der_of(der_set, {value})});
}

inline byte_vector digest_algorithm_for(const public_key& key) {
  return der_algorithm_of(digest_oid_of(hash_of_hss_key(key.raw())));
}

}  // namespace detail

/// Returns the bytes to sign for CMS, which are attributes that hold the content's digest. Sign
/// them with any signer, and pass them and the raw signature to `cms_frame`.
///
/// It reads the content once. It gives `status::wrong_scheme` unless `key` is an HSS key, and
/// `status::message_unreadable` if the content cannot be read.
template <profile Profile = default_profile>
result<byte_vector> cms_signed_attributes(const public_key& key, message_feed content) {
  using namespace detail;
  const hash_id hash = hash_of_hss_key(key.raw());
  if (key.scheme() != family::hss || hash == hash_id::unnamed) return status::wrong_scheme;
  byte_vector digest(digest_size_of(hash));
  if (digest_content<any_scheme, Profile>(hash, content, digest) != undecided)
    return status::message_unreadable;
  const byte_vector algorithms =
      der_of(der_sequence,
             {digest_algorithm_for(key), der_of(der_context_0 + 1, {der_of(der_oid, {hss_oid})})});
  return der_set_of(der_set, {cms_attribute(content_type_oid, der_of(der_oid, {cms_data_oid})),
                              cms_attribute(message_digest_oid, der_of(der_octet_string, {digest})),
                              cms_attribute(algorithm_protection_oid, algorithms)});
}

/// Says who signs a CMS message.
struct cms_signer_info {
  public_key key;  ///< The signer's HSS public key.
  /// The certificates to include, in DER. The first must be that of `key`, and names the signer by
  /// its issuer and serial number. If there is none, the signer is named by `key_identifier(key)`.
  // NOLINTNEXTLINE(readability-redundant-member-init): it lets an initializer leave this out
  std::vector<byte_vector> certificates{};
};

/// Makes a CMS ContentInfo from what `cms_signed_attributes` gave and the raw signature on that. To
/// attach the content, give its size in `attached_size`. Without that, the content is detached.
inline container_frame cms_frame(const cms_signer_info& signer, byte_view attributes,
                                 byte_view signature, std::optional<std::uint64_t> attached_size) {
  using namespace detail;
  const bool has_certificate = !signer.certificates.empty();
  byte_vector name = der_of(der_implicit_0, {key_identifier(signer.key)});
  container_fault fault = container_fault::none;
  if (has_certificate) {
    const x509_fields own = parse_x509(signer.certificates.front(), fault).fields;
    name = der_of(der_sequence, {own.issuer, own.serial});
  }
  const byte_vector version = der_small_number(has_certificate ? 1 : 3);
  const byte_vector digest_algorithm = digest_algorithm_for(signer.key);
  const byte_vector info =
      der_of(der_sequence, {version, name, digest_algorithm,
                            der_of(der_context_0, {der_reader(attributes, fault).next().contents}),
                            der_algorithm_of(hss_oid), der_of(der_octet_string, {signature})});

  container_frame frame;
  if (has_certificate) frame.after = der_set_of(der_context_0, signer.certificates);
  append(frame.after, der_of(der_set, {info}));
  const std::uint64_t size = attached_size.value_or(0);
  const std::uint64_t rest = size + frame.after.size();
  byte_vector content = der_of(der_oid, {cms_data_oid});
  if (attached_size)
    append(content, der_start(der_context_0, {der_start(der_octet_string, {}, size)}, size));
  const byte_vector data = der_start(
      der_sequence,
      {version, der_of(der_set, {digest_algorithm}), der_start(der_sequence, {content}, size)},
      rest);
  frame.before =
      der_start(der_sequence,
                {der_of(der_oid, {signed_data_oid}), der_start(der_context_0, {data}, rest)}, rest);
  return frame;
}

}  // namespace hbs::inline HBS_ISA
