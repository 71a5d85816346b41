// Many signatures under one public key, with the lanes filled across them.
#pragma once

#include <new>
#include <optional>

#include "hbs/engine/verifier.hpp"
#include "hbs/engine/winternitz.hpp"

namespace hbs {

/// One member of a batch.
struct signed_message {
  byte_view message;
  byte_view signature;
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {
namespace detail {

/// A signature whose message has been hashed.
template <class Checker, class Reader>
struct batch_member {
  Checker checker;
  typename Checker::node value;
  byte_view signature;
  Reader in;
  verdict* answer;
  std::uint32_t leaf = 0;
};

/// Walks ends.size() chains of each member to their ends, starting at chain `first`, in whichever
/// lane is free. Lane i of ends[j] gets the end of member i's chain first + j.
template <class Lanes, class Tree, class Member, class Wide>
void walk_together(Tree& tree, std::span<const Member> group,
                   std::span<const std::optional<digit_string<Tree>>> digits, std::uint32_t first,
                   std::span<Wide> ends) {
  constexpr std::uint32_t width = Lanes::width;
  HBS_ASSERT(group.size() <= width && ends.size() * width <= max_jobs);
  const auto count = static_cast<std::uint32_t>(ends.size());
  const auto top = static_cast<std::uint16_t>(tree.chain_end());
  // A batch is seldom in the cache, and its chains are taken in no order that a CPU can predict.
  const std::size_t ahead = lesser(count, tree.chains - first - count);
  std::array<const typename Tree::node*, width> starts;
  std::array<chain_stretch, max_jobs> jobs{};
  for (std::size_t i = 0; i < group.size(); ++i) {
    starts[i] = &node_at<Tree::n>(&group[i].signature[group[i].in.offset() + first * Tree::n]);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): each member has one
    digits[i]->for_each(first, count, [&](unsigned j, std::uint16_t digit) HBS_INLINE_LAMBDA {
      jobs[j * width + i] = {digit, top};
      if (digit == top) ends[j].set(i, starts[i][j]);
    });
  }
  const auto all = std::span<const chain_stretch>(jobs).first(count * width);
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

/// Does what the checker's `check` does, with one signature in each lane. It calls the same steps
/// of the checker as `check` does.
template <class Lanes, class Member>
void check_together(const std::uint8_t* key, std::span<Member> group) {
  auto& tree = group[0].checker.tree;
  for (unsigned layer = 0; layer < group[0].checker.layers; ++layer) {
    for (Member& one : group) one.leaf = one.checker.enter_layer(layer);
    leaves_from_signatures<Lanes>(tree, group);
    for (Member& one : group) {
      if (!one.checker.reach_path(key, one.in)) *one.answer = verdict::wrong_signature_type;
    }
    climb_to_roots<Lanes>(tree, group);
  }
  for (Member& one : group) {
    if (*one.answer == verdict::wrong_signature_type) continue;
    *one.answer = decide(one.checker.tree, one.in, one.value, one.checker.root_in(key));
  }
}

/// Consecutive signatures of one bottom tree, which wait to be checked together.
template <class Checker, class Reader = reader<>>
class batch_group {
  using member = batch_member<Checker, Reader>;
  using tree = decltype(Checker::tree);
  static_assert(std::is_trivially_destructible_v<member>);

 public:
  batch_group() {}  // NOLINT(modernize-use-equals-default): that would clear the room

  /// Takes a signature that a parser has passed. `answer` stays `invalid` until it is checked.
  void add(signature_format format, byte_view key, signed_message item, const Reader& in,
           verdict& answer) {
    member one{{format, key}, {}, item.signature, in, &answer};
    const verdict problem = hash_message(one.checker, key.data(), one.in, item.message, one.value);
    answer = problem == undecided ? verdict::invalid : problem;
    if (problem != undecided) return;
    const bool fits = size_ != 0 && size_ < tree::leaf_batch && key.size() == key_size_ &&
                      equal(key, byte_view(key_).first(key_size_)) &&
                      members()[0].checker.same_tree(one.checker);
    if (!fits) finish();
    copy(key, key_);
    key_size_ = key.size();
    new (&room_[sizeof(member) * size_++]) member(one);
  }

  /// Checks the signatures that wait.
  void finish() {
    for (std::span<member> left = members(); !left.empty();) {
      std::size_t taken = 1;
      // If a third of the lanes would be empty, one signature at a time is faster.
      const auto together = [&]<class Lanes>(Lanes) {
        if (3 * left.size() < 2 * Lanes::width) return;
        taken = lesser(left.size(), Lanes::width);
        check_together<Lanes>(key_.data(), left.first(taken));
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

template <class Profile, class Group, class Scheme>
verdict verify_batch_with(const Scheme& scheme, byte_view key, std::span<const signed_message> all,
                          std::span<verdict> answers) {
  for (verdict& answer : answers) answer = verdict::invalid;
  if (answers.size() != all.size() || all.empty()) return verdict::invalid;
  Group group;
  for (std::size_t i = 0; i < all.size(); ++i) {
    reader_of<Scheme> in(memory_source{all[i].signature});
    parser_of<Scheme, Profile> parser;
    const parsed_signature found = parser.parse(scheme, key, in);
    if (found.problem == undecided) {
      group.add(found.format, found.key, all[i], in, answers[i]);
    } else {
      answers[i] = found.problem;
    }
  }
  group.finish();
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
  using group = detail::batch_group<typename detail::parser_of<Scheme, Profile>::checker>;
  return detail::verify_batch_with<Profile, group>(Scheme{}, public_key, all, answers);
}

}  // namespace hbs::inline HBS_ISA
