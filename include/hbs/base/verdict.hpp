// The answer of a verifier.
#pragma once

#include <cstdint>

namespace hbs {

/// Compare with `verdict::valid`: every other value rejects the signature, and says why. `valid`
/// is far from all of them, so that neither a cleared register nor a flipped bit produces it.
enum class [[nodiscard]] verdict : std::uint32_t {
  valid = 0x5A5A5A5A,
  invalid = 0,                 ///< Well formed, but not made by this key over this message.
  wrong_key_length = 1,        ///< The public key is too short or too long for its type.
  wrong_key_type = 2,          ///< The public key has an unknown type code, or that of another set.
  wrong_signature_length = 3,  ///< The signature is too short or too long for the key.
  wrong_signature_type = 4,    ///< A type code in the signature is unknown, or is not the key's.
  wrong_level_count = 5,       ///< An HSS level count is out of range, or is not the expected one.
  index_out_of_range = 6,      ///< The signature names a one-time key that the key does not have.
  read_failed = 7,             ///< The source of the signature or message reported an error.
  hash_failed = 8,             ///< The hash policy reported an error.
  already_finished = 9,        ///< A verifier gives one verdict.
};

/// For a person.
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
