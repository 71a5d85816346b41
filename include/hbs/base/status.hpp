// How everything but verification reports its outcome.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "hbs/base/attributes.hpp"

namespace hbs {

/// `ok`, or what went wrong. Later releases may add values.
enum class [[nodiscard]] status : std::uint8_t {
  ok,
  // Errors in the caller's arguments. They are reported before an index is spent.
  unknown_parameters,
  wrong_scheme,
  too_many_levels,
  mixed_hashes,
  wrong_parameters,
  wrong_seed_length,
  buffer_too_small,
  out_of_range,
  malformed_key,
  wrong_key_length,
  unknown_type_code,
  unknown_algorithm,
  ambiguous_scheme,
  several_keys,
  no_oid,
  wrong_framing,
  malformed_pem,
  malformed_der,
  unsupported_container,
  rsa_key,
  elliptic_key,
  private_key_given,
  file_too_large,
  not_a_cisco_key,
  not_a_key_pair,
  public_key_differs,
  // The key refuses.
  exhausted,
  not_a_key,
  unsupported_version,
  key_damaged,
  key_replaced,
  rolled_back,
  stale_copy,
  witness_mismatch,
  witness_failed,
  forked,
  store_failed,
  signer_dead,
  fault_detected,
  // Failures of the hardware, the system or a callback.
  hash_failed,
  random_failed,
  message_unreadable,
  cancelled,
  already_exists,
  network_file_system,
  io_failed,
  // Misuses of the library's objects. They are reported before an index is spent.
  moved_from,
  wrong_store,
  signer_busy,
  // The guards of a key file refuse.
  passphrase_needed,
  wrong_passphrase,
  bad_passphrase_costs,
  out_of_memory,
  witness_required,
  at_minimum,
  log_failed,
};

/// What each value means, for a person.
constexpr const char* to_string(status value) {
  switch (value) {
    case status::ok: return "ok";
    case status::unknown_parameters: return "unknown parameter set";
    case status::wrong_scheme: return "it belongs to another scheme than the one asked for";
    case status::too_many_levels: return "HSS has at most 8 levels, and bare LMS one";
    case status::mixed_hashes: return "all levels of a signing key must use one hash function";
    case status::wrong_parameters: return "the key has other parameters than expected";
    case status::wrong_seed_length: return "the seed has the wrong length";
    case status::buffer_too_small: return "the buffer is too small";
    case status::out_of_range: return "the index is outside the key's range";
    case status::malformed_key:
      return "not a public key or certificate in PEM, DER, hex, base64 or raw form";
    case status::wrong_key_length: return "the public key has the wrong length for its type code";
    case status::unknown_type_code: return "the public key has an unknown type code";
    case status::unknown_algorithm: return "the public key is not an HSS, XMSS or XMSS^MT key";
    case status::ambiguous_scheme: return "the raw key is valid as both XMSS and XMSS^MT";
    case status::several_keys: return "there are several keys in one file";
    case status::no_oid: return "bare LMS has no OID, and so no PEM or DER form";
    case status::wrong_framing: return "bare LMS and HSS framing are mixed up";
    case status::malformed_pem:
      return "a PEM block has a damaged first or last line, or is not base64 throughout";
    case status::malformed_der: return "the DER is cut short or malformed";
    case status::unsupported_container:
      return "it is PEM or DER, but neither a public key nor a certificate";
    case status::rsa_key: return "it is an RSA key, and not an HSS, XMSS or XMSS^MT key";
    case status::elliptic_key:
      return "it is an elliptic-curve key, and not an HSS, XMSS or XMSS^MT key";
    case status::private_key_given: return "this is a private key, where a public key belongs";
    case status::file_too_large: return "over 4 MiB, which is too large for a key or a signature";
    case status::not_a_cisco_key:
      return "not the 64-byte .prv file of cisco hash-sigs' default build";
    case status::not_a_key_pair: return "not a key pair of xmss-reference";
    case status::public_key_differs:
      return "the private key does not give the public key that came with it";
    case status::exhausted: return "the key is exhausted: all its indexes are spent";
    case status::not_a_key: return "not an hbs private key";
    case status::unsupported_version: return "the key has a format version that is not supported";
    case status::key_damaged: return "the key is damaged";
    case status::key_replaced: return "the key file was moved or replaced while it was open";
    case status::rolled_back: return "the key's state was rolled back while it was open";
    case status::stale_copy: return "the key is a stale copy: its witness is ahead of it";
    case status::witness_mismatch: return "the witness is that of a key with other parameters";
    case status::witness_failed: return "the witness could not be read or written";
    case status::forked: return "the signer belongs to another process; open the key again";
    case status::store_failed: return "the key's state could not be stored";
    case status::signer_dead: return "the signer failed earlier or was moved; open the key again";
    case status::fault_detected: return "a self-check failed, so no signature was released";
    case status::hash_failed: return "the hash engine failed";
    case status::random_failed: return "the random source failed";
    case status::message_unreadable: return "the message could not be read";
    case status::cancelled: return "cancelled";
    case status::already_exists: return "the file already exists";
    case status::network_file_system: return "the state is on a network file system";
    case status::io_failed: return "input or output failed";
    case status::moved_from: return "the key has been moved to another object";
    case status::wrong_store: return "the store belongs to another key";
    case status::signer_busy: return "a callback tried to sign with the signer that called it";
    case status::passphrase_needed: return "the key is encrypted, and needs its passphrase";
    case status::wrong_passphrase: return "wrong passphrase";
    case status::bad_passphrase_costs: return "the costs of Argon2id are outside the limits";
    case status::out_of_memory: return "there is not enough memory";
    case status::witness_required: return "the key requires its witness";
    case status::at_minimum: return "the key has only the signatures that it must keep";
    case status::log_failed: return "the key's log could not be written";
  }
  return "not a status";
}

/// A value, or the reason that there is none. Test it before `*` or `->`.
template <class T, class Error = status>
class [[nodiscard]] result {
 public:
  HBS_PER_ISA constexpr result(T value) : value_(std::move(value)) {}
  HBS_PER_ISA constexpr result(Error error) : error_(std::move(error)) {}
  /// Constructs the value in place, which saves a copy on a small stack.
  template <class... Args>
  HBS_PER_ISA constexpr explicit result(std::in_place_t tag, Args&&... args)
      : value_(tag, std::forward<Args>(args)...) {}

  /// Drops the value.
  HBS_PER_ISA constexpr void fail(Error error) {
    value_.reset();
    error_ = std::move(error);
  }

  HBS_PER_ISA constexpr explicit operator bool() const { return value_.has_value(); }
  /// `status::ok` when there is a value.
  [[nodiscard]] HBS_PER_ISA constexpr const Error& error() const HBS_LIFETIME_BOUND {
    return error_;
  }

  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller has tested the result
  HBS_PER_ISA constexpr T& operator*() & HBS_LIFETIME_BOUND { return *value_; }
  HBS_PER_ISA constexpr const T& operator*() const& HBS_LIFETIME_BOUND { return *value_; }
  HBS_PER_ISA constexpr T&& operator*() && HBS_LIFETIME_BOUND { return *std::move(value_); }
  HBS_PER_ISA constexpr T* operator->() HBS_LIFETIME_BOUND { return &*value_; }
  HBS_PER_ISA constexpr const T* operator->() const HBS_LIFETIME_BOUND { return &*value_; }
  // NOLINTEND(bugprone-unchecked-optional-access)

 private:
  std::optional<T> value_;
  Error error_{};
};

/// Describes the result's error.
template <class T, class Error>
HBS_PER_ISA constexpr auto to_string(const result<T, Error>& value) {
  return to_string(value.error());
}

}  // namespace hbs
