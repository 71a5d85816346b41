// Verifies CMS SignedData with HSS (RFC 5652 section 5.6, RFC 9708).
#pragma once

#include "hbs/container/cms_digest.hpp"
#include "hbs/container/cms_parser.hpp"
#include "hbs/container/detached.hpp"

namespace hbs::inline HBS_ISA {

/// The content of a valid CMS file. BER may have it in pieces, so it is not always one span.
class cms_content {
 public:
  /// Makes an empty content, as a rejected file has.
  cms_content() = default;
  /// @cond
  explicit cms_content(const detail::cms_message& from)
      : type_(from.type), string_(from.content), size_(from.content_size) {}
  /// @endcond

  /// Returns the OID of the content's type, without tag or length.
  [[nodiscard]] byte_view type() const { return type_; }
  /// Returns whether the type is id-data, which stands for any bytes.
  [[nodiscard]] bool is_data() const { return detail::equal(type_, detail::cms_data_oid); }
  /// Returns the content's size in bytes, or zero if it is detached.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Returns the content if it is attached and in one piece, as attached content always is in DER.
  /// Otherwise it returns nothing.
  [[nodiscard]] std::optional<byte_view> whole() const {
    return string_.tag == detail::der_octet_string ? std::optional(string_.contents) : std::nullopt;
  }

  /// Passes each piece of attached content to `sink`.
  void read(message_sink sink) const {
    container_fault fault = container_fault::none;
    detail::read_octets({{}, fault, detail::asn1_rules::ber}, string_, sink);
  }

 private:
  byte_view type_;
  detail::der_element string_;
  std::size_t size_ = 0;
};

namespace detail {

/// Watches content for the form of signed attributes. CMS does not sign whether it has any, so the
/// signature on them would also hold in a file that has them as its content, and none of its own.
class attribute_watch {
 public:
  void update(byte_view piece) {
    const auto at = static_cast<std::size_t>(lesser<std::uint64_t>(size_, start_.size()));
    copy(piece.first(lesser(piece.size(), start_.size() - at)), byte_span(start_).subspan(at));
    size_ += piece.size();
  }

  /// Whether the content is one SET, which starts with a SEQUENCE, which starts with an OID.
  [[nodiscard]] bool saw_attributes() const {
    reader in(start_);
    const auto take_length = [&] {
      const std::uint64_t first = in.number(1);
      return first > 0x80 && first <= 0x84 ? in.number(first & 7U) : first;
    };
    if (in.number(1) != der_set) return false;
    const std::uint64_t length = take_length();
    if (length + in.offset() != size_ || in.number(1) != der_sequence) return false;
    take_length();
    return in.number(1) == der_oid;
  }

 private:
  bytes<13> start_{};
  std::uint64_t size_ = 0;
};

inline bool read_cms_content(const cms_message& message, const detached_content& detached,
                             message_sink sink) {
  if (message.content.whole.empty()) return detached.read(sink);
  cms_content(message).read(sink);
  return true;
}

using cms_verdict = container_verdict<cms_content>;

/// Without attributes the content itself is signed. Its type is not, and so must be id-data.
template <class Scheme, class Profile>
cms_verdict verify_bare_content(byte_view key, const cms_message& message, const cms_signer& signer,
                                message_feed content) {
  if (!equal(message.type, cms_data_oid)) return {.fault = container_fault::wrong_content_type};
  attribute_watch watch;
  const auto feed = [&](message_sink sink) {
    return content([&](byte_view piece) {
      watch.update(piece);
      sink(piece);
    });
  };
  const verdict answer = verify_hss<Scheme, Profile>(key, feed, signer.signature);
  if (watch.saw_attributes()) return {.fault = container_fault::attributes_as_content};
  return {answer};
}

/// The signature is checked first, so that the content is read only for the right signer.
template <class Scheme, class Profile>
cms_verdict verify_attributes(byte_view key, const cms_message& message, const cms_signer& signer,
                              message_feed content) {
  const auto claims = read_claims(signer.attributes);
  if (!claims) return {.fault = container_fault::wrong_attributes};
  if (!equal(claims->type, message.type)) return {.fault = container_fault::wrong_content_type};
  const auto feed = [&](message_sink sink) { return signer.read_attributes(sink); };
  const verdict answer = verify_hss<Scheme, Profile>(key, feed, signer.signature);
  if (answer != verdict::valid) return {answer};

  const hash_id hash = hash_of_hss_key(key);
  bytes<64> room;
  const byte_span digest = byte_span(room).first(digest_size_of(hash));
  const verdict problem = digest_content<Scheme, Profile>(hash, content, digest);
  if (problem != undecided) return {problem};
  if (!equal(digest, claims->digest)) return {.fault = container_fault::wrong_digest};
  return {answer};
}

template <class Scheme, class Profile>
cms_verdict verify_cms_signer(byte_view key, const cms_message& message, const cms_signer& signer,
                              message_feed content) {
  const byte_view wanted = digest_oid_of(hash_of_hss_key(key));
  const byte_view extra = signer.digest_algorithm.parameters.whole;
  if (wanted.empty()) return {verdict::wrong_key_type};
  if (!equal(signer.digest_algorithm.oid, wanted) ||
      (!extra.empty() && !equal(extra, bytes<2>{der_null, 0})))
    return {.fault = container_fault::wrong_digest_algorithm};
  const cms_verdict found =
      signer.attributes.whole.empty()
          ? verify_bare_content<Scheme, Profile>(key, message, signer, content)
          : verify_attributes<Scheme, Profile>(key, message, signer, content);
  if (found.answer != verdict::valid) return found;
  return {found.answer, container_fault::none, cms_content(message), signer.signature};
}

}  // namespace detail

/// Verifies a CMS ContentInfo with SignedData, in DER or BER, under a raw HSS key that the caller
/// trusts. The certificates in it are not used. One valid signature by this key is enough, and
/// those of other keys and algorithms are passed over. `Scheme` must be an `hss`; without one, any
/// registered HSS set is accepted.
///
/// The `answer` is a verdict of `verify`, or `verdict::read_failed` if detached content cannot be
/// read. The `fault` may be:
///
/// - `malformed`, `trailing_bytes`, `too_deep` or `too_many_signers` for the structure;
/// - `other_algorithm`, `wrong_digest_algorithm` or `wrong_attributes` for the signer;
/// - `wrong_content_type`, `wrong_digest` or `attributes_as_content` for the content;
/// - `content_is_detached` or `content_is_attached` if `detached` does not fit the file.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
container_verdict<cms_content> verify_cms(byte_view public_key, byte_view file,
                                          const detached_content& detached = {}) {
  using namespace detail;
  using enum container_fault;
  container_fault fault = none;
  const cms_message message = parse_cms(file, fault);
  const bool is_detached = message.content.whole.empty();
  if (fault != none) return {.fault = fault};
  if (is_detached != static_cast<bool>(detached))
    return {.fault = is_detached ? content_is_detached : content_is_attached};

  const auto content = [&](message_sink sink) { return read_cms_content(message, detached, sink); };
  cms_verdict best{.fault = other_algorithm};
  for_each_hss_signer(message, [&](const cms_signer& signer) {
    // After `wrong_digest` the signer with this key has been found.
    if (best.answer != verdict::valid && best.fault != wrong_digest)
      best = verify_cms_signer<Scheme, Profile>(public_key, message, signer, content);
  });
  return best;
}

}  // namespace hbs::inline HBS_ISA
