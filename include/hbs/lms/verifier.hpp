// LMS and HSS verification (RFC 8554 algorithms 6 and 6a, and section 6.3).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "hbs/base/cursor.hpp"
#include "hbs/engine/batch_verifier.hpp"
#include "hbs/engine/decision.hpp"
#include "hbs/engine/verifier.hpp"
#include "hbs/engine/winternitz.hpp"
#include "hbs/lms/codes.hpp"
#include "hbs/lms/inputs.hpp"

namespace hbs::inline HBS_ISA::detail {

HBS_INLINE lms_codes codes_in(const std::uint8_t* key) {
  return {load_be<std::uint32_t>(key), load_be<std::uint32_t>(key + 4)};
}

/// Checks one LMS signature; see engine/verifier.hpp. Its length, and the key's length and codes,
/// are known to be right.
template <class Tree>
class lms_checker {
 public:
  using tree_type = Tree;
  using node = typename Tree::node;
  using stream = serial_stream<typename Tree::context>;

  HBS_INLINE lms_checker(tree_shape shape, byte_view key) : tree_(shape, key.subspan(8)) {}

  template <class Reader>
  HBS_INLINE verdict begin(const std::uint8_t* key, Reader& in, stream& message) {
    q_ = in.u32();
    if (in.u32() != codes_in(key).ots) return verdict::wrong_signature_type;  // 6a step 2c
    if (q_ >= tree_.leaves()) return verdict::index_out_of_range;             // 6a step 2i
    node randomizer;
    in.read(randomizer);
    tree_.inputs.start_message(message, q_, randomizer);
    return undecided;
  }

  HBS_INLINE void finish(stream& message, node& digest) {
    tree_.inputs.hash.finish(message, digest);
  }

  template <class Reader>
  HBS_INLINE verdict check(const std::uint8_t* key, node& value, Reader& in) {
    leaf_from_signature(tree_, q_, value, in);
    if (in.u32() != codes_in(key).lms) return verdict::wrong_signature_type;  // 6a step 2g
    climb_to_root(tree_, value, q_, in);
    return decide(tree_, in, value, node_at<Tree::n>(key + 8 + lms_id_size));
  }

  /// The key is the tree's.
  static bool same_tree(const lms_checker& /*other*/) { return true; }

  template <class Lanes>
  static void check_together(const std::uint8_t* key, std::span<batch_member<lms_checker>> group) {
    Tree& tree = group[0].checker.tree_;
    for (auto& one : group) one.leaf = one.checker.q_;
    leaves_from_signatures<Lanes>(tree, group);
    for (auto& one : group) {
      if (one.in.u32() != codes_in(key).lms) *one.answer = verdict::wrong_signature_type;
    }
    climb_to_roots<Lanes>(tree, group);
    for (auto& one : group) {
      if (*one.answer == verdict::wrong_signature_type) continue;
      *one.answer =
          decide(one.checker.tree_, one.in, one.value, node_at<Tree::n>(key + 8 + lms_id_size));
    }
  }

 private:
  Tree tree_;
  std::uint32_t q_;
};

// `Levels` says which keys the caller accepts:
//   single                         whether there is one level, with constant shapes[0] and codes[0]
//   max_n                          of any level
//   has_count(count)
//   shape(level, codes)            the shape of that level, if it may have these codes
//   with_tree(level, shape, run)   returns run(std::type_identity<Tree>)
//   with_bottom(level, shape, run) the same, for the level that signs the message

template <class Rows>
constexpr std::size_t longest_node(const Rows& rows) {
  std::size_t longest = 0;
  for (const auto& row : rows) longest = greater<std::size_t>(longest, row.n);
  return longest;
}

/// An LMS public key out of a signature, read once and held where it cannot change.
template <class Levels>
struct held_key {
  bytes<lms_key_size(Levels::max_n)> encoded;
  tree_shape shape;

  [[nodiscard]] byte_view view() const { return byte_view(encoded).first(lms_key_size(shape.n)); }
};

/// Checks that `key` signed the key of `level`, which then takes its place.
template <class Levels, class Reader>
HBS_NOINLINE verdict follow_link(const Levels& levels, unsigned level, held_key<Levels>& key,
                                 Reader& in) {
  const std::size_t start = in.offset();
  held_key<Levels> child;
  in.seek(start + lms_signature_size(key.shape));
  if (in.remaining() < 8) return verdict::wrong_signature_length;
  in.read(byte_span(child.encoded).first(8));
  const std::optional<tree_shape> shape = levels.shape(level, codes_in(child.encoded.data()));
  if (!shape) return verdict::wrong_signature_type;
  child.shape = *shape;
  const byte_span rest = byte_span(child.encoded).subspan(8, lms_id_size + shape->n);
  if (in.remaining() < rest.size()) return verdict::wrong_signature_length;
  in.read(rest);

  const std::size_t end = in.offset();
  in.seek(start);
  // Volatile, and tested twice, so that skipping one instruction does not adopt a forged key.
  const volatile verdict link =
      levels.with_tree(level - 1, key.shape, [&]<class Tree>(std::type_identity<Tree>) {
        lms_checker<Tree> checker(key.shape, key.view());
        return run_checker(checker, key.encoded.data(), in, [&](auto& message) {
          message.update(child.view());
          return true;
        });
      });
  in.seek(end);
  if (link != verdict::valid) return link;
  if (link != verdict::valid) return verdict::invalid;
  key = child;
  return undecided;
}

/// Takes the level count off an HSS key, and checks the signature's against it.
template <class Levels, class Reader>
HBS_INLINE verdict take_count(const Levels& levels, byte_view& key, Reader& in,
                              std::uint32_t& count) {
  count = load_be<std::uint32_t>(key.data());
  key = key.subspan(4);
  if (!levels.has_count(count)) return verdict::wrong_level_count;
  if (in.remaining() < 4) return verdict::wrong_signature_length;
  return in.u32() == count - 1 ? undecided : verdict::wrong_level_count;
}

/// Checks the key and the upper levels, and hands the message's checker to `then`.
template <class Levels, class Reader, class Then>
HBS_INLINE verdict open_lms(const Levels& levels, bool is_hss, byte_view key, Reader& in,
                            const Then& then) {
  if (key.size() < 12) return verdict::wrong_key_length;
  std::uint32_t count = 1;
  const verdict framing = is_hss ? take_count(levels, key, in, count) : undecided;
  if (framing != undecided) return framing;

  const auto open_bottom = [&](tree_shape shape, byte_view own_key,
                               std::size_t size) HBS_INLINE_LAMBDA {
    if (in.remaining() != size) return verdict::wrong_signature_length;
    return levels.with_bottom(
        count - 1, shape, [&]<class Tree>(std::type_identity<Tree>) HBS_INLINE_LAMBDA {
          return then(std::type_identity<lms_checker<Tree>>{}, shape, own_key);
        });
  };
  if constexpr (Levels::single) {
    // All constants, and no copy of the key.
    constexpr tree_shape shape = Levels::shapes[0];
    constexpr lms_codes codes = Levels::codes[0];
    constexpr std::size_t key_size = lms_key_size(shape.n);
    constexpr std::size_t size = lms_signature_size(shape);
    if (codes_in(key.data()) != codes) return verdict::wrong_key_type;
    if (key.size() != key_size) return verdict::wrong_key_length;
    return open_bottom(shape, key, size);
  } else {
    const std::optional<tree_shape> top = levels.shape(0, codes_in(key.data()));
    if (!top) return verdict::wrong_key_type;
    if (key.size() != lms_key_size(top->n)) return verdict::wrong_key_length;
    held_key<Levels> held;
    held.shape = *top;
    copy(key, held.encoded);
    for (unsigned level = 1; level < count; ++level) {
      const verdict problem = follow_link(levels, level, held, in);
      if (problem != undecided) return problem;
    }
    return open_bottom(held.shape, held.view(), lms_signature_size(held.shape));
  }
}

}  // namespace hbs::inline HBS_ISA::detail
