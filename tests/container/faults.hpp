// What the tests of the containers share.
#pragma once

#include "hbs/container.hpp"
#include "support/catch.hpp"
#include "support/containers.hpp"

template <>
struct Catch::StringMaker<hbs::container_fault> {
  static std::string convert(hbs::container_fault value) { return to_string(value); }
};

namespace test {

using fault = hbs::container_fault;

/// Returns the fault, once it has seen that the answer is no and that no signature is given out.
template <class Content>
fault refusal(const hbs::container_verdict<Content>& found) {
  CHECK(found.answer != hbs::verdict::valid);
  CHECK(found.signature.empty());
  return found.fault;
}

/// Returns the offsets at which one changed bit leaves a file valid.
template <class IsValid>
std::vector<std::size_t> harmless_changes(const blob& file, const IsValid& is_valid) {
  std::vector<std::size_t> found;
  blob changed = file;
  for (std::size_t at = 0; at < file.size(); ++at) {
    changed[at] ^= static_cast<std::uint8_t>(1U << at % 8);
    if (is_valid(changed)) found.push_back(at);
    changed[at] = file[at];
  }
  return found;
}

/// Returns how many of a file's starts, and of its extensions by one byte, are valid.
template <class IsValid>
unsigned valid_cuts(const blob& file, const IsValid& is_valid) {
  unsigned count = is_valid(file + blob(1)) ? 1 : 0;
  for (std::size_t size = 0; size < file.size(); ++size)
    count += is_valid(to_blob(view(file).first(size))) ? 1U : 0U;
  return count;
}

}  // namespace test
