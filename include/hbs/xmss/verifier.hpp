// XMSS and XMSS^MT verification: RFC 8391 algorithms 13, 14 and 17. Algorithm 14 is algorithm 17
// with one layer. The number that starts a comment is that of an algorithm.
#pragma once

#include "hbs/engine/checker.hpp"
#include "hbs/engine/winternitz.hpp"
#include "hbs/xmss/codes.hpp"
#include "hbs/xmss/inputs.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Checks the lengths of sections 4.1.7, 4.1.8, 4.2.2 and 4.2.3. The key's type code is right.
template <class Reader>
HBS_INLINE parsed_signature parse_xmss(const xmss_format& format, std::size_t signature_size,
                                       byte_view key, Reader& in) {
  if (key.size() != format.key_size()) return {verdict::wrong_key_length};
  if (in.remaining() != signature_size) return {verdict::wrong_signature_length};
  return {undecided, format, key};
}

/// A signature_parser for one named set.
template <class Scheme, class Checker>
struct xmss_parser {
  using checker = Checker;

  template <class Reader>
  HBS_INLINE static parsed_signature parse(Scheme /*scheme*/, byte_view key, Reader& in) {
    constexpr std::uint32_t code = xmss_code_of(Scheme::params);
    constexpr xmss_format format(Scheme::params);
    if (key.size() < 4) return {verdict::wrong_key_length};
    if (load_be<std::uint32_t>(key.data()) != code) return {verdict::wrong_key_type};
    return parse_xmss(format, Scheme::signature_size, key, in);
  }
};

/// A signature_checker, which follows a signature through all its layers.
template <class Tree>
struct xmss_checker {
  using node = typename Tree::node;
  using stream = serial_stream<typename Tree::context>;

  HBS_INLINE xmss_checker(signature_format format, byte_view key)
      : tree(format.tree, key.subspan(4 + Tree::n)),  // SEED
        layers(format.layers),
        index_size(format.index_size) {}

  template <class Reader>
  HBS_INLINE verdict begin(const std::uint8_t* key, Reader& in, stream& message) {
    const std::uint64_t index = tree.inputs.tree_index = in.number(index_size);  // 17: idx_sig
    if (index >> (layers * tree.height) != 0) return verdict::index_out_of_range;
    node randomizer;
    in.read(randomizer);                                                  // 17: r
    tree.inputs.start_message(message, randomizer, root_in(key), index);  // 17: M'
    return undecided;
  }

  HBS_INLINE void finish(stream& message, node& digest) {
    tree.inputs.hash.finish(message, digest);
  }

  /// The bottom layer signs M', and each other layer signs the root below it.
  template <class Reader>
  HBS_INLINE verdict check(const std::uint8_t* key, node& value, Reader& in) {
    for (unsigned layer = 0; layer < layers; ++layer) {
      const std::uint32_t leaf = enter_layer(layer);  // 17: idx_leaf, idx_tree and ADRS
      leaf_from_signature(tree, leaf, value, in);     // 13: WOTS_pkFromSig and ltree
      climb_to_root(tree, value, leaf, in);           // 13: the loop over k
    }
    return decide(tree, in, value, root_in(key));  // 17: node == getRoot(PK_MT)
  }

  /// Moves the address up to the next layer. Returns its leaf, which is the index's lowest bits.
  HBS_INLINE std::uint32_t enter_layer(unsigned layer) {
    const auto leaf = static_cast<std::uint32_t>(tree.inputs.tree_index) & (tree.leaves() - 1);
    tree.inputs.move_to(layer, tree.inputs.tree_index >> tree.height);
    return leaf;
  }

  HBS_INLINE static const node& root_in(const std::uint8_t* key) {
    return node_at<Tree::n>(key + 4);
  }

  // These two are for a batch. Nothing stands between the chain values and the path.
  static bool reach_path(const std::uint8_t* /*key*/, const auto& /*in*/) { return true; }
  [[nodiscard]] bool same_tree(const xmss_checker& other) const {
    return (tree.inputs.tree_index ^ other.tree.inputs.tree_index) >> tree.height == 0;
  }

  Tree tree;
  std::uint8_t layers;
  std::uint8_t index_size;
};

}  // namespace hbs::inline HBS_ISA::detail
