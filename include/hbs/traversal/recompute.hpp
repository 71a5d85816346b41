// The traversal that keeps nothing.
#pragma once

#include "hbs/engine/tree_hasher.hpp"

namespace hbs::inline HBS_ISA {

/// The traversal that needs no storage. Every signature builds every tree that it uses.
struct recompute {
  /// @cond
  static constexpr std::size_t size(std::size_t /*n*/, unsigned /*height*/) { return 0; }

  template <class Tree>
  struct state {
    using node = typename Tree::node;

    state(byte_span /*storage*/, unsigned /*height*/, std::uint32_t /*leaf*/) {}
    void begin() {}
    void keep(unsigned /*height*/, std::uint32_t /*index*/, const node& /*value*/) {}
    bool find(detail::keyed_tree<Tree>& /*at*/, node& /*leaf*/, std::span<node> /*path*/) {
      return false;
    }
  };
  /// @endcond
};

}  // namespace hbs::inline HBS_ISA
