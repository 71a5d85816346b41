// Many signatures under one public key, with the lanes filled across them.
//
// Beyond what engine/verifier.hpp asks, a checker has:
//   same_tree(other)                   whether two checkers of one key are at the same bottom tree
//   check_together<Lanes>(key, group)  `check`, for at most one signature in each lane
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <type_traits>
#include <variant>

#include "hbs/engine/verifier.hpp"
#include "hbs/engine/winternitz.hpp"

namespace hbs::inline HBS_ISA {

/// One member of a batch.
struct signed_message {
  byte_view message;
  byte_view signature;
};

namespace detail {

/// A signature whose message has been hashed.
template <class Checker>
struct batch_member {
  Checker checker;
  typename Checker::node value;
  byte_view signature;
  reader<> in;
  verdict* answer;
  std::uint32_t leaf = 0;
};

/// Walks chains `first` on of each member to their ends, in whichever lane is free. ends[j] gets
/// those of chain first + j, a member in each lane.
template <class Lanes, class Tree, class Member, class Wide>
void walk_together(Tree& tree, std::span<const Member> group,
                   std::span<const std::optional<digit_string<Tree>>> digits, std::uint32_t first,
                   std::span<Wide> ends) {
  constexpr std::uint32_t width = Lanes::width;
  const auto count = static_cast<std::uint32_t>(ends.size());
  const auto top = static_cast<std::uint16_t>(tree.chain_end());
  // A batch is seldom in the cache, and its chains are taken in no order that a CPU can predict.
  const std::size_t ahead = lesser(count, tree.chains - first - count);
  std::array<const typename Tree::node*, width> starts;
  std::array<chain_job, max_jobs> jobs{};
  for (std::size_t i = 0; i < group.size(); ++i) {
    starts[i] = &node_at<Tree::n>(&group[i].signature[group[i].in.offset() + first * Tree::n]);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): each member has one
    digits[i]->for_each(first, count, [&](unsigned j, std::uint16_t digit) HBS_INLINE_LAMBDA {
      jobs[j * width + i] = {digit, top};
      if (digit == top) ends[j].set(i, starts[i][j]);
    });
  }
  const auto all = std::span<const chain_job>(jobs).first(count * width);
  job_queue queue(all, top);
  walk_on_lanes<Lanes>(
      tree, all, queue,
      [&](std::uint32_t job, Wide& wide, std::size_t lane) HBS_INLINE_LAMBDA {
        const auto* const start = &starts[job % width][job / width];
        HBS_PREFETCH(start + ahead);
        wide.set(lane, *start);
        return chain_place{group[job % width].leaf, first + job / width};
      },
      [=](std::uint32_t job, const Wide& wide, std::size_t lane)
          HBS_INLINE_LAMBDA { ends[job / width].set(job % width, wide, lane); });
}

/// leaf_from_signature for each member. Their signatures are known to be long enough.
template <class Lanes, class Tree, class Member>
HBS_NOINLINE void leaves_from_signatures(Tree& tree, std::span<Member> group) {
  lane_numbers leaves{};
  std::array<std::optional<digit_string<Tree>>, Lanes::width> digits;
  for (std::size_t i = 0; i < group.size(); ++i) {
    leaves[i] = group[i].leaf;
    digits[i].emplace(tree, group[i].value);
  }
  using leaf_type = leaf_hasher<Tree, Lanes>;
  leaf_type hasher(tree, per_lane(leaves, 0));
  typename leaf_type::compressor compressor(hasher);
  std::array<typename leaf_type::node, max_jobs / Lanes::width> ends{};
  for (std::uint32_t chain = 0; chain < tree.chains; ++chain) {
    if (chain % ends.size() == 0) {
      const auto window =
          std::span(ends).first(lesser<std::size_t>(ends.size(), tree.chains - chain));
      walk_together<Lanes, Tree, Member>(tree, group, digits, chain, window);
    }
    compressor.absorb(hasher, {&ends[chain % ends.size()], 1}, chain, chain + 1 == tree.chains);
  }
  for (Member& one : group) one.in.seek(one.in.offset() + tree.chains * Tree::n);
  auto& end = ends[(tree.chains - 1U) % ends.size()];
  tree.inputs.finish_leaf(end, tree.height, per_lane(leaves, 0));
  for (std::size_t i = 0; i < group.size(); ++i) end.get(i, group[i].value);
}

/// climb_to_root for each member.
template <class Lanes, class Tree, class Member>
HBS_NOINLINE void climb_to_roots(Tree& tree, std::span<Member> group) {
  typename Lanes::template node<Tree::n> left{};
  typename Lanes::template node<Tree::n> right{};
  lane_numbers parents{};
  for (unsigned height = 0; height < tree.height; ++height) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      typename Tree::node sibling;
      group[i].in.read(sibling);
      const std::uint32_t index = group[i].leaf >> height;
      (index % 2 != 0 ? right : left).set(i, group[i].value);
      (index % 2 != 0 ? left : right).set(i, sibling);
      parents[i] = index / 2;
    }
    Tree::tweak::parent(tree.inputs, tree.node_address(height, per_lane(parents, 0)), left, left,
                        right);
    for (std::size_t i = 0; i < group.size(); ++i) left.get(i, group[i].value);
  }
}

/// Consecutive signatures of one bottom tree, which wait to be checked together.
template <class Checker>
class batch_group {
  using member = batch_member<Checker>;
  using tree = typename Checker::tree_type;
  static_assert(std::is_trivially_destructible_v<member>);

 public:
  batch_group() {}  // NOLINT(modernize-use-equals-default): that would clear the room

  void add(byte_view key, const member& one) {
    const bool fits = size_ != 0 && size_ < tree::leaf_batch && key.size() == key_size_ &&
                      equal(key, byte_view(key_).first(key_size_)) &&
                      members()[0].checker.same_tree(one.checker);
    if (!fits) finish();
    copy(key, key_);
    key_size_ = key.size();
    new (&room_[sizeof(member) * size_++]) member(one);
  }

  void finish() {
    for (std::span<member> left = members(); !left.empty();) {
      std::size_t taken = 1;
      // Half-empty lanes lose to one signature at a time.
      const auto together = [&]<class Lanes>(Lanes) {
        if (3 * left.size() < 2 * Lanes::width) return;
        taken = lesser(left.size(), Lanes::width);
        Checker::template check_together<Lanes>(key_.data(), left.first(taken));
      };
      tree::on_lanes(left.size(), together);
      if (taken == 1)
        *left[0].answer = left[0].checker.check(key_.data(), left[0].value, left[0].in);
      left = left.subspan(taken);
    }
    size_ = 0;
  }

 private:
  std::span<member> members() { return {reinterpret_cast<member*>(room_.data()), size_}; }

  alignas(member) bytes<tree::leaf_batch * sizeof(member)> room_;
  std::size_t size_ = 0;
  bytes<4 + 2 * max_node_size> key_;
  std::size_t key_size_ = 0;
};

template <class... Checkers>
std::variant<std::monostate, batch_group<Checkers>...> batch_room(checker_list<Checkers...>);

template <class Profile, class Scheme>
verdict verify_batch_with(const Scheme& scheme, byte_view key, std::span<const signed_message> all,
                          std::span<verdict> answers) {
  using traits = scheme_traits<Scheme>;
  for (verdict& answer : answers) answer = verdict::invalid;
  if (answers.size() != all.size() || all.empty()) return verdict::invalid;
  decltype(batch_room(typename traits::template checkers<Profile>{})) room;
  const auto finish = [&] { with_waiting(room, [](auto& group) { group.finish(); }); };
  for (std::size_t i = 0; i < all.size(); ++i) {
    reader in(all[i].signature);
    const auto feed = [&](auto& stream) {
      stream.update(all[i].message);
      return true;
    };
    const auto join_group = [&]<class Checker>(std::type_identity<Checker>, auto shape,
                                               byte_view own_key) {
      batch_member<Checker> one{{shape, own_key}, {}, all[i].signature, in, &answers[i]};
      const verdict problem = hash_message(one.checker, own_key.data(), one.in, feed, one.value);
      if (problem != undecided) return problem;
      auto* group = std::get_if<batch_group<Checker>>(&room);
      if (group == nullptr) {
        finish();
        // As in `verifier`, emplace would link in abort.
        group = std::get_if<batch_group<Checker>>(
            new (&room) decltype(room)(std::in_place_type<batch_group<Checker>>));
      }
      group->add(own_key, one);
      return verdict::invalid;  // Until its group is finished.
    };
    answers[i] = traits::template open<Profile>(scheme, key, in, join_group);
  }
  finish();
  for (const verdict answer : answers) {
    if (answer != verdict::valid) return answer;
  }
  return verdict::valid;
}

}  // namespace detail

/// Gives each signature the verdict that `verify` would, in `answers`, which must be as long as
/// `all`. Returns the first that is not valid; an empty batch is `invalid`.
///
/// Lanes are shared by neighbours from one bottom tree, so keep those of HSS or XMSS^MT in order.
template <signature_scheme Scheme, profile Profile = default_profile>
verdict verify_batch(byte_view public_key, std::span<const signed_message> all,
                     std::span<verdict> answers) {
  return detail::verify_batch_with<Profile>(Scheme{}, public_key, all, answers);
}

}  // namespace hbs::inline HBS_ISA
