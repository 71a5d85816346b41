// Makes the signature for one index, from the bottom level up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "hbs/base/function_ref.hpp"
#include "hbs/engine/decision.hpp"
#include "hbs/engine/winternitz.hpp"
#include "hbs/sign/forest.hpp"
#include "hbs/sign/message.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Leaves the derived randomizer as it is; compare sign/search.hpp.
struct no_search {
  template <class Tree, class Start>
  HBS_INLINE status operator()(Tree& /*tree*/, const typename Tree::node& /*randomizer*/,
                               const Start& /*start*/) const {
    return status::ok;
  }
};

template <class Tree, class Traversal, unsigned MaxHeight, class Memo>
class assembler {
  using node = typename Tree::node;
  using linking = typename Tree::inputs_type::linking;
  using forest_type = forest<Tree, Traversal, MaxHeight>;

 public:
  assembler(const key_material& key, forest_type& trees, Memo& memo, std::uint64_t index,
            byte_span signature)
      : key_(&key), trees_(&trees), memo_(&memo), index_(index), signature_(signature) {}

  /// Hashes what `feed` gives and signs it. `randomizer` and `digest` are for the self-check.
  template <class Search>
  status sign(function_ref<status(message_sink)> feed, Search search, node& randomizer,
              node& digest) {
    node to_sign{};
    bool needs_signing = true;
    for (unsigned level = params().levels; level-- > 0;) {
      node root = first_bytes<Tree::n>(key_->root());
      const bool linked = level == 0 || trees_->load_link(level, index_, root, part(level - 1));
      if (needs_signing || !linked) {
        keyed_tree<Tree> at = trees_->open(level, index_);
        const bool is_bottom = level + 1 == params().levels;
        status done = is_bottom ? hash_message(at, feed, search, randomizer, digest) : status::ok;
        if (done == status::ok) done = write_path(at, level, linked, root);
        if (done == status::ok)
          done = is_bottom ? sign_message(at, level, digest) : sign_child(at, level, root, to_sign);
        if (done != status::ok) return done;
      }
      needs_signing = !linked;
      to_sign = root;
    }
    for (unsigned level = 1; level < params().levels; ++level) trees_->grow_next(level, index_);
    return status::ok;
  }

  /// Whether a tree that the cache should have had was built again.
  [[nodiscard]] bool rebuilt() const { return rebuilt_; }

 private:
  [[nodiscard]] const parameters& params() const { return key_->params; }

  [[nodiscard]] byte_span part(unsigned level) const {
    const level_layout layout = linking::layout(params(), level);
    return signature_.first(layout.end).subspan(layout.begin);
  }

  [[nodiscard]] std::span<node> values(unsigned level) const {
    const std::size_t offset = linking::layout(params(), level).values;
    return as_nodes<Tree::n>(signature_.subspan(offset)).first(params().trees[level].chains());
  }

  [[nodiscard]] std::span<node> path(unsigned level) const {
    const std::size_t offset = linking::layout(params(), level).path;
    return as_nodes<Tree::n>(signature_.subspan(offset)).first(params().trees[level].height);
  }

  template <class Search>
  HBS_NOINLINE status hash_message(keyed_tree<Tree>& at, function_ref<status(message_sink)> feed,
                                   Search search, node& randomizer, node& digest) {
    linking::write_bottom(at, params(), key_->seed(), index_, signature_, randomizer);
    Tree::wipe_hash_stack();
    const auto start = [&](auto& stream, const auto& candidate) HBS_INLINE_LAMBDA {
      linking::start_message(at.tree, params(), key_->root(), index_, stream, candidate);
    };
    if (const status found = search(at.tree, randomizer, start); found != status::ok) return found;
    copy(randomizer,
         signature_.subspan(linking::layout(params(), params().levels - 1U).randomizer));

    serial_stream<typename Tree::context> message;
    start(message, randomizer);
    const status fed = feed([&](byte_view piece) { message.update(piece); });
    at.tree.inputs.hash.finish(message, digest);
    return at.tree.failed() ? status::hash_failed : fed;
  }

  HBS_NOINLINE status sign_message(keyed_tree<Tree>& at, unsigned level, const node& digest) {
    sign_digest(at.tree, *at.key, params().leaf_at(level, index_), digest, values(level));
    return at.tree.failed() ? status::hash_failed : status::ok;
  }

  /// Unless `root_known`, it also finds `root`.
  status write_path(keyed_tree<Tree>& at, unsigned level, bool root_known, node& root) {
    if (!root_known) {
      const status grown = trees_->finish_growth(level, index_, root, root_known);
      if (grown != status::ok) return grown;
    }
    if (root_known && trees_->find_path(at, level, index_, root, path(level), *memo_))
      return status::ok;
    if (at.tree.failed()) return status::hash_failed;
    rebuilt_ = forest_type::keeps_trees;
    node built;
    if (const status done = trees_->build(level, index_, built, path(level)); done != status::ok) {
      return done;
    }
    if (root_known) return equal(built, root) ? status::ok : status::fault_detected;
    root = built;
    return trees_->confirm(level, index_, root);
  }

  /// An upper one-time key may sign its child many times, and must sign the same digest each time.
  /// So the signature is kept only if it verifies against a digest derived anew from the seed.
  HBS_NOINLINE status sign_child(keyed_tree<Tree>& at, unsigned level, const node& root,
                                 const node& child_root) {
    const std::uint32_t leaf = params().leaf_at(level, index_);
    node digest;
    if (!link_digest(level, child_root, digest)) return status::hash_failed;
    sign_digest(at.tree, *at.key, leaf, digest, values(level));

    if (!link_digest(level, child_root, digest)) return status::hash_failed;
    reader in(byte_view(flatten(values(level))));
    leaf_from_signature(at.tree, leaf, digest, in);
    const verdict link = decide(at.tree, in, climb_path(at.tree, digest, leaf, path(level)), root);
    if (link != verdict::valid)
      return at.tree.failed() ? status::hash_failed : status::fault_detected;
    trees_->save_link(level + 1, index_, child_root, part(level));
    return status::ok;
  }

  HBS_NOINLINE bool link_digest(unsigned level, const node& child_root, node& digest) {
    keyed_tree<Tree> parent = trees_->open(level, index_);
    const keyed_tree<Tree> child = trees_->open(level + 1, index_);
    digest = linking::link(parent, child.tree, params(), level, index_, child_root, signature_);
    Tree::wipe_hash_stack();
    return !parent.tree.failed() && !child.tree.failed();
  }

  const key_material* key_;
  forest_type* trees_;
  Memo* memo_;
  std::uint64_t index_;
  byte_span signature_;
  bool rebuilt_ = false;
};

}  // namespace hbs::inline HBS_ISA::detail
