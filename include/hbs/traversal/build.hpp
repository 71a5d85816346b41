// Builds a tree, or a stretch of it, from the secret key.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hbs/base/function_ref.hpp"
#include "hbs/base/secret.hpp"
#include "hbs/base/status.hpp"
#include "hbs/engine/merkle.hpp"
#include "hbs/engine/winternitz.hpp"

namespace hbs::inline HBS_ISA {

/// How whole trees are built. Both callbacks may be empty, and neither changes the result.
struct build_options {
  // NOLINTBEGIN(readability-redundant-member-init): they let a caller leave members out
  /// Told now and then how many leaves are made, of how many. Returning false cancels.
  detail::stored_function_ref<bool(std::uint64_t done, std::uint64_t total)> progress = {};
  /// Calls task(0) to task(count - 1), on any threads, and returns when all have returned.
  detail::stored_function_ref<void(unsigned count, function_ref<void(unsigned)> task)> parallel =
      {};
  // NOLINTEND(readability-redundant-member-init)
};

namespace detail {

/// Wipes the frames that the signer's work with secrets left below the caller.
template <class Tree>
HBS_INLINE void wipe_engine_stack() {
  wipe_stack<(Tree::chain_batch > 1 ? 2048 : 512) + 8 * Tree::n>();
}

/// Runs work on secrets, and then wipes the stack that it used. An exception from a callback or a
/// hash policy skips the wiping that deeper calls do, so then all of their depth is wiped.
template <class Tree, class Work>
HBS_INLINE auto then_wipe(const Work& work) {
  constexpr std::size_t depth = Tree::uses_lanes ? 49152 : 1024 * sizeof(void*) + 64 * Tree::n;
  on_exception unwinding([]() HBS_INLINE_LAMBDA { wipe_stack<depth>(); });
  const auto outcome = work();
  unwinding.dismiss();
  wipe_engine_stack<Tree>();
  return outcome;
}

/// Folds leaves `from` to `to` - 1 into `stack`. If they end a subtree of stack.size() levels, its
/// root is returned.
template <class Tree>
typename Tree::node grow(keyed_tree<Tree>& at, std::span<typename Tree::node> stack,
                         std::uint32_t from, std::uint32_t to, node_observer<Tree> observe) {
  std::array<typename Tree::node, Tree::leaf_batch> leaves;
  do {
    // The largest whole subtree that starts here and fits.
    const std::uint32_t limit = from | Tree::leaf_batch | std::bit_floor(to - from);
    const auto run = std::span(leaves).first(Tree::leaf_batch == 1 ? 1 : limit & -limit);
    make_leaves(at.tree, *at.key, from, run);
    fold_main(at.tree, stack, 0, run, from, observe);
    from += static_cast<std::uint32_t>(run.size());
  } while (from < to);
  return leaves[0];
}

/// Leaves between reports of progress, as a height.
inline constexpr unsigned stage_height = 12;

/// grow, for a subtree of at least 2^10 leaves, in 32 or 64 tasks. The observer sees each node
/// once, from any thread.
template <class Tree>
HBS_NOINLINE typename Tree::node grow_in_parallel(keyed_tree<Tree>& at,
                                                  std::span<typename Tree::node> stack,
                                                  std::uint32_t from, unsigned height,
                                                  node_observer<Tree> observe,
                                                  const build_options& options) {
  const unsigned task_height = greater(height - 6, 5U);
  std::array<typename Tree::node, 64> roots;
  const auto run = std::span(roots).first(std::size_t{1} << (height - task_height));
  std::array<bool, 64> failed{};
  options.parallel(static_cast<unsigned>(run.size()), [&](unsigned task) {
    // Each task has a tree of its own, in which it notes a failure of the hash.
    keyed_tree<Tree> own{at.tree, {}};
    *own.key = *at.key;
    std::array<typename Tree::node, stage_height - 6> nodes;
    const std::uint32_t first = from + (task << task_height);
    run[task] = then_wipe<Tree>([&] {
      return grow(own, std::span(nodes).first(task_height), first, first + (1U << task_height),
                  observe);
    });
    failed[task] = own.tree.failed();
  });
  for (std::uint32_t task = 0; task < run.size(); ++task) {
    at.tree.inputs.hash.note(!failed[task], run[task]);
    fold_main(at.tree, stack, task_height, run.subspan(task, 1), (from >> task_height) + task,
              observe);
  }
  return run.back();
}

/// A checkpoint keeps a build's state after each stage, and gives it back with the leaves that were
/// done. This one keeps nothing.
struct no_checkpoint {
  HBS_INLINE static std::uint32_t load(byte_span /*stack*/, byte_span /*root*/) { return 0; }
  HBS_INLINE static void save(std::uint32_t /*done*/, byte_view /*stack*/, byte_view /*root*/) {}
};

/// Builds a whole tree of at most `MaxHeight` levels.
template <unsigned MaxHeight, class Tree, class Checkpoint = no_checkpoint>
status build_tree(keyed_tree<Tree>& at, typename Tree::node& root, node_observer<Tree> observe,
                  const build_options& options, Checkpoint checkpoint = {}) {
  std::array<typename Tree::node, MaxHeight> nodes;
  const auto stack = std::span(nodes).first(at.tree.height);
  const auto stage = lesser<unsigned>(at.tree.height, stage_height);
  constexpr bool divisible = MaxHeight >= 10 && Tree::allows_threads;
  for (std::uint32_t from = checkpoint.load(flatten(stack), root); from < at.tree.leaves();
       from += 1U << stage) {
    const std::uint32_t to = from + (1U << stage);
    if (divisible && options.parallel && stage >= 10) {
      root = grow_in_parallel(at, stack, from, stage, observe, options);
    } else {
      root = grow(at, stack, from, to, observe);
    }
    if (at.tree.failed()) return status::hash_failed;
    checkpoint.save(to, flatten(stack), root);
    if (options.progress && !options.progress(to, at.tree.leaves())) return status::cancelled;
  }
  return status::ok;
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
