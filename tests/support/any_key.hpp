// The library on sets chosen at run time. The compiled core has its code.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "hbs/hbs.hpp"
#include "support/data.hpp"

namespace test {

hbs::parameters set_named(const std::string& name, std::optional<hbs::family> scheme = {});

hbs::verdict verify_any(const hbs::any_scheme& scheme, view public_key, view message,
                        view signature);

/// In pieces of this size.
hbs::verdict verify_any(const hbs::any_scheme& scheme, view public_key, view message,
                        view signature, std::size_t piece);

hbs::verdict verify_any_batch(const hbs::any_scheme& scheme, view public_key,
                              std::span<const hbs::signed_message> all,
                              std::span<hbs::verdict> answers);

/// A key from a seed, which signs at any index as often as it is asked. Only a test may do that.
class any_key {
 public:
  any_key(const hbs::parameters& params, view seed, const hbs::keygen_options& options = {});

  [[nodiscard]] const blob& public_key() const { return public_key_; }
  [[nodiscard]] const blob& cache() const { return storage_; }
  blob sign(std::uint64_t index, view message, bool self_check = true);

 private:
  blob storage_;
  blob stored_key_;
  blob public_key_;
  bool confirm_roots_;
};

}  // namespace test
