// The HSS private key that Bouncy Castle writes in PKCS #8. The layout is that of its output in
// releases 1.78 and 1.87, and is no standard.
#pragma once

#include <optional>

#include "hbs/encoding/x509.hpp"
#include "hbs/key/foreign_key.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A big-endian integer of up to 8 bytes. Past the end there are zeros.
inline std::uint64_t take_number(decoder& in, std::size_t size = 4) {
  std::uint64_t value = 0;
  for (; size > 0; --size) value = value << 8U | in.next();
  return value;
}

inline std::optional<tree_shape> take_lms_types(decoder& in) {
  return registered_lms(
      {static_cast<std::uint32_t>(take_number(in)), static_cast<std::uint32_t>(take_number(in))});
}

/// The trees that a key was using, and its range.
struct castle_key {
  parameters params{family::hss};
  secret<bytes<32 + lms_id_size>> seed;
  bytes<lms_id_size> bottom_id{};
  std::uint64_t bottom_tree_start = 0;  ///< The first index of that tree.
  std::uint64_t next = 0;
  std::uint64_t end = 0;

  [[nodiscard]] byte_view top_seed() const { return byte_view(*seed).first(seed_size(params)); }
};

/// One tree: a version, the two types, I, the next leaf, the end of its leaves, the seed's length
/// and SEED. Version 1 of the key adds a count of cached nodes, and those nodes.
inline bool take_castle_tree(decoder& in, bool is_bottom, bool has_cache, castle_key& out) {
  if (take_number(in) != 0) return false;
  const std::optional<tree_shape> shape = take_lms_types(in);
  if (!shape) return false;
  in.read(out.bottom_id);
  const std::uint64_t leaf = take_number(in);
  const std::uint64_t end = take_number(in);
  // A lower tree's seed has the length of its parent's nodes.
  const std::uint64_t length = take_number(in);
  if (length > in.size() || end > shape->leaves()) return false;
  decoder seed = in.take(static_cast<std::size_t>(length));
  if (out.params.levels == 0) {
    if (length != shape->n) return false;
    seed.read(*out.seed);
    copy(out.bottom_id, byte_span(*out.seed).subspan(shape->n));
  }
  out.params.trees[out.params.levels++] = *shape;
  const std::uint64_t cached = has_cache ? take_number(in) * shape->n : 0;
  if (cached > in.size() || leaf > shape->leaves()) return false;
  in.take(static_cast<std::size_t>(cached));

  // An upper tree has spent the leaf that signed the tree below it.
  if (!is_bottom && leaf == 0) return false;
  out.bottom_tree_start = (out.bottom_tree_start << shape->height) + (is_bottom ? 0 : leaf - 1);
  if (is_bottom) out.next = greater(out.next, out.bottom_tree_start + leaf);
  if (out.params.levels == 1 && is_bottom) out.end = lesser(out.end, end);
  return true;
}

/// The levels; then a version, the levels again, the next index, the end of the range and a flag
/// for a shard; and then each tree. Older releases write a single tree straight after the levels.
inline bool take_castle_key(decoder in, castle_key& out) {
  const std::uint64_t levels = take_number(in);
  decoder header = in;
  const std::uint64_t version = take_number(header);
  out.end = ~std::uint64_t{0};
  if (take_number(header) == levels) {
    out.next = take_number(header, 8);
    out.end = take_number(header, 8);
    header.next();
    in = header;
  } else if (levels != 1) {
    return false;
  }
  if (levels == 0 || levels > max_hss_levels || version > 1) return false;
  for (std::uint64_t level = 1; level <= levels; ++level) {
    if (!take_castle_tree(in, level == levels, version == 1, out)) return false;
  }
  return true;
}

template <class Hash, std::size_t N, class Profile>
bool derives_bottom_tree(const castle_key& key) {
  using tree = lms_tree<Hash, N, Profile, standard_digits>;
  const keyed_tree<tree> derived = lms_linking::derive_tree<tree>(
      key.params, key.top_seed(), key.params.levels - 1U, key.bottom_tree_start);
  wipe_hash_stack<tree>();
  return equal(derived.tree.inputs.id(), key.bottom_id);
}

/// Whether the lower trees are those that hbs derives from the top seed. If they were not, an upper
/// one-time key that has signed one tree there would sign another here.
template <class Profile>
bool has_derived_trees(const castle_key& key) {
  const tree_shape top = key.params.trees[0];
  if (top.hash == hash_id::sha256) {
    return top.n == 32 ? derives_bottom_tree<sha256, 32, Profile>(key)
                       : derives_bottom_tree<sha256, 24, Profile>(key);
  }
  return top.n == 32 ? derives_bottom_tree<shake256, 32, Profile>(key)
                     : derives_bottom_tree<shake256, 24, Profile>(key);
}

}  // namespace hbs::inline HBS_ISA::detail
