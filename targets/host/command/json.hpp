// JSON, for scripts and for the log.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "text.hpp"

namespace cli {

/// Its strings must have passed through `valid_text`.
using json = nlohmann::ordered_json;

/// One line, without its end. Names stay readable, unless a terminal would act on one of them.
inline std::string line_of(const json& value) {
  const std::string line = value.dump();
  return printable(line) == line ? line : value.dump(-1, ' ', true);
}

}  // namespace cli
