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
  std::string state;
  CLI::Option* const keep =
      app.add_option("--keep", state,
                     "As --load, and write that memory back to the file at the end")
          ->type_name("FILE@ADDRESS");
  std::optional<std::uint32_t> torn_bits;
  app.add_option(
         "--cut-power", torn_bits,
         "Cut the power while a word of flash is programmed, when only these bits have taken")
      ->type_name("MASK")
      ->needs(keep);
  return m4::run_on_firmware(app, argc, argv, [&](m4::firmware program) {
    if (state.empty())
      return report(program, m4::run_and_estimate(program, wait_states, std::cout));
    program.load(state);
    m4::segment kept = program.segments.back();
    const m4::estimate total = m4::run_and_keep(program, wait_states, std::cout, torn_bits, kept);
    m4::write_file(state.substr(0, state.rfind('@')), kept.contents);
    return report(program, total);
  });
} catch (const std::exception& error) {
  std::cerr << "hbs_m4_estimate: " << error.what() << '\n';
  return m4::tool_failed;
}
