// WOTS-R (Perin et al., "Tuning the Winternitz scheme"): hash many candidates, and sign the best.
//
// A search only chooses. The signer then hashes the message once more, with the winner, and signs
// that one digest, so nothing that goes wrong here can make a one-time key sign twice.
#pragma once

#include "hbs/engine/checker.hpp"
#include "hbs/engine/digits.hpp"
#include "hbs/key/private_key.hpp"

namespace hbs {

/// Says which candidate a search keeps.
enum class search_aim : std::uint8_t {
  /// The one that is quickest to verify: its digest has the largest sum of digits.
  fast_verify,
  /// The one that is quickest to sign: its digest has the smallest sum of digits.
  fast_sign,
  /// The one that needs the fewest passes from a verifier that walks `search_options::lanes` chains
  /// at once, longest first. A tie goes to the one with the fewest steps.
  fast_verify_on_lanes,
};

/// Options for a search, which hashes many candidates and signs the best one.
///
/// A search departs from the signer that the standards specify. We know no proof of its security,
/// and it may cost up to log2(tries) bits.
struct search_options {
  /// How many candidates to hash. The first is the usual signature, so 0 and 1 search nothing.
  std::uint32_t tries = 1;
  search_aim aim = search_aim::fast_verify;  ///< Which candidate to keep.
  /// How many chains the verifier walks at once. Only `search_aim::fast_verify_on_lanes` uses it.
  unsigned lanes = 16;
};

/// The four bytes that `signer::sign_with_nonce` appends to a message.
using search_nonce = bytes<4>;

}  // namespace hbs

namespace hbs::inline HBS_ISA::detail {

/// Keeps the earliest of the best tries.
template <class Tree>
class best_try {
 public:
  best_try(const Tree& tree, const search_options& options) : tree_(&tree), options_(options) {}

  void offer(std::uint32_t number, const typename Tree::node& digest) {
    const std::uint64_t price = cost(digest);
    if (price >= lowest_) return;
    lowest_ = price;
    winner_ = number;
  }

  [[nodiscard]] std::uint32_t winner() const { return winner_; }

 private:
  [[nodiscard]] std::uint64_t cost(const typename Tree::node& digest) const {
    // The checksum is the number of steps that the digest's digits leave to the verifier.
    const std::uint32_t steps = checksum_of(*tree_, digest);
    if (options_.aim == search_aim::fast_verify) return steps;
    if (options_.aim == search_aim::fast_sign) return ~steps;
    return may_win((steps + lanes() - 1) / lanes()) ? cost_on_lanes(digest) : lowest_;
  }

  [[nodiscard]] unsigned lanes() const {
    return lesser<unsigned>(greater(options_.lanes, 1U), tree_->chains);
  }

  [[nodiscard]] bool may_win(std::uint32_t passes) const { return passes <= lowest_ >> 32U; }

  /// Passes in the high half, and steps in the low.
  [[nodiscard]] std::uint64_t cost_on_lanes(const typename Tree::node& digest) const {
    const digit_string digits(*tree_, digest);
    std::array<std::uint16_t, Tree::max_chains> longest_first;
    std::uint32_t steps = 0;
    for (unsigned chain = 0; chain < tree_->chains; ++chain) {
      const auto length = static_cast<std::uint16_t>(tree_->chain_end() - digits[chain]);
      if (!may_win(length)) return lowest_;
      steps += length;
      unsigned at = chain;
      for (; at > 0 && longest_first[at - 1] < length; --at)
        longest_first[at] = longest_first[at - 1];
      longest_first[at] = length;
    }
    std::array<std::uint32_t, Tree::max_chains> free_at{};
    std::uint32_t passes = 0;
    for (const std::uint16_t length : std::span(longest_first).first(tree_->chains)) {
      unsigned first = 0;
      for (unsigned lane = 1; lane < lanes(); ++lane)
        first = free_at[lane] < free_at[first] ? lane : first;
      passes = greater(passes, free_at[first] += length);
    }
    return std::uint64_t{passes} << 32U | steps;
  }

  const Tree* tree_;
  search_options options_;
  std::uint64_t lowest_ = ~std::uint64_t{0};
  std::uint32_t winner_ = 0;
};

/// Runs the tries, as many at once as there are lanes. `prepare(std::type_identity<Stream>)` gives
/// a function of (stream, number of the try) that fills a new stream, and says whether it could.
template <class Tree, class Prepare>
result<std::uint32_t> run_tries(Tree& tree, const search_options& options, const Prepare& prepare) {
  using node = typename Tree::node;
  if (options.tries <= 1) return 0U;
  best_try best(tree, options);
  bool readable = true;
  const auto on_lanes = [&]<class Lanes>(Lanes) {
    using wide_node = typename Lanes::template node<Tree::n>;
    const auto fill = prepare(std::type_identity<typename wide_node::stream>{});
    for (std::uint32_t first = 0, count = 0; readable && first < options.tries; first += count) {
      count = lesser<std::uint32_t>(options.tries - first, Lanes::width);
      typename wide_node::stream stream;
      readable = fill(stream, per_lane(lane_positions, first));
      wide_node wide;
      tree.inputs.hash.finish(stream, wide);
      std::array<node, Lanes::width> digests;
      for (std::uint32_t lane = 0; lane < count; ++lane) wide.get(lane, digests[lane]);
      for (std::uint32_t lane = 0; lane < count; ++lane) best.offer(first + lane, digests[lane]);
    }
  };
  if (!Tree::on_lanes(options.tries, on_lanes)) {
    const auto fill = prepare(std::type_identity<serial_stream<typename Tree::context>>{});
    for (std::uint32_t next = 0; readable && !tree.failed() && next < options.tries; ++next) {
      serial_stream<typename Tree::context> stream;
      readable = fill(stream, next);
      node digest;
      tree.inputs.hash.finish(stream, digest);
      best.offer(next, digest);
    }
  }
  if (tree.failed()) return status::hash_failed;
  if (!readable) return status::message_unreadable;
  return best.winner();
}

/// The bottom tree of an index, without its secret.
template <class Tree>
HBS_NOINLINE Tree public_tree(const key_material& key, std::uint64_t index) {
  return derive_tree<Tree>(key, key.params.levels - 1U, index).tree;
}

/// The operation that searches randomizers. Candidate j is the derived randomizer with j added to
/// its last four bytes. So each is as hard to predict as the usual one, and none shows more of the
/// seed.
struct randomizer_search {
  static constexpr bool is_compiled = true;

  template <class Tree>
  static status run(const key_material& key, std::uint64_t index, byte_span randomizer,
                    message_feed feed, const search_options& options) {
    Tree tree = public_tree<Tree>(key, index);
    constexpr std::size_t fixed = Tree::n - 4;
    const bytes<fixed> head = first_bytes<fixed>(randomizer);
    const auto tail = load_be<std::uint32_t>(&randomizer[fixed]);
    const auto fill = [&](auto& stream, auto number) {
      linking_of<Tree>::start_message(tree, key.params, key.root(), index, stream,
                                      join(borrow(head), be<4>(number + tail)));
      return feed([&](byte_view piece) { stream.update(piece); });
    };
    const auto winner = run_tries(tree, options, [&](auto /*stream*/) { return fill; });
    if (winner) store_be(&randomizer[fixed], tail + *winner);
    return winner.error();
  }
};

/// The operation that searches nonces. Candidate j is the message followed by j. The randomizer
/// keeps the digests unpredictable.
struct nonce_search {
  static constexpr bool is_compiled = false;

  template <class Tree>
  static status run(const key_material& key, std::uint64_t index, byte_view randomizer,
                    byte_view message, const search_options& options, search_nonce& nonce) {
    Tree tree = public_tree<Tree>(key, index);
    return find(tree, options, nonce, [&](auto& stream) {
      linking_of<Tree>::start_message(tree, key.params, key.root(), index, stream,
                                      node_at<Tree::n>(randomizer.data()));
      stream.update(message);
    });
  }

  /// `begin(stream)` absorbs all that comes before the nonce.
  template <class Tree, class Begin>
  static status find(Tree& tree, const search_options& options, search_nonce& nonce,
                     const Begin& begin) {
    const auto winner = run_tries(tree, options, [&]<class Stream>(std::type_identity<Stream>) {
      if constexpr (can_branch<Stream>) {
        Stream common;
        begin(common);
        return [common](Stream& stream, auto number) {
          stream = common;
          stream.absorb(be<4>(number));
          return true;
        };
      } else {
        return [&](Stream& stream, auto number) {
          begin(stream);
          stream.absorb(be<4>(number));
          return true;
        };
      }
    });
    if (winner) store_be(nonce.data(), *winner);
    return winner.error();
  }
};

}  // namespace hbs::inline HBS_ISA::detail
