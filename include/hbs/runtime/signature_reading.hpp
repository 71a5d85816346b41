// What a signature can be, judged without its key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "hbs/base/cursor.hpp"
#include "hbs/runtime/registry.hpp"

namespace hbs::inline HBS_ISA {

/// One way to take some bytes, or their start, as a signature. Nothing in it is verified.
struct signature_reading {
  parameters params;
  /// The one-time key that it names in each level's tree, from the top.
  std::array<std::uint32_t, parameters::max_levels> leaves{};
};

namespace detail {

/// Takes an LMS signature off `in`, and adds its level. RFC 8554 section 5.4.
inline bool take_lms_level(reader<>& in, signature_reading& to) {
  const std::size_t start = in.offset();
  const std::uint32_t leaf = in.u32();
  const std::uint32_t ots = in.u32();
  // The one-time type gives the size of what comes before the tree's type.
  const auto lowest = registered_lms({5 + (ots - 1) / 4 * 5, ots});
  if (!lowest) return false;
  in.seek(start + 8 + std::size_t{lowest->n} * (1 + lowest->chains()));
  const auto shape = registered_lms({in.u32(), ots});
  if (!shape || leaf >= shape->leaves() || in.remaining() < std::size_t{shape->n} * shape->height)
    return false;
  in.seek(start + lms_signature_size(*shape));
  to.leaves[to.params.levels] = leaf;
  to.params.trees[to.params.levels++] = *shape;
  return true;
}

inline std::optional<signature_reading> lms_reading(family scheme, byte_view data) {
  reader in(data);
  const std::uint32_t upper_levels = scheme == family::hss ? in.u32() : 0;
  signature_reading reading{{scheme}};
  if (upper_levels >= max_hss_levels || !take_lms_level(in, reading)) return std::nullopt;
  for (std::uint32_t level = 1; level <= upper_levels; ++level) {
    const std::size_t key = in.offset();
    const std::uint32_t lms = in.u32();
    const auto shape = registered_lms({lms, in.u32()});
    if (!shape) return std::nullopt;
    in.seek(key + lms_key_size(shape->n));
    if (!take_lms_level(in, reading) || reading.params.trees[level] != *shape) return std::nullopt;
  }
  return reading;
}

inline std::optional<signature_reading> xmss_reading(const parameters& params, byte_view data) {
  const std::uint64_t index = reader(data).number(xmss_format(params).index_size);
  if (data.size() < signature_size(params) || index >= params.capacity()) return std::nullopt;
  signature_reading reading{params};
  for (unsigned level = 0; level < params.levels; ++level)
    reading.leaves[level] = params.leaf_at(level, index);
  return reading;
}

}  // namespace detail

/// Calls `visit(signature_reading)` for each registered set of which these bytes, all of them, have
/// the form of a signature. LMS and HSS name their set. XMSS and XMSS^MT show only a length, which
/// several sets share.
template <class Visit>
void for_each_reading(byte_view signature, const Visit& visit) {
  const auto offer = [&](const std::optional<signature_reading>& reading) {
    const bool whole = reading && signature_size(reading->params) == signature.size();
    if (whole) visit(*reading);
    return whole;
  };
  if (offer(detail::lms_reading(family::hss, signature)) ||
      offer(detail::lms_reading(family::lms, signature))) {
    return;
  }
  for_each_registered([&](const parameters& set) {
    if (detail::is_xmss(set.scheme)) offer(detail::xmss_reading(set, signature));
  });
}

}  // namespace hbs::inline HBS_ISA
