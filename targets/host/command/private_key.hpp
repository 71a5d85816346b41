// Opens a private key, with a message that names what was given in its place.
#pragma once

#include <string>
#include <vector>

#include "commands.hpp"

namespace cli {

/// Does not decode the secret. `others` are the verb's other files. If one of them is the key, the
/// error says so.
hbs::key_file open_key_state(const key_arguments& args, hbs::key_file::access mode,
                             const std::vector<std::string>& others = {});

}  // namespace cli
