// hbs_m4_skip: looks for one instruction whose loss lets firmware into code that it must not run.

#include <utility>
#include <vector>

#include "campaign.hpp"
#include "command_line.hpp"

namespace {

void list(const char* label, const m4::firmware& program, const std::vector<m4::hole>& skips) {
  for (const m4::hole& each : skips) {
    std::cout << label << ": skipping `" << each.instruction << "`, execution " << each.execution
              << " of " << program.describe(each.address) << '\n';
  }
}

int report(const m4::firmware& program, const m4::campaign_result& result) {
  list("stopped by the MPU", program, result.contained);
  list("hole", program, result.holes);
  std::cout << "tried " << result.tried() << " skips at " << result.addresses << " addresses, of "
            << result.executed << " instructions executed: " << result.exited << " exited, "
            << result.faulted << " faulted, " << result.hung << " hung, " << result.contained.size()
            << " stopped by the MPU, " << result.holes.size() << " entered the forbidden range\n";
  return result.holes.empty() ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Runs Cortex-M4 firmware again and again, skipping one instruction", "hbs_m4_skip");
  app.footer("Exit status: 0 no hole was found; 1 one was; 125 bad input.");
  m4::campaign_plan plan;
  std::pair<std::string, std::string> range;
  app.add_option("--forbid", range, "Addresses or symbols around the code that must not start")
      ->type_name("START END")
      ->required();
  app.add_option("--edge", plan.edge, "Skip the first N and last N executions of each address")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  return m4::run_on_firmware(app, argc, argv, [&](const m4::firmware& program) {
    plan.forbidden_start = program.address_of(range.first);
    plan.forbidden_end = program.address_of(range.second);
    return report(program, m4::run_campaign(program, plan));
  });
} catch (const std::exception& error) {
  std::cerr << "hbs_m4_skip: " << error.what() << '\n';
  return m4::tool_failed;
}
