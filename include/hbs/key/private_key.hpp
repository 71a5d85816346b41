// The part of a key that never changes.
#pragma once

#include "hbs/engine/wiping.hpp"
#include "hbs/runtime/public_key.hpp"

namespace hbs::shared_detail {

/// The record behind a private_key. Unused bytes are zero.
struct key_material {
  parameters params;
  bytes<3 * detail::max_node_size> seed_bytes;
  bytes<detail::max_node_size> root_bytes;

  [[nodiscard]] HBS_PER_ISA byte_view seed() const {
    return byte_view(seed_bytes).first(detail::known_seed_size(params));
  }
  [[nodiscard]] HBS_PER_ISA byte_view root() const {
    return byte_view(root_bytes).first(params.trees[0].n);
  }
};

}  // namespace hbs::shared_detail

namespace hbs::inline HBS_ISA {
namespace detail {

/// Derives the tree of `level` that `index` uses.
template <class Tree>
keyed_tree<Tree> derive_tree(const key_material& key, unsigned level, std::uint64_t index) {
  HBS_ASSERT(level < key.params.levels && key.params.trees[level].n == Tree::n);
  keyed_tree<Tree> at =
      linking_of<Tree>::template derive_tree<Tree>(key.params, key.seed(), level, index);
  wipe_hash_stack<Tree>();
  return at;
}

/// Of the seed it reads only the public end: I, or PUB_SEED.
inline public_key public_key_of(const parameters& params, byte_view seed, byte_view root) {
  bytes<max_public_key_size> raw{};
  if (is_lms(params.scheme)) {
    lms_linking::write_public_key(params, seed, root, raw);
  } else {
    xmss_linking::write_public_key(params, seed, root, raw);
  }
  return {params.scheme, byte_view(raw).first(public_key_size(params))};
}

/// Whether these are the parameters of a key that was moved from.
constexpr bool is_moved_from(const parameters& of_key) { return of_key.levels == 0; }

struct key_access;
struct blank_key {};

}  // namespace detail

/// The part of a key that never changes: its parameters, its secret seed and its root. It has no
/// index, so it can sign only together with a `state_store`, in a `signer`.
///
/// It can be moved but not copied, and wipes itself. A key that was moved from has `parameters{}`
/// and an empty public key, and functions that would use it give `status::moved_from`.
class private_key {
 public:
  /// @cond
  explicit private_key(detail::blank_key /*tag*/) : material_(std::in_place) {}
  /// @endcond

  /// Returns the key's parameter set.
  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return material_->params; }

  /// Returns the public key that verifies this key's signatures.
  [[nodiscard]] hbs::public_key public_key() const {
    return detail::public_key_of(params(), material_->seed(), material_->root());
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
