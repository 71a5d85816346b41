// How the trees of an XMSS^MT key come from one seed, and what surrounds their signatures.
#pragma once

#include "hbs/base/cursor.hpp"
#include "hbs/base/secret.hpp"
#include "hbs/engine/linking.hpp"
#include "hbs/xmss/codes.hpp"
#include "hbs/xmss/inputs.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A family_linking. The seed is SK_SEED || SK_PRF || PUB_SEED. Levels count from the top, and the
/// RFC's layers from the bottom.
struct xmss_linking {
  static constexpr level_layout layout(const parameters& params, unsigned level) {
    const xmss_format format(params);
    const unsigned layer = params.levels - 1U - level;
    const std::size_t values = format.offset(layer);
    const std::size_t path = values + std::size_t{format.tree.n} * format.tree.chains();
    return {values, format.index_size, values, path,
            path + std::size_t{format.tree.n} * format.tree.height};
  }

  template <class Tree>
  static keyed_tree<Tree> derive_tree(const parameters& params, byte_view seed, unsigned level,
                                      std::uint64_t index) {
    keyed_tree<Tree> at{Tree(params.trees[level], seed.subspan(2 * Tree::n)), {}};
    at.key->set(seed);
    at.tree.inputs.move_to(params.levels - 1U - level, params.tree_at(level, index));
    return at;
  }

  /// RFC 8391 sections 4.1.7 and 4.2.2.
  static void write_public_key(const parameters& params, byte_view seed, byte_view root,
                               byte_span to) {
    writer out(to);
    out.u32(xmss_code_of(params));
    out.write(root);
    out.write(seed.subspan(2 * root.size(), root.size()));
  }

  /// RFC 8391 algorithms 12 and 16 start with idx_sig and r.
  template <class Tree>
  static void write_bottom(keyed_tree<Tree>& at, const parameters& params, byte_view seed,
                           std::uint64_t index, byte_span signature,
                           typename Tree::node& randomizer) {
    secret<typename Tree::node> sk_prf;
    copy(seed.subspan(Tree::n, Tree::n), *sk_prf);
    at.tree.inputs.randomizer(randomizer, *sk_prf, index);
    declassify(&randomizer);  // It is in the signature.
    writer(signature).number(index, xmss_format(params).index_size);
  }

  /// They go on with M'.
  template <class Tree, class Stream, class Randomizer>
  HBS_INLINE static void start_message(const Tree& tree, const parameters& /*params*/,
                                       byte_view root, std::uint64_t index, Stream& message,
                                       const Randomizer& randomizer) {
    tree.inputs.start_message(message, randomizer, node_at<Tree::n>(root.data()), index);
  }

  /// RFC 8391 algorithm 16: an upper layer signs the root below it directly.
  template <class Tree>
  static typename Tree::node link(keyed_tree<Tree>& /*at*/, const Tree& /*child*/,
                                  const parameters& /*params*/, unsigned /*level*/,
                                  std::uint64_t /*index*/, const typename Tree::node& child_root,
                                  byte_span /*signature*/) {
    return child_root;
  }
};

}  // namespace hbs::inline HBS_ISA::detail
