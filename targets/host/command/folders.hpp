// Finds the files in a folder.
#pragma once

#include <string>
#include <vector>

namespace cli {

bool is_folder(const std::string& path);

/// Returns all that is not a folder, at any depth and through links, in the order of the names.
std::vector<std::string> files_in(const std::string& folder);

/// Returns FILE for the name FILE.sig.
std::string file_signed_by(const std::string& signature);

}  // namespace cli
