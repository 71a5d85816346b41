#include "witness_place.hpp"

#include <memory>

#include "file_name.hpp"
#include "system.hpp"

namespace cli {
namespace {

/// The program is the one beside this command, or else one in PATH.
std::filesystem::path helper_for(const std::string& scheme) {
  const std::string name = "hbs-witness-" + (scheme == "postgres" ? "postgresql" : scheme);
  const std::filesystem::path own = own_program();
  const std::filesystem::path beside = own.parent_path() / name;
  return !own.empty() && hbs::os::status_of(beside) ? beside : std::filesystem::path(name);
}

/// Whether it is a database's address with a slip in it. As a folder it would be a witness that
/// protects nothing, and its name might show a password.
bool is_mistyped_address(const std::string& place) {
  const std::string text = lower_case(place);
  for (const char* scheme : {"postgresql:", "postgres:", "postgresql//", "host=", "dbname="}) {
    if (text.starts_with(scheme)) return true;
  }
  const std::string start = text.substr(0, text.find('/'));
  if (start.find('@', start.find(':')) != std::string::npos && !hbs::os::status_of(as_path(place)))
    return true;
  return text.find("password=") != std::string::npos || text.find("://") != std::string::npos;
}

}  // namespace

void set_witness_place(hbs::key_options& options, const std::string& option,
                       const std::string& place) {
  if (place.empty()) throw failure(option + " needs the name of a folder, or an address");
  const std::size_t end = place.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-");
  if (end != 0 && end != std::string::npos && place.compare(end, 3, "://") == 0) {
    options.remote_witness =
        std::make_shared<hbs::witness_program>(helper_for(place.substr(0, end)), place);
  } else if (is_mistyped_address(place)) {
    throw failure(option + " takes a folder, or an address that starts as postgresql:// does");
  } else {
    options.witness_folder = as_path(place);
  }
}

}  // namespace cli
