// Turns the place of a witness, as it was typed, into options.
#pragma once

#include <string>

#include "hbs/host/key_options.hpp"

namespace cli {

/// `place` is a folder, or an address SCHEME://... for the program hbs-witness-SCHEME. `option` is
/// for messages.
void set_witness_place(hbs::key_options& options, const std::string& option,
                       const std::string& place);

}  // namespace cli
