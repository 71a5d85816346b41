// The part of a key that never changes.
#pragma once

#include <cstddef>

#include "hbs/base/secret.hpp"
#include "hbs/encoding/public_key.hpp"
#include "hbs/lms/linking.hpp"
#include "hbs/runtime/registry.hpp"
#include "hbs/xmss/linking.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// The record behind a private_key. Unused bytes are zero.
struct key_material {
  parameters params;
  bytes<3 * max_node_size> seed_bytes;
  bytes<max_node_size> root_bytes;

  [[nodiscard]] byte_view seed() const {
    return byte_view(seed_bytes).first(known_seed_size(params));
  }
  [[nodiscard]] byte_view root() const { return byte_view(root_bytes).first(params.trees[0].n); }
};

/// Whether these are the parameters of a key that was moved from.
constexpr bool is_moved_from(const parameters& of_key) { return of_key.levels == 0; }

struct key_access;
struct blank_key {};

}  // namespace detail

/// Parameters, seed and root. It has no index, and so cannot sign without a state store. It can be
/// moved but not copied, and wipes itself. One that was moved from has `parameters{}` and an empty
/// public key, and whatever is given it returns status::moved_from.
class private_key {
 public:
  explicit private_key(detail::blank_key /*tag*/) { *material_ = {}; }

  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return material_->params; }

  [[nodiscard]] hbs::public_key public_key() const {
    bytes<max_public_key_size> raw{};
    if (detail::is_lms(params().scheme)) {
      detail::lms_linking::write_public_key(params(), material_->seed(), material_->root(), raw);
    } else {
      detail::xmss_linking::write_public_key(params(), material_->seed(), material_->root(), raw);
    }
    return {params().scheme, byte_view(raw).first(public_key_size(params()))};
  }

 private:
  friend detail::key_access;

  detail::secret<detail::key_material> material_;
};

struct detail::key_access {
  static key_material& of(private_key& key) { return *key.material_; }
  static const key_material& of(const private_key& key) { return *key.material_; }

  template <class Foreign>
  static byte_view seed_of(const Foreign& key) {
    return byte_view(*key.seed_).first(seed_size(key.params()));
  }
};

}  // namespace hbs::inline HBS_ISA
