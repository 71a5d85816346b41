// Privilege, SVC, the MPU and the programming of flash.

#include <sstream>
#include <string>

#include "assemble.hpp"
#include "estimate.hpp"
#include "support/catch.hpp"

namespace test::privilege {
namespace {

constexpr const char* drop =
    "constant r2, 0x20000804; msr psp, r2; movs r2, #3; msr control, r2; isb; ";

/// Runs the lines, with `handler` for SVC. `require r, value` exits with 1 unless they are equal.
m4::estimate run(const std::string& lines, const std::string& handler = "bx lr") {
  std::ostringstream console;
  return m4::run_and_estimate(
      assemble(".macro require r, value; constant r7, \\value; cmp \\r, r7; bne wrong; .endm;"
               "constant r2, 0xE000ED08; constant r3, table; str r3, [r2]; " +
               lines + "; exit 0; wrong: exit 1; .thumb_func; handler: " + handler +
               "; .align 7; table: .space 44; .word handler"),
      0, console);
}

bool succeeds(const m4::estimate& ran) {
  return ran.end.why == m4::ending::cause::exited && ran.end.status == 0;
}

bool faults(const m4::estimate& ran, const char* why) {
  return ran.end.fault.find(why) != std::string::npos;
}

/// Region 0 lets anybody execute, and region 1 is the first 4 KB of RAM.
std::string protect(const std::string& ram_access) {
  return "constant r2, 0xE000ED94; movs r3, #0x10; str r3, [r2, #8]; constant r3, 0x0600003B;"
         "str r3, [r2, #12]; constant r3, 0x20000011; str r3, [r2, #8]; constant r3, (" +
         ram_access + " << 24 | 0x17); str r3, [r2, #12]; movs r3, #5; str r3, [r2]; ";
}

TEST_CASE("estimator: SVC stacks a frame, runs its handler with privilege, and returns") {
  const std::string handler =
      "require lr, 0xFFFFFFFD; mrs r4, ipsr; require r4, 11; mov r4, sp; require r4, 0x20001000;"
      "mrs r4, psp; require r4, 0x200007E0; ldr r5, [r4]; adds r5, #1; str r5, [r4]; movs r1, #0;"
      "constant r2, 0xE000ED98; str r1, [r2]; cmp r2, r1; bx lr";
  CHECK(succeeds(run(drop + std::string("movs r0, #6; movs r1, #9; cmp r0, r0; svc 0; bne wrong;"
                                        "require r0, 7; require r1, 9; mov r4, sp;"
                                        "require r4, 0x20000804; mrs r4, control; require r4, 3"),
                     handler)));
  CHECK(succeeds(run("svc 0; mrs r4, control; require r4, 0", "require lr, 0xFFFFFFF9; bx lr")));
}

TEST_CASE("estimator: only a handler gives privilege back") {
  const std::string write = "constant r2, 0xE000ED98; movs r3, #0; str r3, [r2]";
  const std::string take = "movs r2, #0; msr control, r2; isb; ";
  CHECK(faults(run(drop + write), "unprivileged"));
  CHECK(faults(run(drop + take + write), "unprivileged"));
  CHECK(faults(run(drop + ("svc 0; " + write)), "unprivileged"));
  CHECK(succeeds(run(drop + ("svc 0; " + write), take + "bx lr")));
}

TEST_CASE("estimator: an SVC that cannot be taken or returned from is a fault") {
  CHECK(faults(run("svc 0", "svc 0"), "cannot be taken"));
  CHECK(faults(run(protect("2") + drop + "svc 0"), "cannot be taken"));
  CHECK(faults(run("svc 0", "movs r2, #0; str r2, [sp, #28]; bx lr"), "not valid"));
  CHECK(faults(run("svc 0", "mvn lr, #14; bx lr"), "not valid"));
}

TEST_CASE("estimator: an SVC and its return are priced, and both stacks are counted") {
  CHECK(run("svc 0").cycles - run("nop").cycles >= 12 + 10);
  CHECK(run("sub sp, #16; b 1f; 1: " + (drop + std::string("sub sp, #40; b 2f; 2: nop"))).stack ==
        56);
}

TEST_CASE("estimator: the MPU stops a write by its access field and the privilege") {
  const std::string write = "mov r2, #0x20000000; str r2, [r2]";
  CHECK(succeeds(run(protect("3") + drop + write)));
  CHECK(succeeds(run(protect("2") + write)));
  CHECK(faults(run(protect("2") + drop + write), "MPU stopped a write"));
  CHECK(faults(run(protect("6") + write), "MPU stopped a write"));
  CHECK(faults(run(protect("3") + drop + "constant r2, 0x40023C04; str r2, [r2]"), "MPU stopped"));
}

TEST_CASE("estimator: flash takes a word only when unlocked, and only once") {
  const std::string unlock =
      "constant r2, 0x40023C00; constant r3, 0x45670123; str r3, [r2, #4]; constant r3, 0xCDEF89AB;"
      "str r3, [r2, #4]; ";
  const std::string set_up = "constant r2, 0x40023C00; movw r3, #0x201; str r3, [r2, #16]; ";
  const std::string write = "constant r4, 0x08010000; movs r5, #42; str r5, [r4]; ";
  CHECK(succeeds(run(unlock + set_up + write + "ldr r6, [r4]; require r6, 42")));
  CHECK(faults(run(set_up + write), "without being set up"));
  CHECK(faults(run(unlock + write), "without being set up"));
  CHECK(run(unlock + set_up + write + write).end.destroys_flash);
  CHECK(run(unlock + "constant r3, 0x1001A; str r3, [r2, #16]").end.destroys_flash);

  std::ostringstream console;
  m4::segment kept{0x08010000, m4::blob(4)};
  m4::run_and_keep(assemble(unlock + set_up + write + "exit 0"), 0, console, 0x00FF000F, kept);
  CHECK(kept.contents == m4::blob{0xFA, 0xFF, 0x00, 0xFF});
}

}  // namespace
}  // namespace test::privilege
