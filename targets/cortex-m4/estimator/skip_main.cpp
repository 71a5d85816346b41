// hbs_m4_skip: looks for one instruction whose loss lets firmware into code that it must not run.

#include <utility>
#include <vector>

#include "campaign.hpp"
#include "command_line.hpp"

namespace {

void list(const char* label, const m4::firmware& program, const std::vector<m4::hole>& skips) {
  const m4::hole* previous = nullptr;
  for (const m4::hole& each : skips) {
    const m4::hole* const before = std::exchange(previous, &each);
    // Of the forgeries that were aimed through one skip, the first stands for all.
    if (before != nullptr && before->aimed_at != 0 && before->address == each.address &&
        before->execution == each.execution)
      continue;
    std::cout << label << ": skipping `" << each.instruction << "`, execution " << each.execution
              << " of " << program.describe(each.address);
    if (each.aimed_at != 0) std::cout << ", with a forgery aimed at " << m4::hex(each.aimed_at);
    std::cout << '\n';
  }
}

int report(const m4::firmware& program, const m4::campaign_result& result, bool forged) {
  list("stopped by the MPU", program, result.contained);
  list("hole", program, result.holes);
  if (forged) {
    std::cout << result.baited << " skips jump to an address from the forged bytes, and "
              << result.aimed << " forgeries were aimed through them\n";
  }
  std::cout << "tried " << result.tried() << " skips at " << result.addresses << " addresses, of "
            << result.executed << " instructions executed: " << result.exited << " exited, "
            << result.faulted << " faulted, " << result.hung << " hung, " << result.contained.size()
            << " stopped by the MPU, " << result.holes.size() << " holes\n";
  return result.holes.empty() ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Runs Cortex-M4 firmware again and again, skipping one instruction", "hbs_m4_skip");
  app.footer("Exit status: 0 no hole was found; 1 one was; 125 bad input.");
  m4::campaign_plan plan;
  using bounds = std::pair<std::string, std::string>;
  bounds range;
  app.add_option("--forbid", range, "Addresses or symbols around the code that must not start")
      ->type_name("START END")
      ->required();
  app.add_option("--edge", plan.edge, "Skip the first N and last N executions of each address")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  app.add_option("--sample", plan.sample, "Also skip N of the other executions");
  app.add_option("--seed", plan.seed, "Chooses the sample and the bait")->capture_default_str();
  app.add_option("--patience", plan.patience,
                 "A run has hung after N more bytes of code than usual")
      ->capture_default_str();
  std::vector<bounds> forged;
  bounds targets;
  CLI::Option* const forge = app.add_option("--forge", forged, "Bytes that a forger may choose")
                                 ->type_name("START END")
                                 ->allow_extra_args(false);
  CLI::Option* const aim =
      app.add_option("--aim", targets, "Aim forgeries at each address of this code")
          ->type_name("START END");
  forge->needs(aim);
  aim->needs(forge);
  app.add_option("--fill", plan.fill, "The word for the rest of an aimed forgery")->needs(aim);
  std::vector<std::string> stale;
  app.add_option("--stale", stale, "What the registers and RAM hold at reset, in turn")
      ->type_name("WORD,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  bounds scope{"0", "0xFFFFFFFF"};
  app.add_option("--only", scope, "Skip only the instructions of this code")
      ->type_name("START END");
  return m4::run_on_firmware(app, argc, argv, [&](const m4::firmware& program) {
    plan.forbidden_start = program.address_of(range.first);
    plan.forbidden_end = program.address_of(range.second);
    const auto range_of = [&](const bounds& each) {
      return m4::address_range{program.address_of(each.first), program.address_of(each.second)};
    };
    for (const bounds& each : forged) plan.forged.push_back(range_of(each));
    for (const std::string& word : stale) plan.stale.push_back(program.address_of(word));
    plan.scope = range_of(scope);
    if (!forged.empty()) plan.targets = range_of(targets);
    return report(program, m4::run_campaign(program, plan), !forged.empty());
  });
} catch (const std::exception& error) {
  std::cerr << "hbs_m4_skip: " << error.what() << '\n';
  return m4::tool_failed;
}
