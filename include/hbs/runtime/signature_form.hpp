// What a signature says about itself. Nothing here verifies one.
#pragma once

#include <optional>

#include "hbs/base/verdict.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA {

/// A set that some bytes could be a signature of, as `for_each_form` finds it.
struct signature_form {
  parameters params;  ///< The set.
  /// The one-time key that the signature names in each level's tree, from the top.
  std::array<std::uint32_t, parameters::max_levels> leaves{};
};

namespace detail {

/// A form, or what is wrong with the bytes.
using form_result = result<signature_form, verdict>;

/// Reads the LMS or HSS signature that `data` starts with, by its own type codes (RFC 8554 sections
/// 5.4 and 6.2).
inline form_result read_lms_form(family scheme, byte_view data) {
  reader in(data);
  const auto wrong_type = [&] {
    return in.failed() ? verdict::wrong_signature_length : verdict::wrong_signature_type;
  };
  const std::uint32_t upper_levels = scheme == family::hss ? in.u32() : 0;
  if (upper_levels >= max_hss_levels) return verdict::wrong_level_count;
  signature_form form{{scheme}};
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
    form.leaves[level] = in.u32();
    const std::uint32_t ots = in.u32();
    // The one-time type gives the size of what comes before the tree's type.
    const auto lowest = registered_lms({5 + (ots - 1) / 4 * 5, ots});
    if (!lowest) return wrong_type();
    in.seek(start + 8 + std::size_t{lowest->n} * (1 + lowest->chains()));
    const auto shape = registered_lms({in.u32(), ots});
    if (!shape || (in_key && in_key != shape)) return wrong_type();
    if (data.size() - start < lms_signature_size(*shape)) return verdict::wrong_signature_length;
    if (form.leaves[level] >= shape->leaves()) return verdict::index_out_of_range;
    in.seek(start + lms_signature_size(*shape));
    form.params.trees[form.params.levels++] = *shape;
  }
  return form;
}

/// Reads the signature that `data` starts with, for a public key that names the set `top`.
inline form_result read_form(const parameters& top, byte_view data) {
  if (is_lms(top.scheme)) {
    const form_result form = read_lms_form(top.scheme, data);
    if (form && form->params.levels != top.levels) return verdict::wrong_level_count;
    if (form && form->params.trees[0] != top.trees[0]) return verdict::wrong_signature_type;
    return form;
  }
  if (data.size() < signature_size(top)) return verdict::wrong_signature_length;
  const std::uint64_t index = reader(data).number(xmss_format(top).index_size);
  if (index >= top.capacity()) return verdict::index_out_of_range;
  signature_form form{top};
  for (unsigned level = 0; level < top.levels; ++level)
    form.leaves[level] = top.leaf_at(level, index);
  return form;
}

}  // namespace detail

/// Calls `visit(signature_form)` for each registered set whose signatures have the form of these
/// raw bytes. Nothing is verified. An LMS or HSS signature names its set. An XMSS or XMSS^MT
/// signature shows only its length, which several sets share.
template <class Visit>
void for_each_form(byte_view signature, const Visit& visit) {
  const auto offer = [&](const detail::form_result& form) {
    const bool whole = form && signature_size(form->params) == signature.size();
    if (whole) visit(*form);
    return whole;
  };
  for (const family scheme : {family::hss, family::lms}) {
    if (offer(detail::read_lms_form(scheme, signature))) return;
  }
  for_each_registered([&](const parameters& set) {
    if (detail::is_xmss(set.scheme)) offer(detail::read_form(set, signature));
  });
}

}  // namespace hbs::inline HBS_ISA
