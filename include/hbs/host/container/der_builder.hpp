// Builds DER on the heap, from the inside out.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "hbs/container/der_reader.hpp"

namespace hbs::inline HBS_ISA {

/// Bytes on the heap, as the functions that make containers return them.
using byte_vector = std::vector<std::uint8_t>;

/// The bytes of a container that go around its content. Write `before`, then the content if it is
/// attached, and then `after`.
struct container_frame {
  byte_vector before;  ///< What comes before the content.
  byte_vector after;   ///< What comes after the content.
};

namespace detail {

inline void append(byte_vector& to, byte_view more) {
  const std::size_t at = to.size();
  to.resize(at + more.size());
  copy(more, byte_span(to).subspan(at));
}

inline byte_vector concatenated(std::initializer_list<byte_view> parts) {
  byte_vector all;
  for (const byte_view part : parts) append(all, part);
  return all;
}

/// The start of an element: its header and `parts`. Its last `later` bytes are written elsewhere.
inline byte_vector der_start(std::uint8_t tag, std::initializer_list<byte_view> parts,
                             std::uint64_t later) {
  const byte_vector contents = concatenated(parts);
  const std::uint64_t length = contents.size() + later;
  byte_vector element(2 + der_length_digits(length));
  writer out(element);
  write_der_header(out, tag, length);
  append(element, contents);
  return element;
}

inline byte_vector der_of(std::uint8_t tag, std::initializer_list<byte_view> parts) {
  return der_start(tag, parts, 0);
}

/// DER has the members of a SET OF in order (X.690 section 11.6).
inline byte_vector der_set_of(std::uint8_t tag, std::vector<byte_vector> members) {
  std::ranges::sort(
      members, [](byte_view a, byte_view b) { return std::ranges::lexicographical_compare(a, b); });
  byte_vector all;
  for (const byte_vector& member : members) append(all, member);
  return der_of(tag, {all});
}

/// An AlgorithmIdentifier without parameters.
inline byte_vector der_algorithm_of(byte_view oid) {
  return der_of(der_sequence, {der_of(der_oid, {oid})});
}

inline byte_vector der_small_number(std::uint8_t value) { return {der_integer, 1, value}; }

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
