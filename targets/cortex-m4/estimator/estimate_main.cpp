// hbs_m4_estimate: runs firmware, and prints an estimate of its cycles.

#include "command_line.hpp"
#include "estimate.hpp"

namespace {

int report(const m4::firmware& program, const m4::estimate& total) {
  std::cerr << "estimate: instructions=" << total.instructions << " cycles=" << total.cycles
            << " flash_stalls=" << total.flash_stalls << " stack=" << total.stack << '\n';
  if (total.end.why == m4::ending::cause::exited) return total.end.status;
  std::cerr << "hbs_m4_estimate: "
            << (total.end.fault.empty() ? "the core went to sleep" : total.end.fault)
            << "; the last block began at " << program.describe(total.last_block) << '\n';
  return m4::tool_failed;
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Runs Cortex-M4 firmware, and estimates its cycles", "hbs_m4_estimate");
  app.footer("Exit status: the firmware's, or 125 for a fault or bad input.");
  std::uint32_t wait_states = 0;
  app.add_option("--wait-states", wait_states, "Of flash; an STM32F407 at 168 MHz has 5")
      ->check(CLI::Range(0, 15));
  return m4::run_on_firmware(app, argc, argv, [&](const m4::firmware& program) {
    return report(program, m4::run_and_estimate(program, wait_states, std::cout));
  });
} catch (const std::exception& error) {
  std::cerr << "hbs_m4_estimate: " << error.what() << '\n';
  return m4::tool_failed;
}
