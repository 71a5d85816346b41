// Encodes a struct as its fields in order, big-endian and without padding, so that a stored format
// is declared once.
#pragma once

#include <boost/pfr/core.hpp>

#include "hbs/base/cursor.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t N>
inline constexpr bool is_std_array<std::array<T, N>> = true;

/// Calls `visit` on every integer and enum in a record, through its arrays and structs.
template <class T, class Visit>
constexpr void for_each_number(T& value, const Visit& visit) {
  using plain = std::remove_const_t<T>;
  if constexpr (std::is_unsigned_v<plain> || std::is_enum_v<plain>) {
    visit(value);
  } else if constexpr (is_std_array<plain>) {
    for (auto& element : value) for_each_number(element, visit);
  } else {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (for_each_number(boost::pfr::get<I>(value), visit), ...);
    }(std::make_index_sequence<boost::pfr::tuple_size_v<plain>>{});
  }
}

template <class Record>
inline constexpr std::size_t record_size = [] {
  std::size_t size = 0;
  const Record sample{};
  for_each_number(sample, [&](auto number) { size += sizeof number; });
  return size;
}();

template <class Record>
void write_record(writer& out, const Record& record) {
  for_each_number(record, [&](auto x) { out.number(static_cast<std::uint64_t>(x), sizeof x); });
}

template <class Record, class Reader>
void read_record(Reader& in, Record& record) {
  for_each_number(record, [&]<class T>(T& x) { x = static_cast<T>(in.number(sizeof x)); });
}

}  // namespace hbs::inline HBS_ISA::detail
