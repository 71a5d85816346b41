// The last steps of every verification: the path to the root, and the verdict.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hbs/base/bytes.hpp"
#include "hbs/base/verdict.hpp"
#include "hbs/engine/merkle.hpp"

namespace hbs::detail {

/// Inside a verifier: nothing is wrong so far. It never reaches a caller.
inline constexpr verdict undecided{0x33};

/// Takes a leaf to the root, by the authentication path that `in` is at.
template <class Tree, class Reader>
HBS_NOINLINE void climb_to_root(Tree& tree, typename Tree::node& node, std::uint32_t leaf,
                                Reader& in) {
  for (unsigned height = 0; height < tree.height; ++height) {
    typename Tree::node sibling;
    in.read(sibling);
    climb(tree, node, leaf, height, sibling);
  }
}

/// The only place that says `valid`.
///
/// A glitch may make the core skip any one instruction, so none here produces `valid`. The roots
/// are compared twice, and each comparison shifts in half of it; together they push out whatever
/// `answer` held before. `volatile` keeps the compiler from merging them.
template <class Tree, class Reader>
verdict decide(const Tree& tree, const Reader& in, const typename Tree::node& computed,
               const typename Tree::node& root) {
  constexpr std::uint32_t half = static_cast<std::uint32_t>(verdict::valid) >> 16U;
  static_assert(verdict{half << 16U | half} == verdict::valid && verdict{0} == verdict::invalid);

  if (in.failed()) return verdict::read_failed;
  if (tree.failed()) return verdict::hash_failed;
  const volatile std::uint8_t* const found = computed.data();
  volatile std::uint32_t answer = 0;
  for (int pass = 0; pass < 2; ++pass) {
    unsigned difference = 0;
    for (std::size_t i = 0; i < root.size(); ++i) {
      difference |= static_cast<unsigned>(found[i] ^ root[i]);
    }
    answer = answer << 16U | (difference == 0 ? half : 0);
  }
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): only a fault splits the halves
  return verdict{answer};
}

}  // namespace hbs::detail
