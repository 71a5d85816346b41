// A seed, as people hand one over.
#pragma once

#include <cstdint>

#include "input.hpp"

namespace cli {

/// Raw bytes, plain hex or base64. A misread seed would give another key and no error, so whatever
/// could be read in two ways is refused.
hbs::foreign_key read_seed(const whole_file& file, const hbs::parameters& set, std::uint64_t next);

}  // namespace cli
