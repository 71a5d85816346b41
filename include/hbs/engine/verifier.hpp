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

/// Verifies a signature of the set `Scheme`, and of no other. All three arguments are in the raw
/// encodings of RFC 8554 or RFC 8391. A few hundred bytes of it are inlined in each caller.
template <signature_scheme Scheme, profile Profile = default_profile>
HBS_INLINE verdict verify(byte_view public_key, byte_view message, byte_view signature) {
  return detail::verify_with<Profile>(Scheme{}, public_key, message,
                                      detail::memory_source{signature});
}

/// `verify`, for a message and a signature that are not in memory, such as in external flash. Each
/// of their bytes is read at most once, so what is checked cannot change meanwhile, and neither is
/// ever held whole. A read that fails gives verdict::read_failed.
template <signature_scheme Scheme, profile Profile = default_profile, byte_source Message,
          byte_source Signature>
verdict verify_from(byte_view public_key, Message&& message, Signature&& signature) {
  return detail::verify_with<Profile>(Scheme{}, public_key, message, signature);
}

/// Verifies a message that arrives in pieces, in constant memory. The signature must stay in place
/// until `finish`.
template <signature_scheme Scheme, profile Profile = default_profile>
class verifier {
  using parser_type = detail::parser_of<Scheme, Profile>;
  using checker_type = typename parser_type::checker;

 public:
  /// For `any_scheme`, pass a `family` or `parameters`. The key is copied.
  verifier(const Scheme& scheme, byte_view public_key, byte_view signature)
      : in_(detail::memory_source{signature}) {
    parser_type parser;
    const detail::parsed_signature found = parser.parse(scheme, public_key, in_);
    state_ = found.problem;
    if (state_ != detail::undecided) return;
    pending& check = pending_.emplace(found);
    state_ = check.checker.begin(check.key.data(), in_, check.message);
  }

  /// For a named set.
  verifier(byte_view public_key, byte_view signature)
    requires std::default_initializable<Scheme>
      : verifier(Scheme{}, public_key, signature) {}

  /// A temporary signature would be gone before `finish` reads it.
  template <detail::dying_container Signature>
  verifier(const Scheme& scheme, byte_view public_key, Signature&& signature) = delete;
  template <detail::dying_container Signature>
  verifier(byte_view public_key, Signature&& signature) = delete;

  /// Takes the next piece of the message.
  void update(byte_view piece) {
    if (pending_ && state_ == detail::undecided) pending_->message.update(piece);
  }

  /// Gives the verdict, once. A fault of the key or the signature is reported only here.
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
