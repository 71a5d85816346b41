// What the verifiers of containers answer, and their limits.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/base/verdict.hpp"

namespace hbs {

/// How deeply the arrays, maps and tags of a COSE header may nest. The header itself counts as one.
inline constexpr unsigned max_cose_depth = 8;
/// The most labels that the two headers of a COSE message or signer may have together. The labels
/// of a map inside a header count too, until that map ends.
inline constexpr unsigned max_cose_labels = 32;
/// How deeply indefinite lengths, or the pieces of a content, may nest in CMS.
inline constexpr unsigned max_cms_depth = 16;
/// The most signatures that one container may have. Each may cost a pass over the content.
inline constexpr unsigned max_signers = 8;

/// What is wrong with a container, apart from the signature in it. Later releases may add values.
enum class container_fault : std::uint8_t {
  /// The container's structure is in order. Its signature may still be wrong.
  none,
  /// The container is cut short, or does not have the structure of its format. Hex, base64 and PEM
  /// must be decoded first, as by `for_each_decoded`.
  malformed,
  /// There are bytes after the end of the container, or after the map in a protected COSE header.
  trailing_bytes,
  /// The container nests more deeply than `max_cose_depth` or `max_cms_depth`.
  too_deep,
  /// COSE headers have more labels than `max_cose_labels`.
  too_many_labels,
  /// The container has more signatures than `max_signers`.
  too_many_signers,
  /// COSE has an item of indefinite length. The library reads only CBOR of definite length.
  indefinite_length,
  /// A COSE map has the same key twice, or one label is in both headers.
  repeated_label,
  /// COSE names its algorithm only in the unprotected header, which is not signed.
  unprotected_algorithm,
  /// COSE's `crit` is unprotected, or names a header that is missing, or names any but `alg`,
  /// `crit`, content type and `kid`.
  critical_header,
  /// No signature in the container is of the key's algorithm, or a COSE_Key is not for HSS.
  other_algorithm,
  /// The digest algorithm of a CMS signer is not the hash function of the key's top tree.
  wrong_digest_algorithm,
  /// The signed attributes of CMS do not have exactly one content type and one message digest.
  wrong_attributes,
  /// The type of a CMS content is not the one in the signed attributes. Without attributes, it must
  /// be id-data.
  wrong_content_type,
  /// The key did sign the attributes of this CMS, but for other content. The content has been
  /// changed, or the wrong detached content was given.
  wrong_digest,
  /// CMS has no signed attributes, and its content looks like a set of them. Anyone could make such
  /// a file from an honest one, so it is refused.
  attributes_as_content,
  /// The container does not hold its content. Pass the content as a `detached_content`.
  content_is_detached,
  /// The container holds its content, but detached content was given too. Leave that out.
  content_is_attached,
  /// A certificate request is for another key than the one that was given to verify it.
  request_for_another_key,
  /// A COSE_Key has a list of `key_ops`, and verifying is not in it.
  not_for_verifying,
};

/// Describes a fault in words, for a person.
constexpr const char* to_string(container_fault value) {
  using enum container_fault;
  switch (value) {
    case none: return "nothing is wrong with the container";
    case malformed: return "it is cut short or malformed";
    case trailing_bytes: return "it has bytes after its end";
    case too_deep: return "it is nested too deeply: the limit is 8 levels in COSE, and 16 in CMS";
    case too_many_labels: return "its headers have more than 32 labels";
    case too_many_signers: return "it has more than 8 signatures";
    case indefinite_length: return "it has CBOR of indefinite length, which hbs does not read";
    case repeated_label: return "a map has the same key twice, or both headers have it";
    case unprotected_algorithm: return "its algorithm is not in the protected header";
    case critical_header: return "it has a critical header that is unknown, missing or unprotected";
    case other_algorithm: return "it has no signature of this key's algorithm";
    case wrong_digest_algorithm: return "its digest algorithm is not the key's hash function";
    case wrong_attributes:
      return "its signed attributes must have one content type and one message digest";
    case wrong_content_type: return "its content type is not the one that was signed";
    case wrong_digest: return "the content does not match the digest that was signed";
    case attributes_as_content:
      return "its content has the form of signed attributes, so it may be another file's signature";
    case content_is_detached: return "its content is detached, and was not given";
    case content_is_attached: return "it holds its own content, and other content was given";
    case request_for_another_key: return "it is a request for another key than this one";
    case not_for_verifying: return "the key_ops of this COSE key do not allow verifying";
  }
  return "not a fault";
}

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// The outcome of verifying a container. Compare `answer` with `verdict::valid`. If it is valid,
/// `content` and `signature` point into the container. Otherwise they are empty.
template <class Content>
struct [[nodiscard]] container_verdict {
  /// The verdict on the container as a whole.
  verdict answer = verdict::invalid;
  /// What is wrong with the container. If anything is, `answer` is `verdict::invalid`.
  container_fault fault = container_fault::none;
  /// What was signed.
  Content content{};
  /// The raw signature that was valid.
  // NOLINTNEXTLINE(readability-redundant-member-init): it lets an initializer leave this out
  byte_view signature{};
};

/// Describes the fault in words if there is one, and otherwise the verdict.
template <class Content>
constexpr const char* to_string(const container_verdict<Content>& value) {
  return value.fault != container_fault::none ? to_string(value.fault) : to_string(value.answer);
}

}  // namespace hbs::inline HBS_ISA
