#include "folders.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "file_name.hpp"

namespace cli {

bool is_folder(const std::string& path) {
  const auto info = status_of(path);
  return path != "-" && info && info->is_folder;
}

std::vector<std::string> files_in(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> found;
  std::set<hbs::os::file_identity> entered;  // Links can make a loop.
  if (const auto info = status_of(folder)) entered.insert(info->identity);
  try {
    for (fs::recursive_directory_iterator
             at(as_path(folder), fs::directory_options::follow_directory_symlink),
         end;
         at != end; ++at) {
      std::error_code leads_nowhere;
      const auto info =
          at->is_directory(leads_nowhere) ? hbs::os::status_of(at->path()) : std::nullopt;
      if (!info) {
        found.push_back(at->path().string());
      } else if (!entered.insert(info->identity).second) {
        at.disable_recursion_pending();
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw failure("cannot list all of " + folder + ": " + error.code().message());
  }
  std::ranges::sort(found);
  return found;
}

std::string file_signed_by(const std::string& signature) {
  return (signature == "-.sig" ? "./" : "") + signature.substr(0, signature.size() - 4);
}

}  // namespace cli
