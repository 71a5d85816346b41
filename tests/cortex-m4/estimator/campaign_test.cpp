#include "campaign.hpp"

#include <algorithm>
#include <vector>

#include "assemble.hpp"
#include "mpu.hpp"
#include "support/catch.hpp"

namespace {

using texts = std::vector<std::string>;

/// The lines go to `refuse` or to `secret`, and refuse if they run off their end.
m4::campaign_result campaign(const std::string& lines, m4::campaign_plan plan = {}) {
  const m4::firmware program =
      test::assemble(lines + "; refuse: exit 1; udf 0; .align 5; secret: exit 0");
  plan.forbidden_start = program.address_of("secret");
  plan.forbidden_end = program.address_of("code_end");
  plan.patience = 1000;
  plan.targets = {program.address_of("refuse"), plan.forbidden_start + 2};
  return m4::run_campaign(program, plan);
}

/// The mnemonics of the instructions whose loss opens a hole.
texts holes(const std::string& lines) {
  texts found;
  for (const m4::hole& each : campaign(lines).holes) {
    found.push_back(each.instruction.substr(0, each.instruction.find(' ')));
  }
  return found;
}

}  // namespace

TEST_CASE("campaign: one test has holes, and the same test made twice has none") {
  const std::string once = "movs r2, #0; cmp r2, #1; bne refuse; ";
  CHECK(holes(once + "b secret") == texts{"cmp", "bne"});
  CHECK(holes(once + once + "b secret").empty());
}

TEST_CASE("campaign: wide instructions, IT and what it governs are all skipped") {
  CHECK(holes("b.w refuse; b secret") == texts{"b.w"});
  CHECK(holes("movs r2, #1; movs r2, #1; it eq; beq secret") == texts{"it"});
  CHECK(holes("movs r2, #1; movs r2, #1; it ne; movne r2, #0; cmp r2, #1; beq secret") ==
        texts{"movs"});
}

TEST_CASE("campaign: a skip lasts for one execution, and leaves nothing behind") {
  // The count is in RAM. It ends at 4 only if exactly one increment of the five is lost.
  const std::string loop =
      "movs r2, #5; mov r4, #0x20000000; 1: ldr r3, [r4]; adds r3, #1; str r3, [r4];"
      "subs r2, #1; bne 1b; ldr r3, [r4]; cmp r3, #4; beq secret";
  std::vector<std::uint64_t> executions;
  for (const m4::hole& each : campaign(loop).holes) {
    if (each.instruction == "adds r3, #1") executions.push_back(each.execution);
  }
  CHECK(executions == std::vector<std::uint64_t>{1, 2, 4, 5});
}

TEST_CASE("campaign: the edge sets how many executions of an address are skipped") {
  const std::string loop = "movs r2, #10; 1: subs r2, #1; bne 1b";
  const m4::campaign_result narrow = campaign(loop, {.edge = 1});
  CHECK(narrow.addresses == 3 + 4);
  CHECK(narrow.executed == 21 + 4);
  CHECK(narrow.tried() == 5 + 4);
  CHECK(narrow.hung >= 1);
  CHECK(narrow.faulted >= 1);
  CHECK(campaign(loop, {.edge = 5}).tried() == narrow.executed);
}

TEST_CASE("campaign: a seeded sample reaches the middle of a loop") {
  // The sum is 50 only if the execution that adds 5 is lost.
  const std::string loop =
      "movs r2, #10; movs r3, #0; 1: add r3, r2; subs r2, #1; bne 1b; cmp r3, #50; beq secret";
  const auto finds = [&](std::uint32_t sample, std::uint32_t seed) {
    const m4::campaign_result result = campaign(loop, {.sample = sample, .seed = seed});
    CHECK(result.tried() == 8 + 12 + std::min(sample, 18U));
    return std::ranges::count(result.holes, 6U, &m4::hole::execution) != 0;
  };
  CHECK_FALSE(finds(0, 1));
  CHECK(finds(1000, 1));
  unsigned found = 0;
  for (std::uint32_t seed = 0; seed < 10; ++seed) found += finds(9, seed) ? 1U : 0U;
  CHECK((found > 0 && found < 10));
}

TEST_CASE("campaign: a jump to forged bytes is aimed at every target, in either byte order") {
  for (const std::string order : {"", "rev r3, r3; "}) {
    const m4::campaign_result result =
        campaign("constant r2, 0x08010005; ldr r3, [r2]; " + order + "b refuse; bx r3",
                 {.forged = {{0x08010000, 0x08010040}}});
    CHECK(result.baited == 1);
    REQUIRE(result.holes.size() == 1);
    CHECK(result.holes[0].aimed_at % 32 == 0);
    CHECK(result.holes[0].aimed_at != 0);
    CHECK(result.aimed > 6);
  }
}

TEST_CASE("campaign: a register can start stale, and the skips can be kept to one range") {
  const std::string lines = "movs r5, #0; movs r2, #1; cmp r5, #7; beq secret";
  CHECK(campaign(lines).holes.empty());
  CHECK(campaign(lines, {.stale = {0, 7}}).holes.size() == 1);
  CHECK(campaign(lines, {.stale = {0, 7}, .scope = {test::code_start + 2, test::code_start + 6}})
            .tried() == 2);
}

TEST_CASE("campaign: programming another value than the run with no skip is a hole") {
  CHECK(holes("constant r2, 0x40023C00; constant r3, 0x45670123; str r3, [r2, #4];"
              "constant r3, 0xCDEF89AB; str r3, [r2, #4]; movs r3, #0; movw r3, #0x201;"
              "str r3, [r2, #16]; constant r4, 0x08010000; adds r5, #1; str r5, [r4]") ==
        texts{"movt", "adds"});
}

TEST_CASE("campaign: an IT block that crosses a page is skipped in like any other") {
  const m4::campaign_result result = campaign(
      "b 1f; udf 0; .org 0xff6; 1: movs r2, #1; movs r2, #1; cmp r3, #0; ittt eq; moveq r3, r3;"
      "moveq r3, r3; moveq r2, #0; cmp r2, #1; beq secret");
  CHECK(result.tried() == result.executed);
  CHECK(std::ranges::count(result.holes, 0x08001002U, &m4::hole::address) == 1);
}

TEST_CASE("campaign: pointing VTOR at the range is a hole, and a jump that must fault is not") {
  CHECK(holes("constant r2, 0xE000ED08; adr r3, secret; b refuse; str r3, [r2]") == texts{"b"});
  CHECK(holes("adr r3, secret + 1; b refuse; bx r3") == texts{"b"});
  CHECK(holes("adr r3, secret; b refuse; bx r3").empty());
}

TEST_CASE("campaign: firmware must refuse cleanly with no skip") {
  CHECK_THROWS_AS(campaign("b secret"), std::runtime_error);
  CHECK_THROWS_AS(campaign("udf 0"), std::runtime_error);
}

TEST_CASE("campaign: a jump that the MPU stops is listed apart from the holes") {
  const auto with_control = [](const std::string& value) {
    // The one region is the 32 bytes at `secret`.
    return campaign(
        "constant r2, 0xE000ED94; constant r3, secret; str r3, [r2, #8]; constant r3, 0x16000009;"
        "str r3, [r2, #12]; movs r3, #" +
        value + "; str r3, [r2]; b refuse; b secret");
  };
  CHECK(with_control("5").contained.size() == 1);
  CHECK(with_control("5").holes.empty());
  CHECK(with_control("0").holes.size() == 1);
}

TEST_CASE("campaign: the highest MPU region that covers an address decides") {
  m4::mpu unit;
  const auto define = [&](std::uint32_t number, std::uint32_t base, std::uint32_t attributes) {
    unit.write(0xE000ED9C, base | 0x10U | number);
    unit.write(0xE000EDA0, attributes);
  };
  define(0, 0x1000, 0x16008017);  // 4 KB but for its last eighth, execute-never.
  define(1, 0x1100, 0x0600000F);  // 256 bytes.
  unit.write(0xE000ED94, 5);
  for (const std::uint32_t at : {0x1000U, 0x1200U, 0x1DFEU})
    CHECK(unit.to_execute(at) == m4::permission::nobody);
  CHECK(unit.to_execute(0x1100) == m4::permission::anybody);
  for (const std::uint32_t at : {0xFFEU, 0x1E00U, 0x2000U}) {
    CHECK(unit.to_execute(at) == m4::permission::privileged);
  }
}
