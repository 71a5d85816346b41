// The verifier that every scheme shares.
#pragma once

#include <concepts>
#include <cstddef>
#include <variant>

#include "hbs/base/cursor.hpp"
#include "hbs/base/verdict.hpp"
#include "hbs/engine/decision.hpp"
#include "hbs/engine/scheme.hpp"
#include "hbs/hash/profile.hpp"

namespace hbs {
namespace detail {

struct self_check;

/// Calls `run` with the checker in a slot, if it has one. Unlike std::visit it never throws.
template <class... Checkers, class Run>
HBS_INLINE void with_checker(std::variant<std::monostate, Checkers...>& slot, const Run& run) {
  const auto try_one = [&](auto* checker) HBS_INLINE_LAMBDA {
    if (checker != nullptr) run(*checker);
  };
  (try_one(std::get_if<Checkers>(&slot)), ...);
}

}  // namespace detail

/// Verifies a message that arrives in pieces, in constant memory. The public key and the signature
/// must stay in place until `finish`.
template <signature_scheme Scheme, profile Profile = default_profile,
          byte_source Source = detail::memory_source>
class verifier {
  using traits = detail::scheme_traits<Scheme>;

 public:
  HBS_INLINE verifier(const Scheme& scheme, byte_view public_key, byte_view signature)
      : in_(signature), state_(traits::template open<Profile>(scheme, public_key, in_, checker_)) {}

  HBS_INLINE verifier(byte_view public_key, byte_view signature)
    requires std::default_initializable<Scheme>
      : verifier(Scheme{}, public_key, signature) {}

  HBS_INLINE void update(byte_view piece) {
    if (state_ != detail::undecided) return;
    detail::with_checker(checker_, [&](auto& checker) HBS_INLINE_LAMBDA { checker.update(piece); });
  }

  HBS_INLINE verdict finish() {
    return conclude([&](auto& checker) HBS_INLINE_LAMBDA {
      auto digest = checker.digest();
      return checker.check(digest, in_);
    });
  }

 private:
  friend detail::self_check;

  template <class Check>
  HBS_INLINE verdict conclude(const Check& check) {
    const verdict found = state_;
    state_ = verdict::already_finished;
    if (found != detail::undecided) return in_.failed() ? verdict::read_failed : found;
    verdict answer = verdict::invalid;
    detail::with_checker(checker_,
                         [&](auto& checker) HBS_INLINE_LAMBDA { answer = check(checker); });
    return answer;
  }

  detail::reader<Source> in_;
  typename traits::template checkers<Profile> checker_;
  verdict state_;
};

/// Verifies a signature of the set `Scheme`, and of no other. All three arguments are in the raw
/// encodings of RFC 8554 or RFC 8391.
template <signature_scheme Scheme, profile Profile = default_profile>
verdict verify(byte_view public_key, byte_view message, byte_view signature) {
  verifier<Scheme, Profile> check(public_key, signature);
  check.update(message);
  return check.finish();
}

}  // namespace hbs
