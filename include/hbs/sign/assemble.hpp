// Makes the signature for one index, from the bottom level up: RFC 8554 sections 5.4.1 and 6.2,
// and RFC 8391 algorithms 11, 12 and 16.
#pragma once

#include "hbs/engine/checker.hpp"
#include "hbs/key/growing_trees.hpp"
#include "hbs/sign/last_verified_path.hpp"

namespace hbs::shared_detail {

/// Replaces the randomizer that was derived for an index by a better one; see sign/search.hpp.
using search_callback = function_ref<status(std::uint64_t index, byte_span randomizer)>;

/// One signature to make. Its index is already spent, unless the message is only to be hashed.
struct signing_job {
  std::uint64_t index;
  const keyed_cache* cache;
  byte_span signature;
  function_ref<status(function_ref<void(byte_view)> sink)> feed;
  const search_callback* search;  ///< It may be null.
  last_verified_path* last_path;  ///< It may be null.
  std::uint8_t* hashed;           ///< Gets the randomizer and then the digest, for the self-check.
  const std::uint8_t* ahead;  ///< Null, or those two made earlier. Used if the randomizer matches.
  bool rebuilt = false;       ///< A tree that the cache should have had was built again.
};

}  // namespace hbs::shared_detail

namespace hbs::inline HBS_ISA::detail {

/// To save a microcontroller's flash, no 32-bit build can take a digest that was made in advance.
inline constexpr bool may_hash_ahead = sizeof(void*) == 8;

template <class Tree, class Traversal, unsigned MaxHeight, class Reader>
class assembler {
  using node = typename Tree::node;
  using linking = linking_of<Tree>;
  using growing = growing_tree<Tree, Traversal, MaxHeight>;

 public:
  explicit assembler(signing_job& job) : job_(&job) {}

  /// An upper level is skipped if the cache still has its signature on the tree below.
  HBS_INLINE status sign() {
    node to_sign{};
    bool needs_signing = true;
    for (unsigned level = params().levels; level-- > 0;) {
      node root = first_bytes<Tree::n>(key().root());
      const bool linked = level == 0 || load_link(level, root);
      if (needs_signing || !linked) {
        keyed_tree<Tree> at = trees().tree_at(level, job_->index);
        const bool is_bottom = level + 1 == params().levels;
        status done = is_bottom ? hash_message(at) : status::ok;
        if (done == status::ok) done = write_path(at, level, linked, root);
        if (done == status::ok)
          done = is_bottom ? sign_message(at, level) : sign_child(at, level, root, to_sign);
        if (done != status::ok) return done;
      }
      needs_signing = !linked;
      to_sign = root;
    }
    for (unsigned level = 1; level < params().levels; ++level)
      growing::grow_next(trees(), level, job_->index);
    return status::ok;
  }

  /// Only the randomizer and the digest. It does not touch the cache.
  HBS_INLINE status hash_alone() {
    keyed_tree<Tree> at = trees().tree_at(params().levels - 1U, job_->index);
    return hash_message(at);
  }

 private:
  [[nodiscard]] cached_trees<Tree, Traversal, MaxHeight> trees() const { return {job_->cache}; }
  [[nodiscard]] const key_material& key() const { return *job_->cache->key; }
  [[nodiscard]] const parameters& params() const { return key().params; }
  [[nodiscard]] std::span<node> hashed() const {
    return as_nodes<Tree::n>({job_->hashed, 2 * Tree::n});
  }

  [[nodiscard]] byte_span part(unsigned level) const {
    const level_layout layout = linking::layout(params(), level);
    return job_->signature.first(layout.end).subspan(layout.begin);
  }

  [[nodiscard]] std::span<node> values(unsigned level) const {
    const std::size_t offset = linking::layout(params(), level).values;
    return as_nodes<Tree::n>(job_->signature.subspan(offset)).first(params().trees[level].chains());
  }

  [[nodiscard]] std::span<node> path(unsigned level) const {
    const std::size_t offset = linking::layout(params(), level).path;
    return as_nodes<Tree::n>(job_->signature.subspan(offset)).first(params().trees[level].height);
  }

  /// The record of a lower tree's root, and of the part of the signature that signs that root.
  [[nodiscard]] cache_record<Tree, Traversal> link_to(unsigned level) const {
    return {job_->cache, record_kind::link, level, job_->index};
  }

  HBS_NOINLINE bool load_link(unsigned level, node& root) const {
    return trees().keeps_trees && link_to(level).load(root, part(level - 1));
  }

  /// RFC 8554 algorithm 3 step 4, and Q of step 5; r and M' of RFC 8391 algorithms 12 and 16.
  HBS_NOINLINE status hash_message(keyed_tree<Tree>& at) {
    node& randomizer = hashed()[0];
    linking::write_bottom(at, params(), key().seed(), job_->index, job_->signature, randomizer);
    wipe_hash_stack<Tree>();
    if (at.tree.failed()) return status::hash_failed;
    if (job_->search != nullptr) {
      if (const status found = (*job_->search)(job_->index, randomizer); found != status::ok)
        return found;
    }
    copy(randomizer,
         job_->signature.subspan(linking::layout(params(), params().levels - 1U).randomizer));
    // Only this key and this index give this randomizer.
    if (may_hash_ahead && job_->ahead != nullptr && equal(randomizer, {job_->ahead, Tree::n})) {
      hashed()[1] = node_at<Tree::n>(job_->ahead + Tree::n);
      return status::ok;
    }

    serial_stream<typename Tree::context> message;
    linking::start_message(at.tree, params(), key().root(), job_->index, message, randomizer);
    const status fed = job_->feed([&](byte_view piece) { message.update(piece); });
    at.tree.inputs.hash.finish(message, hashed()[1]);
    return at.tree.failed() ? status::hash_failed : fed;
  }

  /// RFC 8554 algorithm 3 step 5; WOTS_sign in RFC 8391 algorithm 11.
  HBS_NOINLINE status sign_message(keyed_tree<Tree>& at, unsigned level) {
    sign_digest(at.tree, *at.key, params().leaf_at(level, job_->index), hashed()[1], values(level));
    return at.tree.failed() ? status::hash_failed : status::ok;
  }

  /// Whether the traversal has a path that leads to `root`.
  bool find_path(keyed_tree<Tree>& at, unsigned level, const node& root) {
    node value;
    return trees().state_of(level, job_->index).find(at, value, path(level)) &&
           leads_to_root(at.tree, root, params().leaf_at(level, job_->index), value, path(level),
                         level + 1 == params().levels ? job_->last_path : nullptr);
  }

  /// The path of RFC 8554 section 5.4.1; buildAuth in RFC 8391 algorithm 11. It comes from the
  /// cache, or else from building the tree. Unless `root_known`, this also finds `root`.
  status write_path(keyed_tree<Tree>& at, unsigned level, bool root_known, node& root) {
    if (!root_known) {
      const status grown = growing::finish(trees(), level, job_->index, root, root_known);
      if (grown != status::ok) return grown;
    }
    if (root_known && find_path(at, level, root)) return status::ok;
    if (at.tree.failed()) return status::hash_failed;
    job_->rebuilt = trees().keeps_trees;
    node built;
    if (const status done = trees().build(level, job_->index, built, path(level));
        done != status::ok)
      return done;
    if (root_known) return equal(built, root) ? status::ok : status::fault_detected;
    root = built;
    return trees().confirm(level, job_->index, root);
  }

  /// Signs the tree below: RFC 8554 section 6.2, and the loop of RFC 8391 algorithm 16.
  ///
  /// An upper one-time key may sign its child many times, and must sign the same digest each time.
  /// So the signature is kept only if it verifies against a digest derived anew from the seed.
  HBS_NOINLINE status sign_child(keyed_tree<Tree>& at, unsigned level, const node& root,
                                 const node& child_root) {
    const std::uint32_t leaf = params().leaf_at(level, job_->index);
    node digest;
    if (!link_digest(level, child_root, digest)) return status::hash_failed;
    sign_digest(at.tree, *at.key, leaf, digest, values(level));

    if (!link_digest(level, child_root, digest)) return status::hash_failed;
    Reader in(memory_source{flatten(values(level))});
    leaf_from_signature(at.tree, leaf, digest, in);
    const verdict link = decide(at.tree, in, climb_path(at.tree, digest, leaf, path(level)), root);
    if (link != verdict::valid)
      return at.tree.failed() ? status::hash_failed : status::fault_detected;
    link_to(level + 1).save(child_root, part(level));
    return status::ok;
  }

  HBS_NOINLINE bool link_digest(unsigned level, const node& child_root, node& digest) {
    keyed_tree<Tree> parent = trees().tree_at(level, job_->index);
    const keyed_tree<Tree> child = trees().tree_at(level + 1, job_->index);
    digest = linking::link(parent, child.tree, params(), level, job_->index, child_root,
                           job_->signature);
    wipe_hash_stack<Tree>();
    return !parent.tree.failed() && !child.tree.failed();
  }

  signing_job* job_;
};

/// The operation that makes a signature. `Reader` is the verifier's, so that the two share code.
template <class Traversal, unsigned MaxHeight, class Reader>
struct assemble {
  static constexpr bool is_compiled = std::same_as<Traversal, cached<>>;

  template <class Tree>
  HBS_INLINE static status run(signing_job& job) {
    return assembler<Tree, Traversal, MaxHeight, Reader>(job).sign();
  }
};

/// The operation that hashes a message for an index which has not been spent. Nothing is signed.
template <unsigned MaxHeight, class Reader>
struct hash_alone {
  static constexpr bool is_compiled = true;

  template <class Tree>
  static status run(signing_job* job) {
    return assembler<Tree, cached<>, MaxHeight, Reader>(*job).hash_alone();
  }
};

/// The operation that lets the top tree's traversal make its leaves ahead of a signature. The stack
/// is shallower then.
template <class Traversal, unsigned MaxHeight>
struct seek_top {
  static constexpr bool is_compiled = false;
  template <class Tree>
  static constexpr bool applies = requires(typename Traversal::template state<Tree> state,
                                           keyed_tree<Tree> at) { state.seek(at); };

  template <class Tree>
  HBS_NOINLINE static status run(const keyed_cache& cache, std::uint64_t index) {
    const cached_trees<Tree, Traversal, MaxHeight> trees{&cache};
    keyed_tree<Tree> at = trees.tree_at(0, index);
    trees.state_of(0, index).seek(at);
    return at.tree.failed() ? status::hash_failed : status::ok;
  }
};

}  // namespace hbs::inline HBS_ISA::detail
