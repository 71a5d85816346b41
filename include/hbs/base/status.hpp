// How everything but verification reports its outcome.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "hbs/base/attributes.hpp"

namespace hbs {

/// The outcome of anything but a verification: `ok`, or what went wrong. Later releases may add
/// values.
///
/// @anchor statuses The values from `unknown_parameters` to `public_key_differs` are errors in the
/// caller's arguments. Those from `moved_from` to `signer_busy` are misuses of the library's
/// objects. Both kinds are reported before an index is spent. When a key refuses to sign, the usual
/// reasons are `exhausted`, `stale_copy` and `key_damaged`.
enum class [[nodiscard]] status : std::uint8_t {
  /// The call succeeded.
  ok,

  // Errors in the caller's arguments. They are reported before an index is spent.

  /// `find_parameters` was given a name or type codes that no registered set has.
  unknown_parameters,
  /// The key or set is of another `family` than the call asked for or can use. CMS and COSE, for
  /// example, take only HSS.
  wrong_scheme,
  /// The name given to `find_parameters` lists more than 8 levels of HSS, or more than one level of
  /// bare LMS.
  too_many_levels,
  /// The levels of an HSS key differ in hash function or node size. Such a set verifies, but cannot
  /// sign.
  mixed_hashes,
  /// The parameters are no set, or do not fit what they are used with: the `Scheme` of a signer or
  /// cache, a hardware core, or a range of indexes that ends past the key's capacity.
  wrong_parameters,
  /// A seed does not have `seed_size(params)` bytes.
  wrong_seed_length,
  /// The buffer for a signature, the storage of a `tree_cache`, or the room for decoded text is too
  /// small.
  buffer_too_small,
  /// A number is outside its limits: an advance past the end of a key's range, a split of zero
  /// indexes, or the dates of a certificate.
  out_of_range,
  /// The file is not a public key or a certificate in any form that the library reads.
  malformed_key,
  /// A raw public key is shorter or longer than its type code says.
  wrong_key_length,
  /// A raw public key names no registered set, or its number of HSS levels is not 1 to 8.
  unknown_type_code,
  /// The OID in a public key or certificate is not that of HSS, XMSS or XMSS^MT. The commonest
  /// other algorithms give `rsa_key` or `elliptic_key` instead.
  unknown_algorithm,
  /// A raw public key is valid as both XMSS and XMSS^MT, which share their type codes. Pass the
  /// `family`, or use the key's PEM or DER form.
  ambiguous_scheme,
  /// The file holds more than one public key. Put the one that you trust in a file of its own.
  several_keys,
  /// A bare LMS key was to be written as DER or PEM, or used in X.509, but it has no OID. Turn it
  /// into HSS by `with_framing` first.
  no_oid,
  /// The key is bare LMS where HSS was asked for, or the reverse. `with_framing` converts a key of
  /// one level, and gives this status for a key of more.
  wrong_framing,
  /// The first or last line of a PEM block is damaged or missing, or the text between them is not
  /// base64.
  malformed_pem,
  /// The DER of a public key or certificate is cut short, is malformed, or has bytes after its end.
  malformed_der,
  /// The file is PEM or DER, but holds something other than a public key or a certificate, such as
  /// CMS or a certificate request.
  unsupported_container,
  /// The file holds an RSA key, where a hash-based key is needed.
  rsa_key,
  /// The file holds an elliptic-curve key, such as one for ECDSA or Ed25519, where a hash-based key
  /// is needed.
  elliptic_key,
  /// The file holds a private key, where a public key is needed.
  private_key_given,
  /// A file that should hold a key or a signature is larger than `max_file_size`.
  file_too_large,
  /// `foreign_key::from_cisco` was given something other than the 64-byte `.prv` file of the
  /// default build of cisco's hash-sigs.
  not_a_cisco_key,
  /// `foreign_key::from_xmss_reference` was given something other than that tool's public key
  /// followed by its secret key.
  not_a_key_pair,
  /// An imported private key does not give the public key that came with it or was expected. Check
  /// the seed, the parameters, and that the two files belong together.
  public_key_differs,

  // The key refuses.

  /// The key has no index left, or has fewer than a split asks for. A key that is used up can never
  /// sign again, so change to another.
  exhausted,
  /// The file or the bytes are not a private key of this library, or the flash holds no state for
  /// this key. Another tool's key must be imported first.
  not_a_key,
  /// The private key has a format version that this release cannot read.
  unsupported_version,
  /// The stored key fails its checksum, no copy of its state can be trusted, or the store gave a
  /// range that the key cannot have. An older copy of the key may repeat indexes, so do not simply
  /// restore one.
  key_damaged,
  /// While the key file was open, it was moved or replaced, or its passphrase or witness was
  /// changed. Open it again.
  key_replaced,
  /// The key's next index would move back. Either its state was restored while it was open, or
  /// `advance` was given an index that is already spent.
  rolled_back,
  /// The key's witness has seen indexes spent that this copy still has, as happens to a restored
  /// backup. Use the newest copy, or make this one the newest by `advance_to_witness`.
  stale_copy,
  /// The witness belongs to a different key with the same identifier, as a mistyped seed can cause;
  /// or it is not a witness of a known version.
  witness_mismatch,
  /// The witness or monotonic counter could not be reached, read or written; or the call needs a
  /// witness, and the key has none.
  witness_failed,
  /// A child of `fork` tried to use its parent's signer. Open the key again in the child.
  forked,
  /// The key's state could not be locked, read or durably written. No signature was made, and
  /// indexes may have been lost. Mend the cause, and open the key again.
  store_failed,
  /// The signer or its store has been moved from, or an earlier commit failed. Open the key again.
  signer_dead,
  /// A new signature did not verify, or two computations of one root differed. That points to
  /// faulty hardware or a glitch. If it happens during signing, no signature is released, but the
  /// index is spent.
  fault_detected,

  // Failures of the hardware, the system or a callback.

  /// The hash policy reported an error, or a hardware core did not answer as it should.
  hash_failed,
  /// The source of random bytes reported an error.
  random_failed,
  /// The `message_feed` was empty, or returned false. If it failed during signing, the index may be
  /// spent.
  message_unreadable,
  /// The `progress` callback of `build_options` returned false.
  cancelled,
  /// A new key would overwrite something: a file that has one of the names it needs, flash that
  /// holds a key's state, or a hardware core that holds a key.
  already_exists,
  /// The key or its witness is on a network file system, where a lost lock or sync can repeat an
  /// index. Use a local disk, or set `key_options::allow_network_fs`.
  network_file_system,
  /// A file could not be opened, read or written, or a cache could not be saved to flash. For a
  /// file, `host_error::message` has the path and the system's reason.
  io_failed,

  // Misuses of the library's objects. They are reported before an index is spent.

  /// The key was used after it had been moved into another object.
  moved_from,
  /// The store keeps the indexes of another key than the one that it was paired with.
  wrong_store,
  /// A callback of a `file_signer` tried to sign with that same signer.
  signer_busy,

  // The guards of a key file refuse.

  /// The key is encrypted, and `key_options::cipher` is not set; or the passphrase is empty.
  passphrase_needed,
  /// The passphrase does not decrypt the key.
  wrong_passphrase,
  /// The passes or memory of Argon2id, as the caller or the key file gives them, are too low or are
  /// above `max_passphrase_costs`.
  bad_passphrase_costs,
  /// Argon2id could not get the memory that the passphrase's costs ask for.
  out_of_memory,
  /// The key requires its witness, but that was not found or `key_options::use_witness` is off.
  /// Name the place where the witness is. If it is lost for good, use `move_witness` on the newest
  /// copy of the key.
  witness_required,
  /// Signing would leave fewer indexes than `key_options::min_remaining`. Lower that to use the
  /// rest.
  at_minimum,
  /// The key's log could not be opened or written, or some other kind of file has its name.
  log_failed,
};

/// Describes a status in words, for a person.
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

/// A value, or the error that explains why there is none. It is true if it has a value. Test it,
/// and then use `*` or `->` for the value, or `error()` for the error.
template <class T, class Error = status>
class [[nodiscard]] result {
 public:
  /// Makes a result that has a value.
  HBS_PER_ISA constexpr result(T value) : value_(std::move(value)) {}
  /// Makes a result that has an error, and no value.
  HBS_PER_ISA constexpr result(Error error) : error_(std::move(error)) {}
  /// Constructs the value in place, which saves a copy on a small stack.
  template <class... Args>
  HBS_PER_ISA constexpr explicit result(std::in_place_t tag, Args&&... args)
      : value_(tag, std::forward<Args>(args)...) {}

  /// Drops the value, and sets the error.
  HBS_PER_ISA constexpr void fail(Error error) {
    value_.reset();
    error_ = std::move(error);
  }

  /// Returns whether there is a value.
  HBS_PER_ISA constexpr explicit operator bool() const { return value_.has_value(); }
  /// Returns the error. If there is a value, it is `Error{}`, which for a `status` is `status::ok`.
  [[nodiscard]] HBS_PER_ISA constexpr const Error& error() const HBS_LIFETIME_BOUND {
    return error_;
  }

  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller has tested the result
  /// Returns the value, which must be there.
  HBS_PER_ISA constexpr T& operator*() & HBS_LIFETIME_BOUND { return *value_; }
  /// Returns the value, which must be there.
  HBS_PER_ISA constexpr const T& operator*() const& HBS_LIFETIME_BOUND { return *value_; }
  /// Returns the value, which must be there.
  HBS_PER_ISA constexpr T&& operator*() && HBS_LIFETIME_BOUND { return *std::move(value_); }
  /// Points to the value, which must be there.
  HBS_PER_ISA constexpr T* operator->() HBS_LIFETIME_BOUND { return &*value_; }
  /// Points to the value, which must be there.
  HBS_PER_ISA constexpr const T* operator->() const HBS_LIFETIME_BOUND { return &*value_; }
  // NOLINTEND(bugprone-unchecked-optional-access)

 private:
  std::optional<T> value_;
  Error error_{};
};

/// Describes the error of a result in words, for a person.
template <class T, class Error>
HBS_PER_ISA constexpr auto to_string(const result<T, Error>& value) {
  return to_string(value.error());
}

}  // namespace hbs
