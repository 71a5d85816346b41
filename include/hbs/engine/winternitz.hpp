// The Winternitz engine: one-time keys, their signatures, and the leaves that they become.
#pragma once

#include "hbs/base/secret.hpp"
#include "hbs/engine/digits.hpp"
#include "hbs/engine/lanes.hpp"
#include "hbs/engine/merkle.hpp"
#include "hbs/engine/wiping.hpp"

namespace hbs::inline HBS_ISA::detail {

/// What a compression policy may do for one leaf, or for one in each lane.
template <class Tree, lane_set Lanes>
class leaf_hasher {
  using tweak = typename Tree::tweak;
  using number = typename Lanes::number;

 public:
  using node = typename Lanes::template node<Tree::n>;
  using stream = typename hasher<typename Tree::context>::template stream<node>;
  using compressor = typename Tree::compression::template compressor<leaf_hasher>;
  static constexpr unsigned max_chains = Tree::max_chains;

  leaf_hasher(Tree& tree, number leaf) : tree_(&tree), leaf_(leaf) {}

  void start(stream& ends) { tweak::template start<node>(tree_->inputs, ends_address(), ends); }

  HBS_INLINE void append(stream& ends, std::uint32_t first, std::span<node> run) {
    if constexpr (Tree::chain_batch > 1 && Lanes::width == 1 &&
                  std::is_same_v<tweak, prefix_tweak>) {
      ends.update(flatten(run));
    } else {
      for (const node& end : run) tweak::append(tree_->inputs, ends_address(), ends, first++, end);
    }
  }

  void finish(stream& ends, node& out) { tree_->inputs.hash.finish(ends, out); }

  HBS_INLINE void fold(std::span<node> stack, std::span<node> run, std::uint32_t first, bool last) {
    detail::fold(*tree_, stack, run, first, last, [&]<class Index>(unsigned below, Index index) {
      using either = std::common_type_t<number, Index>;
      return tree_->inputs.l_tree_address(either(leaf_), either(below), either(index));
    });
  }

 private:
  [[nodiscard]] auto ends_address() const { return tree_->inputs.ends_address(leaf_); }

  Tree* tree_;
  number leaf_;
};

struct chain_starts {
  template <class Put>
  HBS_INLINE static void for_each(unsigned /*first*/, unsigned count, const Put& put) {
    for (unsigned i = 0; i < count; ++i) put(i, 0);
  }
};

/// Makes a leaf from values on its chains. `start(first, values)` supplies consecutive values, and
/// `positions.for_each`, as in digit_string, says where on its chain each stands.
template <class Tree, class Start, class Positions>
HBS_INLINE void finish_chains(Tree& tree, std::uint32_t leaf, typename Tree::node& out,
                              const Start& start, const Positions& positions) {
  using leaf_type = leaf_hasher<Tree, one_lane>;
  leaf_type hasher(tree, leaf);
  typename leaf_type::compressor compressor(hasher);
  std::array<typename Tree::node, Tree::chain_batch> values;
  std::array<chain_stretch, Tree::chain_batch> jobs;
  for (unsigned first = 0; first < tree.chains; first += Tree::chain_batch) {
    const unsigned count =
        Tree::chain_batch == 1 ? 1 : lesser(Tree::chain_batch, tree.chains - first);
    const auto run = std::span(values).first(count);
    start(first, run);
    const auto top = static_cast<std::uint16_t>(tree.chain_end());
    positions.for_each(
        first, count, [&](unsigned i, std::uint16_t at) HBS_INLINE_LAMBDA { jobs[i] = {at, top}; });
    if constexpr (Tree::chain_batch == 1 && !Tree::has_batch_hook) {
      tree.walk(leaf, first, jobs[0].from, jobs[0].to, values[0]);  // Less code than the loop.
    } else {
      walk_chains(tree, leaf, first, std::span(jobs).first(count), run);
    }
    compressor.absorb(hasher, run, first, first + count == tree.chains);
  }
  out = values[0];
}

/// Replaces `digest` by the compressed public key that a one-time signature on it leads to. `in` is
/// at the signature's chain values. RFC 8554 algorithm 4b step 3; RFC 8391 algorithms 6 and 8.
template <class Tree, class Reader>
HBS_NOINLINE void key_from_signature(Tree& tree, std::uint32_t leaf, typename Tree::node& digest,
                                     Reader& in) {
  HBS_ASSERT(leaf < tree.leaves());
  const digit_string digits(tree, digest);
  finish_chains(
      tree, leaf, digest, [&](unsigned /*first*/, auto run) { in.read(flatten(run)); }, digits);
}

/// Replaces `digest` by the leaf that a one-time signature on it leads to. For LMS that takes one
/// more hash, which starts RFC 8554 algorithm 6a step 4.
template <class Tree, class Reader>
HBS_INLINE void leaf_from_signature(Tree& tree, std::uint32_t leaf, typename Tree::node& digest,
                                    Reader& in) {
  key_from_signature(tree, leaf, digest, in);
  tree.inputs.finish_leaf(digest, tree.height, leaf);
}

/// Makes one leaf in each lane. So no chain waits for another, and nothing is transposed.
template <class Lanes, class Tree>
HBS_NOINLINE void leaves_on_lanes(Tree& tree, const typename Tree::secret_key& key,
                                  std::uint32_t first, std::span<typename Tree::node> out) {
  using leaf_type = leaf_hasher<Tree, Lanes>;
  const per_lane leaf(lane_positions, first);
  leaf_type hasher(tree, leaf);
  typename leaf_type::compressor compressor(hasher);
  std::array<typename leaf_type::node, Lanes::crews> values;
  for (std::uint32_t chain = 0; chain < tree.chains; chain += Lanes::crews) {
    const auto count = lesser<std::uint32_t>(Lanes::crews, tree.chains - chain);
    for (std::uint32_t i = 0; i < count; ++i)
      tree.inputs.derive(values[i], key, leaf, per_lane(chain + i));
    for (std::uint32_t step = 0; step < tree.chain_end(); ++step) {
      for (std::uint32_t i = 0; i < count; ++i)
        tree.step(leaf, per_lane(chain + i), per_lane(step), values[i]);
    }
    for (std::uint32_t i = 0; i < count; ++i)
      compressor.absorb(hasher, {&values[i], 1}, chain + i, chain + i + 1 == tree.chains);
  }
  auto& value = values[(tree.chains - 1U) % Lanes::crews];
  tree.inputs.finish_leaf(value, tree.height, leaf);
  for (std::size_t lane = 0; lane < out.size(); ++lane) value.get(lane, out[lane]);
}

/// Consecutive leaves, from the secret key. RFC 8554 algorithm 1; RFC 8391 algorithms 4 and 8.
template <class Tree>
void make_leaves(Tree& tree, const typename Tree::secret_key& key, std::uint32_t first,
                 std::span<typename Tree::node> out) {
  HBS_ASSERT(first + out.size() <= tree.leaves());
  while (!out.empty()) {
    std::size_t made = 0;
    Tree::on_lanes(out.size(), [&]<class Lanes>(Lanes) {
      // With fewer leaves than lanes, the chains of one leaf fill the lanes better.
      if (out.size() < Lanes::width) return;
      made = Lanes::width;
      leaves_on_lanes<Lanes>(tree, key, first, out.first(made));
    });
    if (made == 0) {
      made = 1;
      finish_chains(
          tree, first, out[0],
          [&, leaf = first](unsigned chain, auto run) {
            derive_chains(tree, key, leaf, chain, run);
          },
          chain_starts{});
      tree.inputs.finish_leaf(out[0], tree.height, first);
    }
    declassify(out.data(), made);  // A leaf is a one-time public key, which a signature reveals.
    first += static_cast<std::uint32_t>(made);
    out = out.subspan(made);
  }
  wipe_chain_stack<Tree, 24>();
}

/// The one-time signature on `digest`. RFC 8554 algorithm 3 step 5; RFC 8391 algorithm 5.
/// The chains are walked in a separate buffer, so that `out` never holds a secret earlier value.
template <class Tree>
void sign_digest(Tree& tree, const typename Tree::secret_key& key, std::uint32_t leaf,
                 const typename Tree::node& digest, std::span<typename Tree::node> out) {
  HBS_ASSERT(leaf < tree.leaves() && out.size() == tree.chains);
  const digit_string digits(tree, digest);
  std::array<typename Tree::node, Tree::chain_batch> values;
  std::array<chain_stretch, Tree::chain_batch> jobs;
  for (unsigned first = 0; first < tree.chains; first += Tree::chain_batch) {
    const unsigned count = lesser(Tree::chain_batch, tree.chains - first);
    const auto run = std::span(values).first(count);
    constexpr bool in_lane = Tree::uses_lanes && Tree::inputs_type::derives_by_a_step;
    if constexpr (in_lane) {
      for (auto& value : run) value = key;
    } else {
      derive_chains(tree, key, leaf, first, run);
    }
    digits.for_each(first, count, [&](unsigned i, std::uint16_t digit) HBS_INLINE_LAMBDA {
      jobs[i] = in_lane ? chain_stretch{0xFF, static_cast<std::uint16_t>(0x100 + digit)}
                        : chain_stretch{0, digit};
    });
    walk_chains(tree, leaf, first, std::span(jobs).first(count), run);
    declassify(run.data(), run.size());  // These are the signature.
    copy(flatten(run), flatten(out.subspan(first)));
    wipe(run.data(), run.size_bytes());
  }
  wipe_chain_stack<Tree, std::is_same_v<typename Tree::tweak, bitmask_tweak> ? 4 : 1>();
}

}  // namespace hbs::inline HBS_ISA::detail
