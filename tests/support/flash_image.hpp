// Four sectors of flash that never fail, as the bytes that they hold.
#pragma once

#include <algorithm>
#include <cstddef>
#include <stdexcept>

#include "hbs/base/bytes.hpp"
#include "support/data.hpp"

namespace test {

template <std::size_t SectorSize, std::size_t Unit>
struct flash_image {
  static constexpr std::size_t sector_size = SectorSize;
  static constexpr std::size_t program_unit = Unit;

  hbs::byte_span at(unsigned sector, std::size_t offset, std::size_t size) {
    if (sector >= 4 || offset + size > sector_size) throw std::out_of_range("outside the flash");
    return hbs::byte_span(cells).subspan(sector * sector_size + offset, size);
  }
  bool read(unsigned sector, std::size_t offset, hbs::byte_span out) {
    std::ranges::copy(at(sector, offset, out.size()), out.begin());
    return true;
  }
  bool program(unsigned sector, std::size_t offset, hbs::byte_view data) {
    std::ranges::copy(data, at(sector, offset, data.size()).begin());
    return true;
  }
  bool erase(unsigned sector) {
    std::ranges::fill(at(sector, 0, sector_size), 0xFF);
    return true;
  }

  blob cells = blob(4 * sector_size, 0xFF);
};

}  // namespace test
