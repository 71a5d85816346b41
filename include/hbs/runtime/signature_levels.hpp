// Which one-time keys a signature says that it used.
#pragma once

#include <cstddef>
#include <cstdint>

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

template <class Visit>
verdict visit_lms_levels(const parameters& top, byte_view key, byte_view signature,
                         const Visit& visit) {
  byte_view rest = signature;
  const auto take = [&](std::size_t size) {
    const byte_view taken = rest.first(size);
    rest = rest.subspan(size);
    return taken;
  };
  const auto word = [](byte_view from, std::size_t at) {
    return load_be<std::uint32_t>(&from[at]);
  };
  if (rest.size() < 4) return verdict::wrong_signature_length;
  if (top.scheme == family::hss && word(take(4), 0) != top.levels - 1U)
    return verdict::wrong_level_count;
  key = key.subspan(lms_frame_size(top));
  tree_shape shape = top.trees[0];
  for (unsigned level = 0; level < top.levels; ++level) {
    if (level > 0) {
      if (rest.size() < 8) return verdict::wrong_signature_length;
      const auto lower = registered_lms({word(rest, 0), word(rest, 4)});
      if (!lower) return verdict::wrong_signature_type;
      shape = *lower;
      if (rest.size() < lms_key_size(shape.n)) return verdict::wrong_signature_length;
      key = take(lms_key_size(shape.n));
    }
    if (rest.size() < lms_signature_size(shape)) return verdict::wrong_signature_length;
    const byte_view own = take(lms_signature_size(shape));
    const std::size_t values = std::size_t{shape.n} * shape.chains();
    if (word(own, 4) != word(key, 4) || word(own, 8 + shape.n + values) != word(key, 0)) {
      return verdict::wrong_signature_type;
    }
    if (word(own, 0) >= shape.leaves()) return verdict::index_out_of_range;
    visit(signature_level{level, shape, key, 0, word(own, 0), own.subspan(8U + shape.n, values)});
  }
  return rest.empty() ? undecided : verdict::wrong_signature_length;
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
