// What a signature can be, judged without its key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "hbs/base/cursor.hpp"
#include "hbs/runtime/signature_levels.hpp"

namespace hbs::inline HBS_ISA::detail {

/// One way to take some bytes, or their start, as a signature. Nothing in it is verified.
struct signature_reading {
  parameters params;
  /// The one-time key that it names in each level's tree, from the top.
  std::array<std::uint32_t, parameters::max_levels> leaves{};
};

inline std::optional<signature_reading> lms_reading(family scheme, byte_view data) {
  signature_reading reading{{scheme}};
  const verdict form = walk_lms_signature(scheme, data, [&](const signature_level& at) {
    reading.leaves[at.level] = at.leaf;
    reading.params.trees[reading.params.levels++] = at.shape;
  });
  return form == undecided ? std::optional(reading) : std::nullopt;
}

inline std::optional<signature_reading> xmss_reading(const parameters& params, byte_view data) {
  const std::uint64_t index = reader(data).number(xmss_format(params).index_size);
  if (data.size() < signature_size(params) || index >= params.capacity()) return std::nullopt;
  signature_reading reading{params};
  for (unsigned level = 0; level < params.levels; ++level)
    reading.leaves[level] = params.leaf_at(level, index);
  return reading;
}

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
  if (offer(lms_reading(family::hss, signature)) || offer(lms_reading(family::lms, signature))) {
    return;
  }
  for_each_registered([&](const parameters& set) {
    if (is_xmss(set.scheme)) offer(xmss_reading(set, signature));
  });
}

}  // namespace hbs::inline HBS_ISA::detail
