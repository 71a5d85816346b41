#include "flash.hpp"

#include "support/catch.hpp"

namespace {

/// The stalls in one pass over consecutive lines, each of which keeps the core busy for `work`.
std::uint32_t pass(m4::flash_model& flash, std::uint64_t& now, std::uint32_t lines,
                   std::uint32_t work) {
  std::uint32_t stalls = 0;
  for (std::uint32_t line = 0; line < lines; ++line) {
    const std::uint32_t stall = flash.fetch(line, now);
    stalls += stall;
    now += stall + work;
  }
  return stalls;
}

std::uint32_t second_pass(std::uint32_t lines) {
  m4::flash_model flash(5);
  std::uint64_t now = 0;
  pass(flash, now, lines, 4);
  return pass(flash, now, lines, 4);
}

}  // namespace

TEST_CASE("flash model: a jump to a new line waits in full, and a return to it does not") {
  m4::flash_model flash(5);
  CHECK(flash.fetch(10, 0) == 5);
  CHECK(flash.fetch(10, 6) == 0);
  CHECK(flash.fetch(20, 100) == 5);
  CHECK(flash.fetch(10, 200) == 0);
}

TEST_CASE("flash model: prefetch hides as much of a read as the line before takes to run") {
  for (const auto& [work, stall] : {std::pair{1U, 5U}, {4U, 2U}, {6U, 0U}, {8U, 0U}}) {
    m4::flash_model flash(5);
    std::uint64_t now = 0;
    CHECK(pass(flash, now, 11, work) == 5 + 10 * stall);
  }
}

TEST_CASE("flash model: a loop of 64 lines runs from the cache, and one of 65 does not") {
  CHECK(second_pass(64) == 0);
  CHECK(second_pass(65) == 5 + 64 * 2);
}

TEST_CASE("flash model: data has eight lines, and loses the least recently used") {
  m4::flash_model flash(3);
  for (std::uint32_t line = 0; line < 8; ++line) CHECK(flash.read(16 * line, 4) == 3);
  CHECK(flash.read(12, 4) == 0);
  CHECK(flash.read(16 * 8, 4) == 3);
  CHECK(flash.read(0, 4) == 0);
  CHECK(flash.read(16, 4) == 3);
}

TEST_CASE("flash model: a load across two lines reads both, and not from the code's cache") {
  m4::flash_model flash(3);
  flash.fetch(0, 0);
  CHECK(flash.read(14, 4) == 6);
}
