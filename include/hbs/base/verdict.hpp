// The answer of a verifier.
#pragma once

#include <cstdint>

namespace hbs {

/// The answer of a verifier. Compare it with `verdict::valid`: every other value rejects the
/// signature, and says why.
///
/// @anchor verdicts The number of `valid` is far from all the others, so that neither a cleared
/// register nor a flipped bit produces it.
enum class [[nodiscard]] verdict : std::uint32_t {
  /// The signature was made by this key over this message. This is the only value that accepts.
  valid = 0x5A5A5A5A,
  /// The signature is well formed, but was not made by this key over this message. One of the three
  /// has been changed, or they do not belong together.
  invalid = 0,
  /// The public key is too short or too long for its type. A key in PEM, DER or hex must go through
  /// `read_public_key` first.
  wrong_key_length = 1,
  /// The public key has an unknown type code, or belongs to another set or family than the one that
  /// was asked for.
  wrong_key_type = 2,
  /// The signature is too short or too long for the key. `diagnose` may tell why.
  wrong_signature_length = 3,
  /// A type code in an LMS or HSS signature is unknown, or does not match the key or the set.
  wrong_signature_type = 4,
  /// The number of HSS levels in the key is not 1 to 8, or is not that of the set; or the signature
  /// has another number than the key.
  wrong_level_count = 5,
  /// The signature names a one-time key that the key does not have.
  index_out_of_range = 6,
  /// The `byte_source` or `message_feed` of the signature or the message reported an error. The
  /// signature has not been judged.
  read_failed = 7,
  /// The hash policy, such as a hardware engine, reported an error. The signature has not been
  /// judged.
  hash_failed = 8,
  /// `verifier::finish` was called a second time. Make a new `verifier` for each signature.
  already_finished = 9,
};

/// Describes a verdict in words, for a person.
constexpr const char* to_string(verdict value) {
  switch (value) {
    case verdict::valid: return "valid";
    case verdict::invalid: return "the signature does not match this key and message";
    case verdict::wrong_key_length: return "the public key has the wrong length";
    case verdict::wrong_key_type: return "the public key has an unknown or unexpected type code";
    case verdict::wrong_signature_length: return "the signature has the wrong length";
    case verdict::wrong_signature_type:
      return "the signature has an unknown or unexpected type code";
    case verdict::wrong_level_count: return "the HSS level count is wrong";
    case verdict::index_out_of_range: return "the signature's index is past the end of the key";
    case verdict::read_failed: return "the signature or message could not be read";
    case verdict::hash_failed: return "the hash engine failed";
    case verdict::already_finished: return "the verifier has already given its verdict";
  }
  return "not a verdict";
}

}  // namespace hbs
