// Verification under a set that is chosen at run time.
#pragma once

#include "hbs/engine/batch_verifier.hpp"
#include "hbs/runtime/any_scheme.hpp"
#include "hbs/runtime/public_key.hpp"

namespace hbs::shared_detail {

/// A suite's batch_group as plain functions. `start` constructs it in the caller's room.
struct group_table {
  void (*start)(void* group);
  void (*add)(void* group, signature_format format, byte_view key, signed_message item,
              const any_reader& in, verdict& answer);
  void (*finish)(void* group);
};

}  // namespace hbs::shared_detail

namespace hbs::inline HBS_ISA {
namespace detail {

template <class Tree>
using group_for = batch_group<checker_for<Tree>, any_reader>;

/// The operation that gives a suite's group_table.
struct get_group {
  static constexpr bool is_compiled = true;

  template <class Tree>
  static const group_table& run() {
    using group = group_for<Tree>;
    static constexpr group_table table{
        [](void* self) { new (self) group; },
        [](void* self, signature_format format, byte_view key, signed_message item,
           const any_reader& in,
           verdict& answer) { static_cast<group*>(self)->add(format, key, item, in, answer); },
        [](void* self) { static_cast<group*>(self)->finish(); }};
    return table;
  }
};

/// A batch_group for any registered set. The bottom levels of one HSS key may differ in suite.
template <class Profile>
class any_group {
 public:
  void add(signature_format format, byte_view key, signed_message item, const any_reader& in,
           verdict& answer) {
    if (const auto* suite = &function_for<get_group, Profile>(suite_of(format))();
        suite != suite_) {
      finish();
      suite_ = suite;
      suite_->start(&room_);
    }
    suite_->add(&room_, format, key, item, in, answer);
  }

  void finish() {
    if (suite_ != nullptr) suite_->finish(&room_);
  }

 private:
  const group_table* suite_ = nullptr;
  room_for<group_for, suite_trees<Profile>> room_;
};

}  // namespace detail

/// Verifies a raw signature under a set that is chosen at run time. Pass a `family` as `scheme` to
/// accept whichever registered set the raw key names, or `parameters` to accept that set and no
/// other. The verdicts are those of `verify` for a named set.
template <profile Profile = default_profile>
verdict verify(const any_scheme& scheme, byte_view public_key, byte_view message,
               byte_view signature) {
  return detail::verify_with<Profile>(scheme, public_key, message,
                                      detail::memory_source{signature});
}

/// Verifies a message and a signature that are not in memory, under a set that is chosen at run
/// time. Pass a `family` or `parameters` as `scheme`. In all else it is like `verify_from` for a
/// named set, and a read that fails gives `verdict::read_failed`.
template <profile Profile = default_profile, byte_source Message, byte_source Signature>
verdict verify_from(const any_scheme& scheme, byte_view public_key, Message&& message,
                    Signature&& signature) {
  return detail::verify_with<Profile>(scheme, public_key, message, signature);
}

/// Verifies many signatures under one raw key, of a set that is chosen at run time. Pass a `family`
/// or `parameters` as `scheme`. The answers and the result are those of `verify_batch` for a named
/// set.
template <profile Profile = default_profile>
verdict verify_batch(const any_scheme& scheme, byte_view public_key,
                     std::span<const signed_message> all, std::span<verdict> answers) {
  return detail::verify_batch_with<Profile, detail::any_group<Profile>>(scheme, public_key, all,
                                                                        answers);
}

/// Verifies a raw signature under whichever registered set the key names. The verdicts are those of
/// `verify` for a named set. Like `any_scheme`, it links the code of all registered sets.
template <profile Profile = default_profile>
verdict verify(const public_key& key, byte_view message, byte_view signature) {
  return verify<Profile>(key.scheme(), key.raw(), message, signature);
}

/// Verifies a raw signature of the set `Scheme`, and of no other, under a `public_key`. A key of
/// another family gives `verdict::wrong_key_type`. The other verdicts are those of `verify` on a
/// raw key.
template <signature_scheme Scheme, profile Profile = default_profile>
  requires requires { Scheme::params; }
verdict verify(const public_key& key, byte_view message, byte_view signature) {
  // XMSS and XMSS^MT share their type codes, so the raw key cannot tell them apart.
  if (key.scheme() != Scheme::params.scheme) return verdict::wrong_key_type;
  return verify<Scheme, Profile>(key.raw(), message, signature);
}

}  // namespace hbs::inline HBS_ISA
