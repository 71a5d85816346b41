// Runs the loaded cases on the device, and names those that fail.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "board.h"
#include "cases.hpp"

/// The linker gives it the address at which QEMU loads the file.
extern "C" const std::uint8_t loaded_cases[];  // NOLINT(modernize-avoid-c-arrays): size unknown

namespace test {

using device_case = basic_case<hbs::byte_view>;

/// What went wrong, or null.
using failure = const char*;
inline constexpr failure no_such_set = "this program does not have the set";

inline hbs::parameters params_of(const device_case& c) {
  hbs::parameters params;
  std::memcpy(&params, c.params.data(), sizeof params);
  return params;
}

inline failure judge(const device_case& c, hbs::verdict answer) {
  return (answer == hbs::verdict::valid) == (c.what == task::accept) ? nullptr : to_string(answer);
}

/// Calls `check` with the set that the case names.
template <class Sets, class Check>
failure with_set(const device_case& c, const Check& check) {
  failure found = no_such_set;
  Sets::for_each([&]<class Set>(Set set) {
    if (std::memcmp(&Set::params, c.params.data(), c.params.size()) == 0) found = check(set);
  });
  return found;
}

inline const std::uint8_t* read_case(const std::uint8_t* at, device_case& c) {
  c.what = static_cast<task>(*at++);
  for (hbs::byte_view* field : c.fields()) {
    *field = {at + 5 + at[4], hbs::detail::load_be<std::uint32_t>(at)};
    at = field->data() + field->size();
  }
  return at;
}

/// Each name is printed first, so that a fault or a hang shows its case too.
inline bool run_cases(const char* profile, failure (*check)(const device_case&)) {
  unsigned count = 0;
  unsigned failed = 0;
  for (const std::uint8_t* at = loaded_cases; static_cast<task>(*at) != task::end; ++count) {
    device_case c;
    at = read_case(at, c);
    board_print(profile);
    board_print(": ");
    board_print(reinterpret_cast<const char*>(c.name.data()));
    const failure found = check(c);
    board_print(found == nullptr ? " ok" : " FAILED: ");
    if (found != nullptr) board_print(found);
    board_print("\n");
    failed += found != nullptr ? 1 : 0;
  }
  board_print_number(count - failed);
  board_print(" of ");
  board_print_number(count);
  board_print(" cases passed\n");
  return count != 0 && failed == 0;
}

/// In matrix_keygen.cpp, so that two translation units use the kernels.
failure generate_fast(const device_case& c);
failure generate_small(const device_case& c);

}  // namespace test
