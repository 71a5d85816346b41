// How the trees of an HSS key come from one seed, and what surrounds their one-time signatures.
#pragma once

#include "hbs/base/cursor.hpp"
#include "hbs/base/secret.hpp"
#include "hbs/engine/linking.hpp"
#include "hbs/lms/codes.hpp"
#include "hbs/lms/inputs.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A family_linking. The seed is SEED || I. RFC 8554 fixes only the chain secrets; the randomizer
/// and the children follow its test case 2, as other tools do.
struct lms_linking {
  static constexpr std::uint32_t randomizer_use = 0xFFFD;
  static constexpr std::uint32_t child_seed_use = 0xFFFE;
  static constexpr std::uint32_t child_id_use = 0xFFFF;

  static constexpr level_layout layout(const parameters& params, unsigned level) {
    const tree_shape tree = params.trees[level];
    const std::size_t begin = hss_offset(params, level);
    const std::size_t values = begin + 8 + tree.n;
    return {begin, begin + 8, values, values + std::size_t{tree.n} * tree.chains() + 4,
            hss_offset(params, level + 1)};
  }

  template <class Tree>
  static keyed_tree<Tree> derive_tree(const parameters& params, byte_view seed, unsigned level,
                                      std::uint64_t index) {
    keyed_tree<Tree> at{Tree(params.trees[level], seed.subspan(Tree::n)), {}};
    copy(seed.first(Tree::n), *at.key);
    for (unsigned parent = 0; parent < level; ++parent) {
      const std::uint32_t q = params.leaf_at(parent, index);
      typename Tree::node id;
      at.tree.inputs.derive(id, *at.key, q, child_id_use);
      at.tree.inputs.derive(*at.key, *at.key, q, child_seed_use);
      declassify(id.data(), lms_id_size);  // It is in the child's public key.
      at.tree.inputs.set_id(id);
    }
    return at;
  }

  /// RFC 8554 sections 5.3 and 6.1.
  static void write_public_key(const parameters& params, byte_view seed, byte_view root,
                               byte_span to) {
    writer out(to);
    if (params.scheme == family::hss) out.u32(params.levels);
    write_key(out, params, 0, seed.subspan(root.size(), lms_id_size), root);
  }

  /// RFC 8554 section 6.2: the signature starts with Nspk, and ends with the bottom level's.
  template <class Tree>
  static void write_bottom(keyed_tree<Tree>& at, const parameters& params, byte_view /*seed*/,
                           std::uint64_t index, byte_span signature,
                           typename Tree::node& randomizer) {
    if (params.scheme == family::hss) writer(signature).u32(params.levels - 1U);
    write_level(at, params, params.levels - 1U, index, signature, randomizer);
  }

  /// RFC 8554 algorithm 3 step 5 starts with Q.
  template <class Tree, class Stream, class Randomizer>
  HBS_INLINE static void start_message(const Tree& tree, const parameters& params,
                                       byte_view /*root*/, std::uint64_t index, Stream& message,
                                       const Randomizer& randomizer) {
    tree.inputs.start_message(message, params.leaf_at(params.levels - 1U, index), randomizer);
  }

  /// RFC 8554 section 6.2: an upper level signs its child's public key, which follows it.
  template <class Tree>
  static typename Tree::node link(keyed_tree<Tree>& at, const Tree& child, const parameters& params,
                                  unsigned level, std::uint64_t index,
                                  const typename Tree::node& child_root, byte_span signature) {
    const byte_span child_key =
        signature.first(hss_offset(params, level + 1)).last(lms_key_size(Tree::n));
    writer out(child_key);
    write_key(out, params, level + 1, child.inputs.id(), child_root);
    typename Tree::node value;
    write_level(at, params, level, index, signature, value);
    serial_stream<typename Tree::context> message;
    at.tree.inputs.start_message(message, params.leaf_at(level, index), value);
    message.update(child_key);
    at.tree.inputs.hash.finish(message, value);
    return value;
  }

 private:
  static void write_key(writer& out, const parameters& params, unsigned level, byte_view id,
                        byte_view root) {
    const lms_codes codes = lms_codes_of(params.trees[level], params.variant);
    out.u32(codes.lms);
    out.u32(codes.ots);
    out.write(id);
    out.write(root);
  }

  /// The fields of an LMS signature around its chain values: RFC 8554 sections 4.5 and 5.4.
  template <class Tree>
  static void write_level(keyed_tree<Tree>& at, const parameters& params, unsigned level,
                          std::uint64_t index, byte_span signature,
                          typename Tree::node& randomizer) {
    const lms_codes codes = lms_codes_of(params.trees[level], params.variant);
    const std::uint32_t q = params.leaf_at(level, index);
    at.tree.inputs.derive(randomizer, *at.key, q, randomizer_use);  // Algorithm 3 step 4
    declassify(&randomizer);                                        // It is in the signature.
    writer out(signature.subspan(hss_offset(params, level)));
    out.u32(q);
    out.u32(codes.ots);
    out.write(randomizer);
    out.take(Tree::n * at.tree.chains);
    out.u32(codes.lms);
  }
};

}  // namespace hbs::inline HBS_ISA::detail
