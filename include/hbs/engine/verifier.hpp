// The verifier that every scheme shares.
//
// A scheme checks lengths and codes, and then names a checker, which has:
//   begin(key, in, message)  reads the signature's first fields, and starts the message's hash
//   finish(message, digest)
//   check(key, digest, in)   reads the rest, and gives the verdict
#pragma once

#include <concepts>
#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

#include "hbs/base/cursor.hpp"
#include "hbs/base/verdict.hpp"
#include "hbs/engine/decision.hpp"
#include "hbs/engine/scheme.hpp"
#include "hbs/hash/profile.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// `feed(message)` gives it all the pieces, and says whether it could. The hash's context is gone
/// before the chains start, so its stack is used again.
template <class Checker, class Reader, class Feed>
HBS_NOINLINE verdict hash_message(Checker& checker, const std::uint8_t* key, Reader& in,
                                  const Feed& feed, typename Checker::node& digest) {
  typename Checker::stream message;
  if (const verdict problem = checker.begin(key, in, message); problem != undecided) return problem;
  const bool whole = feed(message);
  checker.finish(message, digest);
  return whole ? undecided : verdict::read_failed;
}

template <class Checker, class Reader, class Feed>
HBS_INLINE verdict run_checker(Checker& checker, const std::uint8_t* key, Reader& in,
                               const Feed& feed) {
  typename Checker::node value;
  const verdict problem = hash_message(checker, key, in, feed, value);
  return problem == undecided ? checker.check(key, value, in) : problem;
}

template <class Profile, class Scheme, class Reader, class Feed>
HBS_INLINE verdict verify_with(const Scheme& scheme, byte_view key, Reader& in, const Feed& feed) {
  const verdict answer = scheme_traits<Scheme>::template open<Profile>(
      scheme, key, in,
      [&]<class Checker>(std::type_identity<Checker>, auto shape, byte_view own_key)
          HBS_INLINE_LAMBDA {
            Checker checker(shape, own_key);
            return run_checker(checker, own_key.data(), in, feed);
          });
  return in.failed() ? verdict::read_failed : answer;
}

template <class Profile, class Scheme>
HBS_INLINE verdict verify_in_memory(const Scheme& scheme, byte_view key, byte_view message,
                                    byte_view signature) {
  reader in(signature);
  return verify_with<Profile>(scheme, key, in, [message](auto& stream) HBS_INLINE_LAMBDA {
    stream.update(message);
    return true;
  });
}

template <class Profile, class Scheme, class Message, class Signature>
HBS_INLINE verdict verify_sources(const Scheme& scheme, byte_view key, Message& message,
                                  Signature& signature) {
  reader<Signature&> in(signature);
  return verify_with<Profile>(scheme, key, in, [&](auto& stream) {
    bytes<128> buffer;
    const std::size_t size = message.size();
    for (std::size_t at = 0; at < size;) {
      const byte_span piece = byte_span(buffer).first(lesser(buffer.size(), size - at));
      if (!message.read(at, piece)) return false;
      stream.update(piece);
      at += piece.size();
    }
    return true;
  });
}

/// Verifies as if the message had this digest.
template <class Profile, class Scheme, std::size_t N>
verdict verify_digest(const Scheme& scheme, byte_view key, const bytes<N>& digest,
                      byte_view signature) {
  reader in(signature);
  const auto then = [&]<class Checker>(std::type_identity<Checker>, auto shape, byte_view own_key) {
    if constexpr (std::same_as<typename Checker::node, bytes<N>>) {
      Checker checker(shape, own_key);
      bytes<N> value;
      const verdict problem =
          hash_message(checker, own_key.data(), in, [](auto& /*message*/) { return true; }, value);
      value = digest;
      return problem == undecided ? checker.check(own_key.data(), value, in) : problem;
    } else {
      return verdict::wrong_key_type;
    }
  };
  return scheme_traits<Scheme>::template open<Profile>(scheme, key, in, then);
}

/// A checker that waits for more of its message.
template <class Checker>
struct waiting {
  template <class Shape>
  waiting(Shape shape, byte_view own_key) : checker(shape, own_key) {
    copy(own_key, key);
  }

  Checker checker;
  typename Checker::stream message;
  bytes<4 + 2 * max_node_size> key;
};

template <class... Checkers>
std::variant<std::monostate, waiting<Checkers>...> waiting_room(checker_list<Checkers...>);

/// Unlike std::visit it never throws.
template <class... Waiting, class Run>
void with_waiting(std::variant<std::monostate, Waiting...>& room, const Run& run) {
  const auto try_one = [&](auto* found) {
    if (found != nullptr) run(*found);
  };
  (try_one(std::get_if<Waiting>(&room)), ...);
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
  return detail::verify_in_memory<Profile>(Scheme{}, public_key, message, signature);
}

/// `verify`, for a message and a signature that are not in memory, such as in external flash. Each
/// of their bytes is read at most once, so what is checked cannot change meanwhile, and neither is
/// ever held whole. A read that fails gives verdict::read_failed.
template <signature_scheme Scheme, profile Profile = default_profile, byte_source Message,
          byte_source Signature>
verdict verify_from(byte_view public_key, Message&& message, Signature&& signature) {
  return detail::verify_sources<Profile>(Scheme{}, public_key, message, signature);
}

/// Verifies a message that arrives in pieces, in constant memory. The signature must stay in place
/// until `finish`.
template <signature_scheme Scheme, profile Profile = default_profile>
class verifier {
  using traits = detail::scheme_traits<Scheme>;

 public:
  /// For `any_scheme`, pass a `family` or `parameters`. The key is copied.
  verifier(const Scheme& scheme, byte_view public_key, byte_view signature) : in_(signature) {
    state_ = traits::template open<Profile>(
        scheme, public_key, in_,
        [&]<class Checker>(std::type_identity<Checker>, auto shape, byte_view key) {
          // The room is empty. Its emplace could throw, and so would link in abort.
          using waiting = detail::waiting<Checker>;
          auto& placed = *std::get_if<waiting>(
              new (&room_) decltype(room_)(std::in_place_type<waiting>, shape, key));
          return placed.checker.begin(placed.key.data(), in_, placed.message);
        });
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
    if (state_ != detail::undecided) return;
    detail::with_waiting(room_, [&](auto& placed) { placed.message.update(piece); });
  }

  /// Gives the verdict, once. A fault of the key or the signature is reported only here.
  verdict finish() {
    const verdict found = state_;
    state_ = verdict::already_finished;
    if (found != detail::undecided) return found;
    verdict answer = verdict::invalid;
    detail::with_waiting(room_, [&](auto& placed) {
      typename decltype(placed.checker)::node value;
      placed.checker.finish(placed.message, value);
      answer = placed.checker.check(placed.key.data(), value, in_);
    });
    return answer;
  }

 private:
  detail::reader<> in_;
  decltype(detail::waiting_room(typename traits::template checkers<Profile>{})) room_;
  verdict state_ = verdict::invalid;
};

}  // namespace hbs::inline HBS_ISA
