// How much stack must be wiped after work on secrets. The tests of residue and of wipe depth check
// it, in tests/sign for a host and in tests/cortex-m4 for the Cortex-M4 and M0.
#pragma once

#include "hbs/engine/conveyor.hpp"
#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

// A host is wiped deeper than a microcontroller, because its frames can be larger. On s390x every
// frame takes 160 bytes more, and on 32-bit x86 Keccak's frame takes about 700 bytes.
#if defined(__i386__) || defined(__linux__) || defined(_WIN32)
inline constexpr bool has_stack_to_spare = true;
#else
inline constexpr bool has_stack_to_spare = sizeof(void*) > 4;
#endif

/// The extra bytes that a microcontroller wipes after SHA-512, whose block has 128 bytes. On a
/// Cortex-M0 its unrolled rounds go about 700 bytes deeper than the usual wipe, for lack of
/// registers. Only Thumb-2 cores are known to need no such margin.
template <class Context>
constexpr std::size_t spill_margin() {
#if defined(__thumb2__)
  return 0;
#else
  return requires { requires Context::block_size == 128; } ? 1024 : 0;
#endif
}

/// Wipes the stack that hashing a secret used below the caller. That held the context, and the
/// kernel's message schedule, from which the input can be computed.
template <class Tree>
HBS_INLINE void wipe_hash_stack() {
  using context = typename Tree::context;
  constexpr bool has_masks = std::is_same_v<typename Tree::tweak, bitmask_tweak>;
  constexpr std::size_t masks = has_masks ? 6 * greater<std::size_t>(Tree::n, 32) : 0;
  constexpr std::size_t calls = hashes_whole<context, Tree::n> ? 384 : sizeof(context) + 416;
  // Only a kernel for one chain is known to make no further calls.
  constexpr std::size_t frames =
      Tree::has_chain_hook && !Tree::has_batch_hook ? sizeof(context) + 32 : calls;
  constexpr std::size_t margin = has_stack_to_spare ? 2048 : spill_margin<context>();
  wipe_stack<2 * sizeof(context) + masks + frames + margin>();
}

/// Wipes the stack after chains were walked. On lanes it held a kernel's frames, and `Nodes` wide
/// nodes. Or it held a conveyor, below which a step keeps at most four wide nodes.
template <class Tree, std::size_t Nodes>
HBS_INLINE void wipe_chain_stack() {
  if constexpr (Tree::uses_lanes) {
    constexpr std::size_t wide_node = max_lanes * lesser<std::size_t>(Tree::n, 32);
    constexpr std::size_t conveyor = conveyor_size<Tree>(typename Tree::context::lanes{});
    wipe_stack<greater(Nodes * wide_node + 8192,
                       conveyor + lesser<std::size_t>(Nodes, 4) * wide_node + 5120)>();
  } else {
    wipe_hash_stack<Tree>();
  }
}

/// Runs work on secrets, and then wipes the work's own frames. The calls below those wipe after
/// themselves, but an exception skips that, so after one the whole depth is wiped here.
template <class Tree, class Work>
HBS_INLINE auto then_wipe(const Work& work) {
  constexpr std::size_t depth =
      Tree::uses_lanes ? 49152 : 1024 * sizeof(void*) + (62 + 2 * Tree::chain_batch) * Tree::n;
  on_exception unwinding([]() HBS_INLINE_LAMBDA { wipe_stack<depth>(); });
  const auto outcome = work();
  unwinding.dismiss();
  wipe_stack<(Tree::chain_batch > 1 ? 2048 : 512) + 8 * Tree::n>();
  return outcome;
}

}  // namespace hbs::inline HBS_ISA::detail
