// Hashes within one tree of a key. It joins a family's hash inputs to a tweak policy.
#pragma once

#include "hbs/base/secret.hpp"
#include "hbs/engine/parameters.hpp"
#include "hbs/hash/hasher.hpp"
#include "hbs/policy/tweak.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The most chains that wait for lanes at once.
inline constexpr unsigned max_jobs = 512;

/// How many of a key's `chains` a batch hook gets at once. The L-tree folds a batch as a whole
/// subtree, so a batch that is not the whole key has a power of two.
template <class Context>
constexpr unsigned hook_batch(unsigned chains) {
  unsigned most = 32;
  if constexpr (requires { Context::chains_at_once; }) {
    static_assert(Context::chains_at_once >= 1, "hbs: chains_at_once must be at least 1");
    most = lesser<unsigned>(Context::chains_at_once, max_jobs);
  }
  return chains <= most ? chains : bit_floor(most);
}

/// A tree's shape as data.
struct variable_shape {
  HBS_INLINE explicit variable_shape(tree_shape of)
      : height(of.height),
        digit_bits(of.digit_bits),
        chains(static_cast<std::uint16_t>(of.chains())) {}

  std::uint8_t height;
  std::uint8_t digit_bits;
  std::uint16_t chains;
};

/// The same as constants, which makes smaller code, but for one set only.
template <tree_shape Shape>
struct fixed_shape {
  HBS_INLINE explicit fixed_shape(tree_shape /*same*/) {}

  static constexpr std::uint8_t height = Shape.height;
  static constexpr std::uint8_t digit_bits = Shape.digit_bits;
  static constexpr auto chains = static_cast<std::uint16_t>(Shape.chains());
};

/// A hash suite and a shape. The engine is instantiated once for each of these. No one-time key of
/// the suite has digits narrower than `MinDigitBits`.
template <class Inputs, class Tweak, class Compression, class Digits, unsigned MinDigitBits,
          class Shape = variable_shape>
class tree_hasher : public Shape {
 public:
  using Shape::digit_bits;
  using Shape::height;
  using inputs_type = Inputs;
  using tweak = Tweak;
  using compression = Compression;
  using digits = Digits;
  using context = typename Inputs::context;
  static constexpr std::size_t n = Inputs::n;
  static constexpr unsigned max_chains = digit_counts(n, MinDigitBits).total;
  using node = bytes<n>;
  /// What the chains of a tree are derived from.
  using secret_key = typename Inputs::secret_key;

  /// Whether the hash policy walks one chain at once, and whether it walks a batch of them. The
  /// batch hook outranks the other, and both outrank the lanes.
  static constexpr bool has_chain_hook =
      requires(Inputs in, node value) { in.walk(Tweak{}, 0U, 0U, 0U, 0U, value); };
  static constexpr bool has_batch_hook =
      requires(Inputs in, std::span<node> values) { in.walk_batch(Tweak{}, 0U, 0U, {}, values); };
  static constexpr bool has_hook = has_chain_hook || has_batch_hook;
  static constexpr bool uses_lanes = has_lanes<context> && !has_hook;

  /// A user's hook, or a hash that can fail, probably drives one piece of hardware. So threads may
  /// share it only if the policy says that they may.
  static constexpr bool allows_threads = (!has_hook && !fallible_hash<context>) || requires {
    requires std::is_same_v<context, typename context::built_in>;
  } || requires { requires context::thread_safe; };

  /// How many chains are worked on at once. With lanes that is all the chains of a standard set.
  /// Without lanes or a batch hook it is one, which keeps the stack small.
  static constexpr unsigned chain_batch = [] {
    if (has_batch_hook) return hook_batch<context>(max_chains);
    return uses_lanes ? lesser(max_chains, max_jobs) : 1U;
  }();
  /// How many leaves are worked on at once.
  static constexpr unsigned leaf_batch = uses_lanes ? max_lanes : 1;

  /// This type with its shape as constants, for a verifier of one set. With lanes that gains
  /// nothing, so there the sets share their code instead.
  template <tree_shape Only>
  using fixed_to = tree_hasher<Inputs, Tweak, Compression, Digits, MinDigitBits,
                               std::conditional_t<uses_lanes, Shape, fixed_shape<Only>>>;

  HBS_INLINE tree_hasher(tree_shape of, byte_view identity) : Shape(of), inputs(identity) {}

  [[nodiscard]] HBS_INLINE std::uint32_t leaves() const { return std::uint32_t{1} << height; }
  [[nodiscard]] HBS_INLINE std::uint32_t chain_end() const {
    return (std::uint32_t{1} << digit_bits) - 1;
  }
  [[nodiscard]] HBS_INLINE bool failed() const { return inputs.hash.failed(); }

  /// Calls `run` with the best lane backend for this many independent jobs; false if none pays.
  template <class Run>
  static bool on_lanes(std::size_t jobs, const Run& run) {
    if constexpr (uses_lanes) {
      return context::lanes::dispatch(jobs, run);
    } else {
      return false;
    }
  }

  /// Takes a chain's value from position `step` to the next: one round of RFC 8391 algorithm 2, or
  /// of the inner loop of RFC 8554 algorithms 1, 3 and 4b.
  template <class Number, class Node>
  void step(Number leaf, Number chain, Number step, Node& value) {
    Tweak::step(inputs, inputs.chain_address(leaf, chain, step), value);
  }

  /// Takes it from `from` to `to`: at once if the hash policy can, and otherwise step by step.
  HBS_INLINE void walk(std::uint32_t leaf, std::uint32_t chain, std::uint32_t from,
                       std::uint32_t to, node& value) {
    HBS_ASSERT(leaf < leaves() && chain < Shape::chains);
    HBS_ASSERT(from <= to && to - from <= chain_end() + 1);  // One step may derive the secret.
    if constexpr (has_chain_hook) {
      if (from < to) inputs.walk(Tweak{}, leaf, chain, from, to, value);
    } else {
      for (; from < to; ++from) step(leaf, chain, from, value);
    }
  }

  /// The address of the Merkle node `index` whose children are at height `below`.
  template <class Below, class Number>
  [[nodiscard]] HBS_INLINE auto node_address(Below below, Number index) const {
    return inputs.node_address(height, below, index);
  }

  Inputs inputs;
};

/// A tree that can sign.
template <class Tree>
struct keyed_tree {
  Tree tree;
  secret<typename Tree::secret_key> key;
};

}  // namespace hbs::inline HBS_ISA::detail
