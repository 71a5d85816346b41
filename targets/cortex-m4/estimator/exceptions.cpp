// The exceptions that the machine serves: semihosting, SVC and the return from SVC. Unicorn only
// reports them. The steps follow the Armv7-M Architecture Reference Manual, B1.5.6 and B1.5.8.

#include <unicorn/unicorn.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ostream>

#include "machine.hpp"

namespace m4 {
namespace {

// QEMU's numbers, which Unicorn passes on.
constexpr std::uint32_t supervisor_call = 2;
constexpr std::uint32_t exception_return = 8;

constexpr std::array<std::uint8_t, 2> semihosting_breakpoint{0xAB, 0xBE};
constexpr std::uint32_t sys_writec = 0x03;
constexpr std::uint32_t sys_write0 = 0x04;
constexpr std::uint32_t sys_exit = 0x18;
constexpr std::uint32_t application_exit = 0x20026;

constexpr std::uint32_t svcall = 11;
constexpr std::uint32_t control_npriv = 1;
constexpr std::uint32_t control_spsel = 2;
constexpr std::uint32_t to_main_stack = 0xFFFFFFF9;
constexpr std::uint32_t to_process_stack = 0xFFFFFFFD;
constexpr std::uint32_t xpsr_exception = 0x1FF;
constexpr std::uint32_t xpsr_padded = 1U << 9U;
constexpr std::uint32_t xpsr_thumb = 1U << 24U;

/// What the core stacks. The return address and xPSR follow these registers.
constexpr std::array stacked_registers{UC_ARM_REG_R0, UC_ARM_REG_R1,  UC_ARM_REG_R2,
                                       UC_ARM_REG_R3, UC_ARM_REG_R12, UC_ARM_REG_LR};
struct frame {
  std::array<std::uint32_t, stacked_registers.size()> registers;
  std::uint32_t pc;
  std::uint32_t xpsr;
};

}  // namespace

bool machine::in_handler() const { return (get(UC_ARM_REG_XPSR) & xpsr_exception) != 0; }

bool machine::is_privileged() const {
  return (get(UC_ARM_REG_CONTROL) & control_npriv) == 0 || in_handler();
}

bool machine::on_process_stack() const { return (get(UC_ARM_REG_CONTROL) & control_spsel) != 0; }

void machine::take_exception(std::uint32_t number) {
  if (number == supervisor_call) {
    enter_handler();
  } else if (number == exception_return) {
    leave_handler();
  } else {
    serve_semihosting();
  }
}

void machine::serve_semihosting() {
  const std::span<const std::uint8_t> code = memory_from(pc());
  const std::uint32_t request = get(UC_ARM_REG_R0);
  const std::uint32_t argument = get(UC_ARM_REG_R1);
  if (code.size() < 2 || !std::ranges::equal(code.first(2), semihosting_breakpoint)) {
    fail("the core took an exception");
  } else if (request == sys_exit) {
    finish({ending::cause::exited, argument == application_exit ? 0 : 1, {}});
  } else if (request == sys_writec || request == sys_write0) {
    std::span<const std::uint8_t> text = memory_from(argument);
    if (request == sys_writec && !text.empty()) text = text.first(1);
    if (console_ != nullptr) {
      *console_ << std::string(text.begin(), std::ranges::find(text, 0)) << std::flush;
    }
    set(UC_ARM_REG_PC, (pc() + 2) | 1U);
  } else {
    fail("semihosting call " + hex(request, 2) + " is not served");
  }
}

void machine::enter_handler() {
  const std::uint32_t table = system_.vtor == 0 ? vector_table_ : system_.vtor;
  const std::span<const std::uint8_t> vector = memory_from(table + 4 * svcall);
  const std::uint32_t at = (sp() - static_cast<std::uint32_t>(sizeof(frame))) & ~7U;
  const bool can_stack = at >= ram_start && memory_from(at).size() >= sizeof(frame) &&
                         is_granted(system_.protection.to_write(at)) &&
                         is_granted(system_.protection.to_write(at + sizeof(frame) - 1));
  if (in_handler() || inside_it_block() || vector.size() < 4 || !can_stack) {
    fail("the SVC cannot be taken");
    return;
  }
  frame saved{{}, pc(), get(UC_ARM_REG_XPSR) | (sp() % 8 != 0 ? xpsr_padded : 0)};
  std::ranges::transform(stacked_registers, saved.registers.begin(),
                         [&](int which) { return get(which); });
  std::memcpy(memory_from(at).data(), &saved, sizeof saved);
  set(UC_ARM_REG_SP, at);
  set(UC_ARM_REG_LR, on_process_stack() ? to_process_stack : to_main_stack);
  switch_mode(svcall, false);
  std::uint32_t handler = 0;
  std::memcpy(&handler, vector.data(), sizeof handler);
  set(UC_ARM_REG_PC, handler);
  watcher_->on_exception(true);
}

void machine::leave_handler() {
  const std::uint32_t code = pc() | (in_thumb_state() ? 1U : 0U);
  const std::uint32_t at = get(code == to_process_stack ? UC_ARM_REG_PSP : UC_ARM_REG_MSP);
  frame saved{};
  if (memory_from(at).size() >= sizeof saved)
    std::memcpy(&saved, memory_from(at).data(), sizeof saved);
  if ((code != to_main_stack && code != to_process_stack) ||
      (saved.xpsr & (xpsr_thumb | xpsr_exception)) != xpsr_thumb) {
    fail("the return from the handler is not valid");
    return;
  }
  switch_mode(0, code == to_process_stack);
  for (std::size_t i = 0; i < stacked_registers.size(); ++i)
    set(stacked_registers[i], saved.registers[i]);
  const std::uint32_t padding = (saved.xpsr & xpsr_padded) != 0 ? 4 : 0;
  set(UC_ARM_REG_SP, at + static_cast<std::uint32_t>(sizeof saved) + padding);
  set(UC_ARM_REG_APSR_NZCVQ, saved.xpsr);
  set(UC_ARM_REG_PC, saved.pc | 1U);
  watcher_->on_exception(false);
}

/// Unicorn writes CONTROL as MSR does: only with privilege, and SPSEL only in Thread mode.
void machine::switch_mode(std::uint32_t exception, bool process_stack) {
  const std::uint32_t control = get(UC_ARM_REG_CONTROL) & ~control_spsel;
  set(UC_ARM_REG_IPSR, svcall);
  set(UC_ARM_REG_CONTROL, control & ~control_npriv);
  set(UC_ARM_REG_IPSR, 0);
  set(UC_ARM_REG_CONTROL, control | (process_stack ? control_spsel : 0));
  set(UC_ARM_REG_IPSR, exception);
  // Only this write makes it translate code for the new mode.
  set(UC_ARM_REG_CPSR, get(UC_ARM_REG_CPSR));
}

}  // namespace m4
