// The verbs of the command. Each throws `failure` when it cannot do its job.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "console.hpp"
#include "hbs/engine/parameters.hpp"
#include "hbs/host/key_options.hpp"

namespace cli {

/// Everything that the command line can say. Each verb reads its own part.
struct arguments {
  std::string key;
  std::vector<std::string> files;
  std::string file;
  std::optional<std::string> signature;
  std::optional<std::string> output;
  std::optional<std::string> params;
  std::optional<std::string> format;
  std::optional<hbs::family> scheme;
  std::optional<std::uint64_t> next_index;
  hbs::key_options guard{.on_warning = [](const hbs::host_warning& it) { warn(it.message); }};
  std::string target;  ///< An index, or "witness".
  std::uint64_t count = 0;
  unsigned threads = 0;
  std::uint32_t tries = 1;
  bool json = false;
};

/// Runs the verb that the words after the program's name ask for.
exit_status parse_and_run(const std::vector<std::string>& words);

exit_status keygen(const arguments& args);
exit_status sign(const arguments& args);
exit_status verify(const arguments& args);
exit_status pubkey(const arguments& args);
exit_status status(const arguments& args);
exit_status split(const arguments& args);
exit_status advance(const arguments& args);
exit_status audit(const arguments& args);
exit_status import_key(const arguments& args);
exit_status inspect(const arguments& args);
exit_status params(const arguments& args);

}  // namespace cli
