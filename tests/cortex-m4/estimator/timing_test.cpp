#include "timing.hpp"

#include <vector>

#include "assemble.hpp"
#include "decoder.hpp"
#include "support/catch.hpp"

namespace {

m4::block_timing block(const std::string& lines) {
  const m4::firmware program = test::assemble(lines);
  const auto code = std::span(program.segments.front().contents)
                        .subspan(test::code_start - program.vector_table,
                                 program.address_of("code_end") - test::code_start);
  return m4::time_block(m4::decoder().decode(code, test::code_start));
}

std::uint32_t cycles(const std::string& lines) { return block(lines).cycles; }

}  // namespace

TEST_CASE("estimator: arithmetic takes one cycle, and division seven") {
  CHECK(cycles("adds r0, #1; eor r0, r1, r0, ror #7; mla r0, r1, r2, r0; cmp r0, #1") == 4);
  CHECK(cycles("udiv r0, r1, r2") == 7);
  CHECK(cycles("sdiv r0, r1, r2") == 7);
}

TEST_CASE("estimator: a load takes two cycles, or one straight after another") {
  CHECK(cycles("ldr r0, [r1]") == 2);
  CHECK(cycles("ldr r0, [r1]; ldrb r2, [r1]; ldrsh r3, [r1, r4]") == 2 + 1 + 1);
  CHECK(cycles("ldr r0, [r1]; nop; ldr r2, [r1]") == 2 + 1 + 2);
}

TEST_CASE("estimator: a load does not overlap one that makes its address") {
  CHECK(cycles("ldr r0, [r1]; ldr r2, [r0]") == 2 + 2);
  CHECK(cycles("ldr r0, [r1]; ldr r2, [r3, r0]") == 2 + 2);
  CHECK(cycles("ldr r0, [r1], #4; ldr r2, [r1]") == 2 + 2);
  CHECK(cycles("ldr r0, [r1], #4; ldr r2, [r3]") == 2 + 1);
}

TEST_CASE("estimator: a wide load across two words does not overlap") {
  CHECK(cycles("ldr.w r0, [r1]; ldr.w r2, [r1]") == 2 + 1);
  CHECK(cycles("ldr.n r0, [r1]; ldr.w r2, [r1]") == 2 + 2);
}

TEST_CASE("estimator: a literal takes three cycles, and overlaps on neither side") {
  CHECK(cycles("ldr r0, [r1]; ldr r2, [pc, #8]; ldr r3, [r1]") == 2 + 3 + 2);
}

TEST_CASE("estimator: a store takes one cycle, or two with an index, less one after a load") {
  CHECK(cycles("str r0, [r1]; strb r0, [r1, #4]") == 1 + 1);
  CHECK(cycles("str r0, [r1, r2]") == 2);
  CHECK(cycles("ldr r0, [r1]; str r0, [r2]") == 2 + 0);
  CHECK(cycles("ldr r0, [r1]; str r0, [r2, r3]") == 2 + 1);
  CHECK(cycles("strex r0, r1, [r2]") == 2);
}

TEST_CASE("estimator: a buffered store delays a load, and a store from the base it updated") {
  CHECK(cycles("str r0, [r1]; ldr r2, [r3]") == 1 + 3);
  CHECK(cycles("str r0, [r1, r4]; ldr r2, [r3]") == 2 + 2);
  CHECK(cycles("str r0, [r1], #4; str r2, [r1]") == 1 + 2);
  CHECK(cycles("str r0, [r1], #4; str r2, [r3]") == 1 + 1);
}

TEST_CASE("estimator: an address that was just computed costs a cycle") {
  CHECK(cycles("adds r1, #4; ldr r0, [r1]") == 1 + 3);
  CHECK(cycles("adds r2, #4; ldr r0, [r1, r2]") == 1 + 3);
  CHECK(cycles("adds r1, #4; str r0, [r1]") == 1 + 2);
  CHECK(cycles("adds r1, #4; ldm r1!, {r2, r3}") == 1 + 4);
  CHECK(cycles("adds r0, #4; str r0, [r1]") == 1 + 1);
  CHECK(cycles("cmp r1, #4; ldr r0, [r1]") == 1 + 2);
}

TEST_CASE("estimator: moving several words takes a cycle more than their number") {
  CHECK(cycles("ldrd r0, r1, [r2]") == 3);
  CHECK(cycles("strd r0, r1, [r2]") == 3);
  CHECK(cycles("push {r4-r7, lr}") == 6);
  CHECK(cycles("pop {r4, r5}") == 3);
  CHECK(cycles("ldm r0, {r1-r8}") == 9);
  CHECK(cycles("stmdb r0!, {r1-r3}") == 4);
  CHECK(cycles("vpush {d8, d9}") == 5);
}

TEST_CASE("estimator: IT is free after a narrow instruction") {
  CHECK(cycles("cmp.n r0, #0; it eq; moveq r0, r1") == 2);
  CHECK(cycles("cmp.w r0, #0; it eq; moveq r0, r1") == 3);
}

TEST_CASE("estimator: floating-point instructions have their own times") {
  CHECK(cycles("vadd.f32 s0, s1, s2; vmov r0, s0") == 2);
  CHECK(cycles("vmov r0, r1, d0") == 2);
  CHECK(cycles("vfma.f32 s0, s1, s2") == 3);
  CHECK(cycles("vdiv.f32 s0, s1, s2") == 14);
  CHECK(cycles("vldr s0, [r0]") == 2);
  CHECK(cycles("vldr d0, [r0]") == 3);
  CHECK(cycles("vstr s0, [r0]") == 2);
}

TEST_CASE("estimator: the refill grows with how late a branch's target is known") {
  const auto cost = [](const std::string& line) {
    const m4::block_timing timed = block(line);
    return std::vector{timed.cycles, timed.refill};
  };
  CHECK(cost("nop") == std::vector{1U, 0U});
  CHECK(cost("b start") == std::vector{1U, 1U});
  CHECK(cost("bl start") == std::vector{1U, 1U});
  CHECK(cost("bx lr") == std::vector{1U, 2U});
  CHECK(cost("mov pc, r0") == std::vector{1U, 2U});
  CHECK(cost("ldr pc, [r0]") == std::vector{2U, 3U});
  CHECK(cost("pop {r4, pc}") == std::vector{3U, 3U});
  CHECK(cost("ldm r0, {r4, pc}") == std::vector{3U, 3U});
  CHECK(cost("tbb [r0, r1]") == std::vector{3U, 3U});
}

TEST_CASE("estimator: only a taken branch refills, and for longer if its target spans words") {
  m4::block_timing next;
  next.address = test::code_start + 2;
  m4::block_timing far;
  CHECK(m4::branch_penalty(block("beq.n ."), next) == 0);
  CHECK(m4::branch_penalty(block("beq.n ."), far) == 1);
  CHECK(m4::branch_penalty(block("b.n . + 2"), next) == 1);
  CHECK(block("cbz r0, . + 8").may_fall_through);
  far.starts_across_words = true;
  CHECK(m4::branch_penalty(block("bx lr"), far) == 3);
  CHECK(m4::branch_penalty(block("nop"), far) == 0);
}

TEST_CASE("estimator: an unaligned access costs a cycle for each extra piece") {
  const auto penalties = [](std::uint32_t size) {
    std::vector<std::uint32_t> each(4);
    for (std::uint32_t at = 0; at < 4; ++at) each[at] = m4::alignment_penalty(at, size);
    return each;
  };
  CHECK(penalties(1) == std::vector{0U, 0U, 0U, 0U});
  CHECK(penalties(2) == std::vector{0U, 1U, 0U, 1U});
  CHECK(penalties(4) == std::vector{0U, 2U, 1U, 2U});
}

TEST_CASE("estimator: a block's stack depth is the deepest point within it") {
  CHECK(block("push {r4, lr}; sub sp, #16; add sp, #16; pop {r4, pc}").stack_depth == 24);
  CHECK(block("subw sp, sp, #1000; addw sp, sp, #1000; vpush {d8}").stack_depth == 1000);
  CHECK(block("str r0, [sp, #-8]!; ldr r0, [sp], #8; push {r0}").stack_depth == 8);
  CHECK(block("sub r0, sp, #16; add sp, #8").stack_depth == 0);
}

TEST_CASE("estimator: a block knows when it first needs each line of flash") {
  CHECK(block(".rept 7; nop; .endr; nop.w; .rept 8; nop; .endr").line_needed_at ==
        std::vector{0U, 7U, 15U});
}

TEST_CASE("estimator: half an instruction is not decoded") {
  CHECK_THROWS(m4::decoder().decode(m4::blob{0x00, 0xBF, 0xAF, 0xF3}, 0));
}
