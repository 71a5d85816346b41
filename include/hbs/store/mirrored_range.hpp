// A range of indexes in two copies, so that no torn write or rotten block loses or repeats one.
#pragma once

#include <optional>

#include "hbs/base/status.hpp"
#include "hbs/store/range_record.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Each copy has a block to itself, so writing one cannot damage anything else.
inline constexpr std::size_t block_size = 4096;

struct alignas(block_size) block {
  bytes<block_size> data;
};

/// What the two copies say.
struct mirror_reading {
  index_range range;  ///< The indexes that every valid copy still has.
  unsigned weaker;    ///< The damaged or older copy. While it is rewritten, the other holds.
  bool damaged;
};

// A `Device` has read(copy, block&), write(copy, const block&) and sync(), each of which returns
// false on failure. Its reads come from the medium, and not from a cache.

template <class Device>
std::optional<index_range> read_copy(Device& device, const range_codec& codec, unsigned copy) {
  block stored;
  if (!device.read(copy, stored)) return std::nullopt;
  for (const std::uint8_t padding : byte_view(stored.data).subspan(range_record_size)) {
    if (padding != 0) return std::nullopt;
  }
  return codec.read(stored.data);
}

template <class Device>
result<mirror_reading> read_mirror(Device& device, const range_codec& codec) {
  const std::optional<index_range> a = read_copy(device, codec, 0);
  const std::optional<index_range> b = read_copy(device, codec, 1);
  if (a && b) return mirror_reading{intersect(*a, *b), b->size() > a->size() ? 1U : 0U, false};
  if (a) return mirror_reading{*a, 1, true};
  if (b) return mirror_reading{*b, 0, true};
  return status::key_damaged;
}

/// The start of a commit. The sync makes durable whatever a crashed writer left in flight, so that
/// what is read is what a power cut would leave.
template <class Device>
result<mirror_reading> settle_mirror(Device& device, const range_codec& codec) {
  if (!device.sync()) return status::store_failed;
  return read_mirror(device, codec);
}

/// The end of a commit. A sync that failed is never tried again, since a second can succeed
/// without the data.
template <class Device>
status write_mirror(Device& device, const range_codec& codec, const mirror_reading& before,
                    const index_range& smaller) {
  block stored{};
  codec.write(smaller, stored.data);
  for (const unsigned copy : {before.weaker, 1 - before.weaker}) {
    if (!device.write(copy, stored) || !device.sync()) return status::store_failed;
  }
  return status::ok;
}

}  // namespace hbs::inline HBS_ISA::detail
