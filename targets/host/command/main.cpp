// What every run of the command starts and ends with.

#include <cstdlib>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "content.hpp"
#include "system.hpp"

namespace cli {
namespace {

void choose_backend() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no threads yet
  const char* const wanted = std::getenv("HBS_BACKEND");
  if (wanted == nullptr || *wanted == '\0') return;
  std::string choices;
  for (const hbs::backend candidate : hbs::backends) {
    if (std::string(wanted) == to_string(candidate) && hbs::use_backend(candidate)) return;
    if (hbs::available(candidate)) choices += std::string(" ") + to_string(candidate);
  }
  throw failure("HBS_BACKEND is '" + std::string(wanted) +
                "', but this machine has only:" + choices);
}

}  // namespace

hbs::key_options command_options() {
  const auto catch_up = [](const std::string& key, const std::string& folder) {
    const std::string start = "`hbs advance " + key + " --to witness";
    // An address is shown without its password, so it may not work as it stands.
    if (folder.find("://") != std::string::npos) return start + "` with the same --witness";
    return start + " --witness " + folder + "`";
  };
  return {.on_warning = [](const hbs::host_warning& it) { warn(it.message); },
          .remedies = {"`hbs split`", "--allow-network-fs", catch_up,
                       "`hbs witness KEY --lost --to PLACE`"},
          .keeps_log = true};
}

int run(const std::vector<std::string>& words) {
  try {
    hide_passwords_in(words);
    if (!check_standard_streams()) return static_cast<int>(exit_status::bad_input);
    choose_backend();
    const exit_status outcome = parse_and_run(words);
    if (!std::cout.flush() && outcome == exit_status::done)
      throw failure("cannot write standard output");
    return static_cast<int>(outcome);
  } catch (const failure& error) {
    complain(error.what());
    return static_cast<int>(error.code());
  } catch (const std::exception& error) {
    complain(error.what());
    return static_cast<int>(exit_status::bad_input);
  }
}

}  // namespace cli
