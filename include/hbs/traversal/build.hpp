// Builds a tree, or a stretch of it, from the secret key.
#pragma once

#include "hbs/base/function_ref.hpp"
#include "hbs/base/secret.hpp"
#include "hbs/base/status.hpp"
#include "hbs/engine/merkle.hpp"
#include "hbs/engine/winternitz.hpp"

namespace hbs {

/// Callbacks for building a whole tree. Both are empty by default, and neither changes the tree.
///
/// Each refers to its callable as a `function_ref` does. So give it a named object that outlives
/// the call: a temporary does not compile.
struct build_options {
  // NOLINTBEGIN(readability-redundant-member-init): they let a caller leave members out
  /// Is told from time to time how many leaves are done, and how many there are in all. If it
  /// returns false, the build ends with `status::cancelled`.
  detail::stored_function_ref<bool(std::uint64_t done, std::uint64_t total)> progress = {};
  /// Spreads the work over threads, as a `worker_threads` does. It must call `task(0)` to
  /// `task(count - 1)`, on any threads, and return when all of them have returned.
  detail::stored_function_ref<void(unsigned count, function_ref<void(unsigned)> task)> parallel =
      {};
  // NOLINTEND(readability-redundant-member-init)
};

namespace shared_detail {

/// Keeps a build's state after each stage, so that an interrupted build can go on.
struct checkpoint {
  /// Fills in the last state that was saved, and returns how many leaves were done by then.
  virtual std::uint32_t load(byte_span stack, byte_span root) = 0;
  virtual void save(std::uint32_t done, byte_view stack, byte_view root) = 0;
};

}  // namespace shared_detail
}  // namespace hbs

namespace hbs::inline HBS_ISA::detail {

/// Folds leaves `from` to `to` - 1 into `stack`. If they end a subtree of stack.size() levels, its
/// root is returned.
template <class Tree>
typename Tree::node grow(keyed_tree<Tree>& at, std::span<typename Tree::node> stack,
                         std::uint32_t from, std::uint32_t to, node_observer<Tree> observe) {
  HBS_ASSERT(from < to && to <= at.tree.leaves());
  std::array<typename Tree::node, Tree::leaf_batch> leaves;
  do {
    // The largest whole subtree that starts here and fits.
    const std::uint32_t limit = from | Tree::leaf_batch | bit_floor(to - from);
    const auto run = std::span(leaves).first(Tree::leaf_batch == 1 ? 1 : limit & -limit);
    make_leaves(at.tree, *at.key, from, run);
    fold_main(at.tree, stack, 0, run, from, observe);
    from += static_cast<std::uint32_t>(run.size());
  } while (from < to);
  return leaves[0];
}

/// A build reports its progress after each stage, which has 2^stage_height leaves.
inline constexpr unsigned stage_height = 12;

/// Does what `grow` does, in 32 or 64 tasks, for a subtree of at least 2^10 leaves. The observer
/// sees each node once, from any thread.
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

/// Builds a whole tree of at most `MaxHeight` levels.
template <unsigned MaxHeight, class Tree>
HBS_INLINE status build_tree(keyed_tree<Tree>& at, typename Tree::node& root,
                             node_observer<Tree> observe, const build_options& options,
                             checkpoint* kept = nullptr) {
  HBS_ASSERT(at.tree.height <= MaxHeight);
  std::array<typename Tree::node, MaxHeight> nodes;
  const auto stack = std::span(nodes).first(at.tree.height);
  const auto stage = lesser<unsigned>(at.tree.height, stage_height);
  constexpr bool divisible = MaxHeight >= 10 && Tree::allows_threads;
  for (std::uint32_t from = kept != nullptr ? kept->load(flatten(stack), root) : 0;
       from < at.tree.leaves(); from += 1U << stage) {
    const std::uint32_t to = from + (1U << stage);
    if (divisible && options.parallel && stage >= 10) {
      root = grow_in_parallel(at, stack, from, stage, observe, options);
    } else {
      root = grow(at, stack, from, to, observe);
    }
    if (at.tree.failed()) return status::hash_failed;
    if (kept != nullptr) kept->save(to, flatten(stack), root);
    if (options.progress && !options.progress(to, at.tree.leaves())) return status::cancelled;
  }
  return status::ok;
}

}  // namespace hbs::inline HBS_ISA::detail
