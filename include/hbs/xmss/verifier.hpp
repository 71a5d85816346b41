// XMSS and XMSS^MT verification (RFC 8391 algorithms 13, 14 and 17).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hbs/base/cursor.hpp"
#include "hbs/engine/batch_verifier.hpp"
#include "hbs/engine/decision.hpp"
#include "hbs/engine/winternitz.hpp"
#include "hbs/xmss/codes.hpp"
#include "hbs/xmss/inputs.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Checks a signature through all its layers; see engine/verifier.hpp.
template <class Tree>
class xmss_checker {
 public:
  using tree_type = Tree;
  using node = typename Tree::node;
  using stream = serial_stream<typename Tree::context>;

  HBS_INLINE xmss_checker(const xmss_format& format, byte_view key)
      : tree_(format.tree, key.subspan(4 + Tree::n)),
        layers_(format.layers),
        index_size_(format.index_size) {}

  template <class Reader>
  HBS_INLINE verdict begin(const std::uint8_t* key, Reader& in, stream& message) {
    const std::uint64_t index = tree_.inputs.tree_index = in.number(index_size_);
    if (index >> (layers_ * tree_.height) != 0) return verdict::index_out_of_range;
    node randomizer;
    in.read(randomizer);
    tree_.inputs.start_message(message, randomizer, node_at<Tree::n>(key + 4), index);
    return undecided;
  }

  HBS_INLINE void finish(stream& message, node& digest) {
    tree_.inputs.hash.finish(message, digest);
  }

  /// Each layer takes its leaf from the low bits of the index, and signs the root below it.
  template <class Reader>
  HBS_INLINE verdict check(const std::uint8_t* key, node& value, Reader& in) {
    auto& at = tree_.inputs;
    for (at.layer = 0; at.layer < layers_; ++at.layer) {
      const auto leaf = static_cast<std::uint32_t>(at.tree_index) & (tree_.leaves() - 1);
      at.tree_index >>= tree_.height;
      leaf_from_signature(tree_, leaf, value, in);
      climb_to_root(tree_, value, leaf, in);
    }
    return decide(tree_, in, value, node_at<Tree::n>(key + 4));
  }

  [[nodiscard]] bool same_tree(const xmss_checker& other) const {
    return (tree_.inputs.tree_index ^ other.tree_.inputs.tree_index) >> tree_.height == 0;
  }

  template <class Lanes>
  static void check_together(const std::uint8_t* key, std::span<batch_member<xmss_checker>> group) {
    Tree& tree = group[0].checker.tree_;
    for (auto& at = tree.inputs; at.layer < group[0].checker.layers_; ++at.layer) {
      for (auto& one : group) {
        std::uint64_t& index = one.checker.tree_.inputs.tree_index;
        one.leaf = static_cast<std::uint32_t>(index) & (tree.leaves() - 1);
        index >>= tree.height;
      }
      leaves_from_signatures<Lanes>(tree, group);
      climb_to_roots<Lanes>(tree, group);
    }
    for (auto& one : group) {
      *one.answer = decide(one.checker.tree_, one.in, one.value, node_at<Tree::n>(key + 4));
    }
  }

 private:
  Tree tree_;
  std::uint8_t layers_;
  std::uint8_t index_size_;
};

/// Checks the lengths for a key whose code is known to be right, and hands the checker to `then`.
template <class Tree, class Reader, class Then>
HBS_INLINE verdict open_xmss(const xmss_format& format, byte_view key, Reader& in,
                             const Then& then) {
  if (key.size() != format.key_size()) return verdict::wrong_key_length;
  if (in.remaining() != format.offset(format.layers)) return verdict::wrong_signature_length;
  return then(std::type_identity<xmss_checker<Tree>>{}, format, key);
}

}  // namespace hbs::inline HBS_ISA::detail
