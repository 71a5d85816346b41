#include <set>
#include <string>

#include "support/catch.hpp"

namespace test::words_test {
namespace {

/// The value after the last has the words for no value at all.
template <class Enum>
void check_words_up_to(Enum last) {
  std::set<std::string> seen;
  for (unsigned value = 0; value <= static_cast<unsigned>(last) + 1; ++value) {
    INFO(value);
    CHECK(seen.insert(to_string(static_cast<Enum>(value))).second);
  }
}

}  // namespace

TEST_CASE("every status and verdict has words of its own") {
  check_words_up_to(hbs::status::io_failed);
  check_words_up_to(hbs::verdict::already_finished);
}

}  // namespace test::words_test
