// What the command lines of the two programs share.
#pragma once

#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "firmware.hpp"

namespace m4 {

/// The exit status when there is no result. Firmware exits only with 0 or 1.
inline constexpr int tool_failed = 125;

/// Parses FIRMWARE and --load with the options already in `app`, and returns what `work` does.
template <class Work>
int run_on_firmware(CLI::App& app, int argc, char** argv, const Work& work) {
  std::string path;
  std::vector<std::string> loads;
  app.add_option("FIRMWARE", path, "An ELF file that starts with its vector table")->required();
  app.add_option("--load", loads, "Also put this file at an address or a symbol")
      ->type_name("FILE@ADDRESS")
      ->allow_extra_args(false);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : tool_failed;
  }
  firmware program = parse_elf(read_file(path));
  for (const std::string& request : loads) program.load(request);
  return work(program);
}

}  // namespace m4
