// One tree of a key: a family's hash inputs, joined to a tweak policy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hbs/base/secret.hpp"
#include "hbs/engine/parameters.hpp"
#include "hbs/hash/hasher.hpp"
#include "hbs/policy/tweak.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The most chains that wait for lanes at once.
inline constexpr unsigned max_jobs = 512;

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
class tree : public Shape {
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

  /// Whether the hash policy takes whole stretches of a chain. That outranks the lanes.
  static constexpr bool has_chain_hook =
      requires(Inputs in, node value) { in.walk(Tweak{}, 0U, 0U, 0U, 0U, value); };
  static constexpr bool uses_lanes = has_lanes<context> && !has_chain_hook;

  /// A user's chain hook, and a hash that can fail, are taken for one piece of hardware. Threads
  /// share that only if the policy says that they may.
  static constexpr bool allows_threads = (!has_chain_hook && !fallible_hash<context>) || requires {
    requires std::is_same_v<context, typename context::built_in>;
  } || requires { requires context::thread_safe; };

  /// How many chains, and how many leaves, are worked on at once. With lanes that is all the
  /// chains of a standard set; without, one, and the stack stays small.
  static constexpr unsigned chain_batch = !uses_lanes ? 1 : lesser(max_chains, max_jobs);
  static constexpr unsigned leaf_batch = !uses_lanes ? 1 : max_lanes;

  /// For a verifier of one shape. With lanes nothing is gained, and sets share their code instead.
  template <tree_shape Only>
  using fixed_to = tree<Inputs, Tweak, Compression, Digits, MinDigitBits,
                        std::conditional_t<uses_lanes, Shape, fixed_shape<Only>>>;

  HBS_INLINE tree(tree_shape of, byte_view identity) : Shape(of), inputs(identity) {}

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

  /// Wipes the stack that hashing a secret used below the caller: the context, and the kernel's
  /// schedule, which can be run backwards.
  HBS_INLINE static void wipe_hash_stack() {
    constexpr std::size_t masks =
        std::is_same_v<Tweak, bitmask_tweak> ? 6 * greater<std::size_t>(n, 32) : 0;
    // Only a chain kernel is known to make no further calls.
    constexpr std::size_t calls = hashes_whole<context, n> ? 384 : sizeof(context) + 416;
    constexpr std::size_t frames = has_chain_hook ? sizeof(context) + 32 : calls;
    // A 64-bit CPU has stack to spare, and larger frames: each takes 160 bytes more on s390x.
    constexpr std::size_t margin = sizeof(void*) > 4 ? 2048 : 0;
    wipe_stack<2 * sizeof(context) + masks + frames + margin>();
  }

  /// The same, after chains that may have run on lanes: `Nodes` of them, and a kernel's frames.
  template <std::size_t Nodes>
  HBS_INLINE static void wipe_chain_stack() {
    if constexpr (uses_lanes) {
      wipe_stack<Nodes * max_lanes * lesser<std::size_t>(n, 32) + 8192>();
    } else {
      wipe_hash_stack();
    }
  }

  /// Takes a chain's value from position `step` to the next.
  template <class Number, class Node>
  void step(Number leaf, Number chain, Number step, Node& value) {
    Tweak::step(inputs, inputs.chain_address(leaf, chain, step), value);
  }

  /// Takes it from `from` to `to`: at once if the hash policy can, and otherwise step by step.
  HBS_INLINE void walk(std::uint32_t leaf, std::uint32_t chain, std::uint32_t from,
                       std::uint32_t to, node& value) {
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

/// Where one level's parts are in a signature.
struct level_layout {
  std::size_t begin;       ///< From here to `end` is all that the level adds.
  std::size_t randomizer;  ///< Of the message, at the bottom level.
  std::size_t values;
  std::size_t path;
  std::size_t end;
};

}  // namespace hbs::inline HBS_ISA::detail
