// Names as people type them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hbs/host.hpp"

namespace cli {

/// "; did you mean ...?" with the first of the nearest names, or nothing if none is near.
std::string suggestion(const std::string& typed, const std::vector<std::string>& names);

/// The set that --params names, if a key can sign with it.
hbs::parameters signing_parameters(const std::string& name, std::optional<hbs::family> scheme);

}  // namespace cli
