#include "estimate.hpp"

#include <sstream>

#include "assemble.hpp"
#include "support/catch.hpp"

namespace {

m4::estimate run(const std::string& lines, std::uint32_t wait_states = 0) {
  std::ostringstream console;
  return m4::run_and_estimate(test::assemble(lines), wait_states, console);
}

/// Whether the lines leave this value in r5.
bool leaves(const std::string& lines, const std::string& value) {
  const m4::ending end =
      run(lines + "; constant r6, " + value + "; cmp r5, r6; bne 9f; exit 0; 9: exit 1").end;
  return end.why == m4::ending::cause::exited && end.status == 0;
}

test::finished command(const test::scratch& folder, const std::string& arguments) {
  return test::shell(folder, "'" HBS_M4_ESTIMATE "' " + arguments);
}

}  // namespace

TEST_CASE("estimator: a loop pays for each taken branch") {
  const m4::estimate total = run("movs r2, #10; 1: subs r2, #1; bne 1b; exit 0");
  CHECK(total.instructions == 1 + 20 + 4);
  CHECK(total.cycles == total.instructions + 9);
}

TEST_CASE("estimator: unaligned accesses are charged as they happen") {
  const auto at = [](const std::string& address) {
    return run("constant r2, " + address + "; ldr r3, [r2]; str r3, [r2]; exit 0").cycles;
  };
  CHECK(at("0x20000001") == at("0x20000000") + 4);
  CHECK(at("0x20000002") == at("0x20000000") + 2);
}

TEST_CASE("estimator: CYCCNT counts from what was written, and wraps") {
  // The block after the write: a refill, a load and the four instructions that check it.
  CHECK(leaves("registers r4; mov r5, #-2; str r5, [r4, #4]; b 1f; .align 2; 1: ldr r5, [r4, #4]",
               "(-2 + 1 + 2 + 4)"));
}

TEST_CASE("estimator: the firmware can read the count of instructions") {
  CHECK(leaves("registers r4; ldr r5, [r4, #0x800]", "7"));
}

TEST_CASE("estimator: VTOR keeps what a bootloader writes") {
  CHECK(leaves("constant r4, 0xE000ED08; mov r3, #0x400; str r3, [r4]; ldr r5, [r4]", "0x400"));
}

TEST_CASE("estimator: the lowest SP starts afresh when written, but the total keeps it") {
  const std::string deep = "registers r4; sub sp, #400; add sp, #400; b 1f; 1: ";
  const std::string afresh = "str r4, [r4, #0x804]; b 2f; 2: push {r0, r1}; pop {r0, r1}; ";
  CHECK(leaves(deep + "ldr r5, [r4, #0x804]", "(0x20001000 - 400)"));
  CHECK(leaves(deep + afresh + "ldr r5, [r4, #0x804]", "(0x20001000 - 8)"));
  CHECK(run(deep + afresh + "exit 0").stack == 400);
  CHECK(run("sub r0, sp, #64; mov sp, r0; b 1f; 1: exit 0").stack == 64);
}

TEST_CASE("estimator: wait states slow a long loop each time round, and a short one once") {
  const auto stalls = [](int size, int rounds) {
    const std::string lines = "movs r2, #" + std::to_string(rounds) + "; 1: .rept " +
                              std::to_string(size) + "; nop.w; .endr; subs r2, #1; bne 1b; exit 0";
    const m4::estimate slow = run(lines, 5);
    CHECK(slow.cycles == run(lines).cycles + slow.flash_stalls);
    return slow.flash_stalls;
  };
  CHECK(stalls(200, 3) == stalls(200, 2));
  CHECK(stalls(400, 3) >= stalls(400, 2) + 2 * 99);
}

TEST_CASE("estimator: wait states apply to data in flash, and not in RAM") {
  const auto at = [](const std::string& address) {
    return run("constant r2, " + address + "; ldr r3, [r2]; exit 0", 5).flash_stalls;
  };
  CHECK(at("0x08001000") == at("0x20000000") + 5);
}

TEST_CASE("estimator: a fault ends the run") {
  for (const char* line : {"udf 0", "bkpt 1", "movs r0, #1; bkpt 0xAB", "movs r0, #0; str r0, [r0]",
                           "mov r0, #0x40000000; ldr r0, [r0]"}) {
    INFO(line);
    CHECK(run(std::string(line) + "; exit 0").end.why == m4::ending::cause::faulted);
  }
}

TEST_CASE("estimator: an ELF file that is cut short anywhere is refused") {
  const test::scratch folder;
  test::build_elf(folder, "exit 0");
  const m4::blob whole = folder.read("firmware.elf");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    REQUIRE_THROWS_AS(m4::parse_elf(std::span(whole).first(size)), std::runtime_error);
  }
}

TEST_CASE("hbs_m4_estimate passes on the firmware's output and status") {
  const test::scratch folder;
  test::build_elf(folder, "print 0x08010000; print text; exit 1; text: .word 0");
  folder.write("first", m4::blob{'a', 'b', 0});
  folder.write("second", m4::blob{'c', 0});
  const test::finished result =
      command(folder, "--load first@0x08010000 --load second@text firmware.elf --wait-states 2");
  CHECK(result.status == 1);
  CHECK(result.out == "abc");
  CHECK(result.said("estimate: instructions=12 cycles="));
}

TEST_CASE("hbs_m4_estimate explains bad input and faults") {
  const test::scratch folder;
  test::build_elf(folder, "udf 0");
  for (const auto& [arguments, reason] : {
           std::pair{"firmware.elf", "0x08000010 in start+0x0"},
           {"absent.elf", "cannot read"},
           {"firmware.s", "not an ELF file"},
           {"firmware.elf --wait-states 16", "--wait-states"},
           {"firmware.elf --load firmware.s", "not FILE@ADDRESS"},
           {"firmware.elf --load firmware.s@0x100000000", "neither a 32-bit address"},
           {"firmware.elf --load firmware.s@0x083fffff", "do not lie in flash or RAM"},
       }) {
    const test::finished result = command(folder, arguments);
    INFO(arguments << ": " << result.err);
    CHECK(result.status == 125);
    CHECK(result.said(reason));
  }
}
