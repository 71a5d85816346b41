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

/// Verifies under a set chosen at run time: pass a `family` or `parameters`.
template <profile Profile = default_profile>
verdict verify(const any_scheme& scheme, byte_view public_key, byte_view message,
               byte_view signature) {
  return detail::verify_with<Profile>(scheme, public_key, message,
                                      detail::memory_source{signature});
}

/// verify_from, under a set chosen at run time.
template <profile Profile = default_profile, byte_source Message, byte_source Signature>
verdict verify_from(const any_scheme& scheme, byte_view public_key, Message&& message,
                    Signature&& signature) {
  return detail::verify_with<Profile>(scheme, public_key, message, signature);
}

/// verify_batch, under a set chosen at run time.
template <profile Profile = default_profile>
verdict verify_batch(const any_scheme& scheme, byte_view public_key,
                     std::span<const signed_message> all, std::span<verdict> answers) {
  return detail::verify_batch_with<Profile, detail::any_group<Profile>>(scheme, public_key, all,
                                                                        answers);
}

/// Verifies under whichever registered set the key is of. It links what `any_scheme` does.
template <profile Profile = default_profile>
verdict verify(const public_key& key, byte_view message, byte_view signature) {
  return verify<Profile>(key.scheme(), key.raw(), message, signature);
}

/// Verifies a signature of the set `Scheme`, and of no other.
template <signature_scheme Scheme, profile Profile = default_profile>
  requires requires { Scheme::params; }
verdict verify(const public_key& key, byte_view message, byte_view signature) {
  // XMSS and XMSS^MT share their type codes, so the raw key cannot tell them apart.
  if (key.scheme() != Scheme::params.scheme) return verdict::wrong_key_type;
  return verify<Scheme, Profile>(key.raw(), message, signature);
}

}  // namespace hbs::inline HBS_ISA
