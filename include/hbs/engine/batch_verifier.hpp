// Many signatures under one public key, with the work that they share done once.
#pragma once

#include <new>
#include <optional>

#include "hbs/engine/batch_lanes.hpp"
#include "hbs/engine/verifier.hpp"

namespace hbs {

/// A message and its signature, for `verify_batch`.
struct signed_message {
  byte_view message;    ///< The whole message.
  byte_view signature;  ///< Its raw signature.
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {
namespace detail {

/// Faster than `equal`, whose time does not depend on the bytes.
inline bool same_public_bytes(byte_view a, byte_view b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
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
    const bool is_same_tree = first_ && key.size() == key_size_ &&
                              equal(key, byte_view(key_).first(key_size_)) &&
                              first_->same_tree(one.checker);
    if (!is_same_tree || size_ == tree::leaf_batch) finish();
    if (!is_same_tree) {
      copy(key, key_);
      key_size_ = key.size();
      first_.emplace(one.checker);
      proven_layers_ = {};
    }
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
        for (std::size_t i = 0; i < taken && taken + i < left.size(); ++i)
          left[i].after = &left[taken + i];
        climb_bottom_layer<Lanes>(key_.data(), left.first(taken));
      };
      tree::on_lanes(left.size(), together);
      if (taken == 1) climb_layer(key_.data(), left[0], 0);
      for (member& one : left.first(taken)) {
        if (*one.answer != verdict::wrong_signature_type) *one.answer = conclude(one);
      }
      left = left.subspan(taken);
    }
    size_ = 0;
  }

 private:
  std::span<member> members() { return {reinterpret_cast<member*>(room_.data()), size_}; }

  /// The verdict on a signature that has reached the root of its bottom tree. Upper layers that
  /// have led from this tree to the key are not followed again: they sign one root and no other.
  verdict conclude(member& one) {
    const byte_view upper = one.signature.subspan(one.in.offset());
    const bool is_proven = !proven_layers_.empty() && same_public_bytes(upper, proven_layers_);
    if (is_proven) return decide(one.checker.tree, one.in, one.value, proven_root_);
    const typename tree::node bottom_root = one.value;
    for (unsigned layer = 1; layer < one.checker.layers; ++layer)
      climb_layer(key_.data(), one, layer);
    const verdict answer =
        decide(one.checker.tree, one.in, one.value, one.checker.root_in(key_.data()));
    if (answer == verdict::valid) {
      proven_layers_ = upper;
      proven_root_ = bottom_root;
    }
    return answer;
  }

  alignas(member) bytes<tree::leaf_batch * sizeof(member)> room_;
  std::size_t size_ = 0;
  bytes<4 + 2 * max_node_size> key_;
  std::size_t key_size_ = 0;
  std::optional<Checker>
      first_;  ///< The checker of this tree's first signature, as it was at first.
  byte_view proven_layers_;
  typename tree::node proven_root_;
};

template <class Profile, class Group, class Scheme>
verdict verify_batch_with(const Scheme& scheme, byte_view key, std::span<const signed_message> all,
                          std::span<verdict> answers) {
  for (verdict& answer : answers) answer = verdict::invalid;
  if (answers.size() != all.size() || all.empty()) return verdict::invalid;
  Group group;
  parser_of<Scheme, Profile> parser;
  parsed_signature found{verdict::invalid};
  byte_view parsed;  // What the parser read when it last ran, which is HSS's upper levels.
  for (std::size_t i = 0; i < all.size(); ++i) {
    const byte_view signature = all[i].signature;
    reader_of<Scheme> in(memory_source{signature});
    if (found.problem == undecided && signature.size() == all[i - 1].signature.size() &&
        same_public_bytes(signature.first(parsed.size()), parsed)) {
      in.seek(parsed.size());
    } else {
      found = parser.parse(scheme, key, in);
      parsed = signature.first(in.offset());
    }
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

/// Verifies many signatures of the set `Scheme` under one raw key. Each gets the verdict that
/// `verify` would give it, in the same place of `answers`.
///
/// It returns `verdict::valid` if all are valid, and otherwise the first verdict that is not. If
/// `all` is empty, or `answers` has another length, it returns `verdict::invalid` and sets every
/// answer to that.
///
/// Keep the signatures of HSS or XMSS^MT in the order of their indexes. Neighbours from one bottom
/// tree share the lanes, and one check of their upper levels.
template <signature_scheme Scheme, profile Profile = default_profile>
verdict verify_batch(byte_view public_key, std::span<const signed_message> all,
                     std::span<verdict> answers) {
  using group = detail::batch_group<typename detail::parser_of<Scheme, Profile>::checker>;
  return detail::verify_batch_with<Profile, group>(Scheme{}, public_key, all, answers);
}

}  // namespace hbs::inline HBS_ISA
