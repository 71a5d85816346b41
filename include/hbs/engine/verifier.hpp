// Where every verification starts: it runs the scheme's parser, and then the parser's checker.
#pragma once

#include <optional>

#include "hbs/engine/checker.hpp"
#include "hbs/engine/scheme.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// `signature` is a byte_source, and `message` is anything that `hash_message` takes.
template <class Profile, class Scheme, class Message, class Signature>
  requires signature_parser<parser_of<Scheme, Profile>, Scheme, reader_of<Scheme, Signature>>
HBS_INLINE verdict verify_with(const Scheme& scheme, byte_view key, Message& message,
                               Signature&& signature) {
  using checker = typename parser_of<Scheme, Profile>::checker;
  reader_of<Scheme, Signature> in(signature);
  parser_of<Scheme, Profile> parser;
  parsed_signature found = parser.parse(scheme, key, in);
  const verdict answer = found.problem == undecided
                             ? run_checker<checker>(found.format, found.key, in, message)
                             : found.problem;
  return in.failed() ? verdict::read_failed : answer;
}

/// A container that owns its bytes, and is about to die.
template <class T>
concept dying_container =
    requires { typename T::value_type; } && !std::ranges::enable_borrowed_range<T>;

}  // namespace detail

/// Verifies a signature of the set `Scheme`, and of no other. The key and the signature are in the
/// raw encodings of RFC 8554 or RFC 8391. A few hundred bytes of code are inlined in each caller.
///
/// It returns `verdict::valid` if this key signed this message. Otherwise it returns:
///
/// - `verdict::invalid` if the signature is well formed, but wrong;
/// - `verdict::wrong_key_length` or `verdict::wrong_key_type` if the key is not one of the set;
/// - `verdict::wrong_signature_length`, `verdict::wrong_signature_type` or
///   `verdict::index_out_of_range` if the signature is not one of the set;
/// - `verdict::wrong_level_count` if either has another number of HSS levels;
/// - `verdict::hash_failed` if the hash policy reports an error, which the built-in ones never do.
template <signature_scheme Scheme, profile Profile = default_profile>
HBS_INLINE verdict verify(byte_view public_key, byte_view message, byte_view signature) {
  return detail::verify_with<Profile>(Scheme{}, public_key, message,
                                      detail::memory_source{signature});
}

/// Verifies a message and a signature that are not in memory, such as those in external flash. Each
/// is a `byte_source`. Each of their bytes is read at most once, so what is checked cannot change
/// meanwhile, and neither is ever held whole.
///
/// It returns the verdicts of `verify`, or `verdict::read_failed` if a read fails.
template <signature_scheme Scheme, profile Profile = default_profile, byte_source Message,
          byte_source Signature>
verdict verify_from(byte_view public_key, Message&& message, Signature&& signature) {
  return detail::verify_with<Profile>(Scheme{}, public_key, message, signature);
}

/// Verifies a message that arrives in pieces, in constant memory. Construct it with the raw key and
/// signature, call `update` for each piece, and then call `finish`. The signature must stay in
/// place until `finish` returns.
template <signature_scheme Scheme, profile Profile = default_profile>
class verifier {
  using parser_type = detail::parser_of<Scheme, Profile>;
  using checker_type = typename parser_type::checker;

 public:
  /// Starts a verification. For `any_scheme`, pass a `family` or `parameters` as `scheme`. The key
  /// is copied, but the signature is not.
  verifier(const Scheme& scheme, byte_view public_key, byte_view signature)
      : in_(detail::memory_source{signature}) {
    parser_type parser;
    const detail::parsed_signature found = parser.parse(scheme, public_key, in_);
    state_ = found.problem;
    if (state_ != detail::undecided) return;
    pending& check = pending_.emplace(found);
    state_ = check.checker.begin(check.key.data(), in_, check.message);
  }

  /// Starts a verification under a named set. The key is copied, but the signature is not.
  verifier(byte_view public_key, byte_view signature)
    requires std::default_initializable<Scheme>
      : verifier(Scheme{}, public_key, signature) {}

  /// A temporary container does not compile, since it would be gone before `finish` reads it.
  template <detail::dying_container Signature>
  verifier(const Scheme& scheme, byte_view public_key, Signature&& signature) = delete;
  /// A temporary container does not compile, since it would be gone before `finish` reads it.
  template <detail::dying_container Signature>
  verifier(byte_view public_key, Signature&& signature) = delete;

  /// Takes the next piece of the message.
  void update(byte_view piece) {
    if (pending_ && state_ == detail::undecided) pending_->message.update(piece);
  }

  /// Returns the verdict that `verify` would give on the whole message. A problem with the key or
  /// the signature is reported only here. A second call returns `verdict::already_finished`.
  verdict finish() {
    const verdict found = state_;
    state_ = verdict::already_finished;
    if (found != detail::undecided || !pending_) return found;
    typename checker_type::node digest;
    pending_->checker.finish(pending_->message, digest);
    return pending_->checker.check(pending_->key.data(), digest, in_);
  }

 private:
  /// A check that waits for the rest of its message.
  struct pending {
    explicit pending(const detail::parsed_signature& found) : checker(found.format, found.key) {
      detail::copy(found.key, key);
    }

    checker_type checker;
    typename checker_type::stream message;
    bytes<4 + 2 * detail::max_node_size> key;
  };

  detail::reader_of<Scheme> in_;
  std::optional<pending> pending_;
  verdict state_ = verdict::invalid;
};

}  // namespace hbs::inline HBS_ISA
