// The trees of one key, in untrusted storage: their paths, their roots, and the links between them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hbs/base/cursor.hpp"
#include "hbs/sign/private_key.hpp"
#include "hbs/sign/tree_cache.hpp"
#include "hbs/traversal/build.hpp"

namespace hbs::inline HBS_ISA::detail {

// A path is believed when it leads to a root that is believed. The top root is part of the key. A
// lower root is believed when it has just been computed, or when it comes with a tag that takes
// the seed to make. Everything is copied out of the storage before it is checked.
template <class Tree, class Traversal, unsigned MaxHeight>
class forest {
  using node = typename Tree::node;
  using linking = typename Tree::inputs_type::linking;
  using traversal_state = typename Traversal::template state<Tree>;

 public:
  static constexpr bool keeps_trees = Traversal::size(Tree::n, MaxHeight) != 0;

  /// With `twice`, a lower root is believed only when two computations from the seed agree.
  forest(const key_material& key, byte_span storage, bool twice, const build_options& options)
      : key_(&key), storage_(storage), options_(&options), twice_(twice) {}

  [[nodiscard]] keyed_tree<Tree> open(unsigned level, std::uint64_t index) const {
    keyed_tree<Tree> at = linking::template open<Tree>(params(), key_->seed(), level, index);
    Tree::wipe_hash_stack();
    return at;
  }

  /// Builds the tree that `index` uses, ready for that index. Writes its path unless that is empty.
  template <class Checkpoint = no_checkpoint>
  HBS_NOINLINE status build(unsigned level, std::uint64_t index, node& root, std::span<node> path,
                            Checkpoint checkpoint = {}) {
    keyed_tree<Tree> at = open(level, index);
    const std::uint32_t leaf = params().leaf_at(level, index);
    traversal_state state = state_of(level, index);
    state.begin();
    const auto observe = [&](unsigned height, std::uint32_t i, const node& value) {
      state.keep(height, i, value);
      if (!path.empty() && i == (leaf >> height ^ 1U)) path[height] = value;
    };
    return build_tree<MaxHeight>(at, root, observe, *options_, checkpoint);
  }

  /// Computes a lower root a second time, starting again from the key's seed.
  HBS_NOINLINE status confirm(unsigned level, std::uint64_t index, const node& root) {
    if (!twice_) return status::ok;
    keyed_tree<Tree> at = open(level, index);
    node again;
    const status built = build_tree<MaxHeight>(at, again, {}, *options_);
    return built == status::ok && !equal(again, root) ? status::fault_detected : built;
  }

  /// Lets the top tree's traversal make its leaves now, before the signer's frames are under them.
  HBS_NOINLINE status seek_top(std::uint64_t index) {
    if constexpr (requires(traversal_state state, keyed_tree<Tree> at) { state.seek(at); }) {
      keyed_tree<Tree> at = open(0, index);
      state_of(0, index).seek(at);
      if (at.tree.failed()) return status::hash_failed;
    }
    return status::ok;
  }

  /// Whether the traversal has a path for `index` that leads to `root`.
  template <class Memo>
  bool find_path(keyed_tree<Tree>& at, unsigned level, std::uint64_t index, const node& root,
                 std::span<node> path, Memo& memo) {
    const std::uint32_t leaf = params().leaf_at(level, index);
    const bool is_bottom = level + 1 == params().levels;
    node value;
    if (!state_of(level, index).find(at, value, path)) return false;
    const bool leads = (is_bottom && memo.vouches_for(at.tree, root, leaf, value, path)) ||
                       equal(climb_path(at.tree, value, leaf, path), root);
    if (leads && is_bottom) memo.keep(root, leaf, value, path);
    return leads;
  }

  /// Fetches a lower tree's root, and the part of the signature in which its parent signs it.
  HBS_NOINLINE bool load_link(unsigned level, std::uint64_t index, node& root, byte_span link) {
    if (!keeps_trees) return false;
    reader in(byte_view(region(level).take(sizes(level).link)));
    node found;
    in.read(found);
    in.read(root);
    in.read(link);
    return has_tag(found, link_kind, level, index, root, link);
  }

  HBS_NOINLINE void save_link(unsigned level, std::uint64_t index, const node& root,
                              byte_view link) {
    node made;
    if (!keeps_trees || !tag(made, link_kind, level, index, root, link)) return;
    writer out = region(level);
    out.write(made);
    out.write(root);
    out.write(link);
  }

  /// Drops every tagged record, after a fault that one of them may have kept.
  void forget() {
    for (unsigned level = 1; keeps_trees && level < params().levels; ++level) {
      wipe(region(level).take(Tree::n).data(), Tree::n);
      wipe(growth_record(level).data(), Tree::n);
    }
  }

  /// Builds a lower tree now, for the signature that will first need it.
  HBS_NOINLINE status prepare(unsigned level, std::uint64_t index) {
    growth whole{params().trees[level].leaves(), {}};
    node& root = fold(whole, level, 0).back();
    if (const status built = build(level, index, root, {}); built != status::ok) return built;
    if (const status same = confirm(level, index, root); same != status::ok) return same;
    fold(whole, level, 1).back() = root;
    save(whole, level, index);
    return status::ok;
  }

  /// Does this signature's share of the level's next tree, so that it is whole when it is needed:
  /// one leaf, or more if it has fallen behind.
  HBS_NOINLINE void grow_next(unsigned level, std::uint64_t index) {
    const unsigned span_height = params().height_from(level);
    if (!keeps_trees || span_height >= 64) return;
    const std::uint64_t next = (params().tree_at(level, index) + 1) << span_height;
    const std::uint32_t leaves = params().trees[level].leaves();
    if (next == 0 || next >= params().capacity() || next - index > leaves) return;
    const auto signatures_left = static_cast<std::uint32_t>(next - index);
    growth progress = load(level, next);
    if (leaves - progress.done < signatures_left) return;
    const std::uint32_t share = (leaves - progress.done + signatures_left - 1) / signatures_left;
    if (advance(progress, level, next, progress.done + share)) save(progress, level, next);
  }

  /// Completes a tree that `grow_next` or `prepare` began, if one did, and says so in `found`.
  HBS_NOINLINE status finish_growth(unsigned level, std::uint64_t index, node& root, bool& found) {
    growth progress = load(level, index);
    found = progress.done != 0;
    if (!found) return status::ok;
    if (!advance(progress, level, index, params().trees[level].leaves()))
      return status::hash_failed;
    root = fold(progress, level, 0).back();
    return !twice_ || equal(fold(progress, level, 1).back(), root) ? status::ok
                                                                   : status::fault_detected;
  }

 private:
  static constexpr std::uint32_t link_kind = 1;
  static constexpr std::uint32_t single_growth_kind = 2;
  static constexpr std::uint32_t double_growth_kind = 3;

  /// A tree under way: two separate folds of its first `done` leaves, each a stack and a root.
  struct growth {
    std::uint32_t done;
    std::array<node, 2 * (MaxHeight + 1)> nodes;
  };

  [[nodiscard]] const parameters& params() const { return key_->params; }
  [[nodiscard]] level_sizes<Traversal> sizes(unsigned level) const { return {params(), level}; }

  writer region(unsigned level) {
    writer out(storage_);
    for (unsigned above = 0; above < level; ++above) out.take(sizes(above).total());
    return out;
  }

  byte_span growth_record(unsigned level) {
    return region(level).take(sizes(level).link + sizes(level).growth).last(sizes(level).growth);
  }

  traversal_state state_of(unsigned level, std::uint64_t index) {
    const level_sizes<Traversal> size = sizes(level);
    writer out = region(level);
    out.take(size.link + size.growth + (params().tree_at(level, index) % 2 != 0 ? size.tree : 0));
    return {out.take(size.tree), params().trees[level].height, params().leaf_at(level, index)};
  }

  std::span<node> fold(growth& progress, unsigned level, std::size_t which) const {
    const std::size_t size = params().trees[level].height + 1U;
    return std::span(progress.nodes).subspan(which * size, size);
  }

  byte_span both_folds(growth& progress, unsigned level) const {
    return flatten(std::span(progress.nodes).first(2 * fold(progress, level, 0).size()));
  }

  /// False if the hash engine failed.
  bool advance(growth& progress, unsigned level, std::uint64_t index, std::uint32_t to) {
    if (progress.done >= to) return true;
    const unsigned span_height = params().height_from(level);
    traversal_state state =
        state_of(level, span_height < 64 ? index >> span_height << span_height : 0);
    if (progress.done == 0) state.begin();
    for (std::size_t which = 0; which < (twice_ ? 2U : 1U); ++which) {
      keyed_tree<Tree> at = open(level, index);
      const std::span<node> nodes = fold(progress, level, which);
      nodes.back() = grow(at, nodes.first(at.tree.height), progress.done, to,
                          [&](unsigned height, std::uint32_t i, const node& value) {
                            if (which == 0) state.keep(height, i, value);
                          });
      if (at.tree.failed()) return false;
    }
    progress.done = to;
    return true;
  }

  /// What is stored for this tree, or a fresh start.
  growth load(unsigned level, std::uint64_t index) {
    growth progress{};
    if (!keeps_trees) return progress;
    reader in(byte_view(growth_record(level)));
    node found;
    bytes<4> done;
    in.read(found);
    in.read(done);
    in.read(both_folds(progress, level));
    progress.done = load_be<std::uint32_t>(done.data());
    if (!has_tag(found, growth_kind(), level, index, done, both_folds(progress, level)))
      progress = {};
    return progress;
  }

  void save(growth& progress, unsigned level, std::uint64_t index) {
    bytes<4> done;
    store_be(done.data(), progress.done);
    node made;
    if (!tag(made, growth_kind(), level, index, done, both_folds(progress, level))) return;
    writer out(growth_record(level));
    out.write(made);
    out.write(done);
    out.write(both_folds(progress, level));
  }

  [[nodiscard]] std::uint32_t growth_kind() const {
    return twice_ ? double_growth_kind : single_growth_kind;
  }

  /// A secret-prefix MAC. The kind and level fix the length, so it cannot be extended, and no
  /// other input that holds the seed starts with this label.
  bool tag(node& out, std::uint32_t kind, std::uint32_t level, std::uint64_t index, byte_view head,
           byte_view body) const {
    serial_stream<typename Tree::context> mac;
    mac.absorb(bytes<8>{'h', 'b', 's', ' ', 't', 'r', 'e', 'e'},
               join(be<4>(kind), be<4>(level), be<8>(params().tree_at(level, index))));
    mac.update(key_->seed());
    mac.update(head);
    mac.update(body);
    return mac.finish(out);
  }

  [[nodiscard]] bool has_tag(const node& found, std::uint32_t kind, unsigned level,
                             std::uint64_t index, byte_view head, byte_view body) const {
    node expected;
    return tag(expected, kind, level, index, head, body) && tags_agree(expected, found);
  }

  const key_material* key_;
  byte_span storage_;
  const build_options* options_;
  bool twice_;
};

}  // namespace hbs::inline HBS_ISA::detail
