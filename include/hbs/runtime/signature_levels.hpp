// Which one-time keys a signature says that it used.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hbs/base/cursor.hpp"
#include "hbs/base/verdict.hpp"
#include "hbs/engine/decision.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA::detail {

/// One level of a signature. Two one-time signatures by one key are equal if and only if their
/// digests are.
struct signature_level {
  unsigned level;  ///< Zero at the top.
  tree_shape shape;
  byte_view lms_key;   ///< For LMS, the tree's public key.
  std::uint64_t tree;  ///< For XMSS^MT, its number in the layer.
  std::uint32_t leaf;
  byte_view values;  ///< The one-time signature.
};

/// Walks the LMS or HSS signature that `data` starts with (RFC 8554 sections 5.4 and 6.2), by its
/// own type codes. The top level's `lms_key` is empty.
template <class Visit>
verdict walk_lms_signature(family scheme, byte_view data, const Visit& visit) {
  reader in(data);
  const auto wrong_type = [&] {
    return in.failed() ? verdict::wrong_signature_length : verdict::wrong_signature_type;
  };
  const std::uint32_t upper_levels = scheme == family::hss ? in.u32() : 0;
  if (upper_levels >= max_hss_levels) return verdict::wrong_level_count;
  for (unsigned level = 0; level <= upper_levels; ++level) {
    const std::size_t key = in.offset();
    std::optional<tree_shape> in_key;
    if (level > 0) {
      const std::uint32_t lms = in.u32();
      in_key = registered_lms({lms, in.u32()});
      if (!in_key) return wrong_type();
      in.seek(key + lms_key_size(in_key->n));
    }
    const std::size_t start = in.offset();
    const std::uint32_t leaf = in.u32();
    const std::uint32_t ots = in.u32();
    // The one-time type gives the size of what comes before the tree's type.
    const auto lowest = registered_lms({5 + (ots - 1) / 4 * 5, ots});
    if (!lowest) return wrong_type();
    const std::size_t values = start + 8 + lowest->n;
    const std::size_t values_size = std::size_t{lowest->n} * lowest->chains();
    in.seek(values + values_size);
    const auto shape = registered_lms({in.u32(), ots});
    if (!shape || (in_key && in_key != shape)) return wrong_type();
    if (data.size() - start < lms_signature_size(*shape)) return verdict::wrong_signature_length;
    if (leaf >= shape->leaves()) return verdict::index_out_of_range;
    in.seek(start + lms_signature_size(*shape));
    visit(signature_level{level, *shape, data.first(start).subspan(key), 0, leaf,
                          data.subspan(values, values_size)});
  }
  return undecided;
}

template <class Visit>
verdict visit_lms_levels(const parameters& top, byte_view key, byte_view signature,
                         const Visit& visit) {
  parameters found{top.scheme};
  const verdict form = walk_lms_signature(top.scheme, signature, [&](signature_level at) {
    if (at.level == 0) at.lms_key = key.subspan(lms_frame_size(top));
    found.trees[found.levels++] = at.shape;
    visit(at);
  });
  if (form != undecided) return form;
  if (found.levels != top.levels) return verdict::wrong_level_count;
  if (found.trees[0] != top.trees[0]) return verdict::wrong_signature_type;
  return signature.size() == signature_size(found) ? undecided : verdict::wrong_signature_length;
}

template <class Visit>
verdict visit_xmss_levels(const parameters& params, byte_view signature, const Visit& visit) {
  if (signature.size() != signature_size(params)) return verdict::wrong_signature_length;
  const xmss_format format(params);
  const std::uint64_t index = reader(signature).number(format.index_size);
  if (index >= params.capacity()) return verdict::index_out_of_range;
  for (unsigned level = 0; level < params.levels; ++level) {
    const byte_view values = signature.subspan(format.offset(params.levels - 1U - level),
                                               std::size_t{format.tree.n} * format.tree.chains());
    visit(signature_level{level,
                          format.tree,
                          {},
                          params.tree_at(level, index),
                          params.leaf_at(level, index),
                          values});
  }
  return undecided;
}

/// Calls `visit(signature_level)` from the top down, and verifies nothing. It returns `undecided`
/// for a well-formed signature; after any other answer, what was visited means nothing.
template <class Visit>
verdict visit_levels(family scheme, byte_view public_key, byte_view signature, const Visit& visit) {
  const result<parameters> params = parameters_of(scheme, public_key);
  if (!params) return verdict::wrong_key_type;
  return is_lms(scheme) ? visit_lms_levels(*params, public_key, signature, visit)
                        : visit_xmss_levels(*params, signature, visit);
}

}  // namespace hbs::inline HBS_ISA::detail
