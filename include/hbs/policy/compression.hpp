// Compression policies: how the ends of a one-time key's chains become one node.
//
// Both take the ends as they appear, in runs, and keep none of them. `leaf` is the engine's
// leaf_hasher. After the last run, the result is in run[0].
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>

#include "hbs/base/attributes.hpp"

namespace hbs::inline HBS_ISA {

/// The `compression_policy` of LMS: one hash over the ends of all the chains.
struct single_hash {
  template <class Leaf>
  class compressor {
   public:
    HBS_INLINE explicit compressor(Leaf& leaf) { leaf.start(stream_); }

    HBS_INLINE void absorb(Leaf& leaf, std::span<typename Leaf::node> run, std::uint32_t first,
                           bool last) {
      leaf.append(stream_, first, run);
      if (last) leaf.finish(stream_, run[0]);
    }

   private:
    typename Leaf::stream stream_;
  };
};

/// The `compression_policy` of XMSS: a binary tree over the ends of the chains, in which an
/// unpaired node moves up unchanged. It is RFC 8391 algorithm 8, but folded depth first on
/// ceil(log2 len) nodes.
struct l_tree {
  template <class Leaf>
  class compressor {
   public:
    explicit compressor(Leaf& /*leaf*/) {}

    HBS_INLINE void absorb(Leaf& leaf, std::span<typename Leaf::node> run, std::uint32_t first,
                           bool last) {
      leaf.fold(stack_, run, first, last);
    }

   private:
    std::array<typename Leaf::node, detail::bit_width(Leaf::max_chains - 1)> stack_;
  };
};

/// How the ends of a one-time key's chains become one node: `single_hash` or `l_tree`.
template <class T>
concept compression_policy = std::same_as<T, single_hash> || std::same_as<T, l_tree>;

}  // namespace hbs::inline HBS_ISA
