// The verdict of `hbs verify` on one file.
#pragma once

#include <optional>
#include <string>

#include "commands.hpp"

namespace cli {

/// Returns nothing if the signature is valid, and otherwise why it is not. It throws if either file
/// cannot be read.
std::optional<std::string> why_invalid(const hbs::public_key& key, const std::string& file,
                                       const std::string& signature, const verify_arguments& args);

/// Prints the file's line of --json.
void print_verdict(const std::string& file, const std::optional<std::string>& why_not);

}  // namespace cli
