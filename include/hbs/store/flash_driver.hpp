// What signing on a device asks of its flash.
#pragma once

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA {

/// The driver that you supply for a device's flash. The flash has sectors of `Flash::sector_size`
/// bytes. The library numbers them from 0, and the driver maps those numbers to sectors that
/// nothing else uses. Each call returns when the medium has done the work, and is true if it
/// succeeded.
///
/// - `read(sector, offset, out)` reads from the medium, and not from a cache. It returns false for
///   an ECC error.
/// - `program(sector, offset, data)` writes. The offset and the size are multiples of
///   `Flash::program_unit`, and `data` may have any alignment. The library never programs a unit
///   twice between erases, even if power failed in the first attempt.
/// - `erase(sector)` erases a whole sector.
///
/// Erased cells must read as FF. On a chip where they fail ECC instead, the driver must also have
/// `bool is_erased(sector, offset, size)`, which runs the chip's own check for blank cells.
///
/// A power cut may leave anything in the units or the sector being changed, but must change nothing
/// else.
template <class Flash>
concept flash_driver =
    requires(Flash flash, unsigned sector, std::size_t offset, byte_span out, byte_view data) {
      requires Flash::program_unit >= 1;
      requires Flash::sector_size % Flash::program_unit == 0;
      { flash.read(sector, offset, out) } -> std::same_as<bool>;
      { flash.program(sector, offset, data) } -> std::same_as<bool>;
      { flash.erase(sector) } -> std::same_as<bool>;
    };

namespace detail {

/// `size`, rounded up to whole program units.
template <flash_driver Flash>
constexpr std::size_t in_units(std::size_t size) {
  return (size + Flash::program_unit - 1) / Flash::program_unit * Flash::program_unit;
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
