// What the verifiers of containers answer, and their limits.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/base/verdict.hpp"

namespace hbs {

/// How deeply the arrays, maps and tags of a COSE header may nest, with the header itself.
inline constexpr unsigned max_cose_depth = 8;
/// The most labels in the two headers of a COSE message or signer. Those of a map inside a header
/// count too, until that map ends.
inline constexpr unsigned max_cose_labels = 32;
/// How deeply indefinite lengths, or the pieces of a content, may nest in CMS.
inline constexpr unsigned max_cms_depth = 16;
/// The most signatures in one container. Each may cost a pass over the content.
inline constexpr unsigned max_signers = 8;

/// What is wrong with a container, apart from the signature in it. Later releases may add values.
enum class container_fault : std::uint8_t {
  none,
  malformed,
  trailing_bytes,
  too_deep,
  too_many_labels,
  too_many_signers,
  indefinite_length,
  repeated_label,
  unprotected_algorithm,
  critical_header,
  other_algorithm,
  wrong_digest_algorithm,
  wrong_attributes,
  wrong_content_type,
  wrong_digest,
  attributes_as_content,
  content_is_detached,
  content_is_attached,
  request_for_another_key,
  not_for_verifying,
};

/// For a person.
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

/// The outcome of verifying a container. Compare `answer` with `verdict::valid`. Unless it is that,
/// `content` and `signature` are empty. Otherwise they point into the container.
template <class Content>
struct [[nodiscard]] container_verdict {
  verdict answer = verdict::invalid;
  container_fault fault = container_fault::none;  ///< If there is one, `answer` is `invalid`.
  Content content{};
  // NOLINTNEXTLINE(readability-redundant-member-init): it lets an initializer leave this out
  byte_view signature{};  ///< The raw signature that was valid.
};

/// For a person.
template <class Content>
constexpr const char* to_string(const container_verdict<Content>& value) {
  return value.fault != container_fault::none ? to_string(value.fault) : to_string(value.answer);
}

}  // namespace hbs::inline HBS_ISA
