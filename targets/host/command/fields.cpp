#include "fields.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "console.hpp"

namespace cli {

/// Printable text is valid UTF-8 with no control character, so quoting it makes a string of JSON.
field::field(const char* name, const std::string& text)
    : label(name),
      value(text),
      json((std::ostringstream() << std::quoted(printable(text))).str()) {}

fields describe(hbs::index_range range) {
  return {{"next", range.next}, {"end", range.end}, {"remaining", range.size()}};
}

fields describe(const hbs::parameters& set) {
  return {{"params", name_of(set).c_str()},
          {"scheme", to_string(set.scheme)},
          {"public_key_size", public_key_size(set)},
          {"signature_size", signature_size(set)},
          {"capacity", set.capacity()},
          field::flag("sp800_208", allowed_by_sp800_208(set)),
          field::flag("cnsa2", allowed_by_cnsa2(set))};
}

std::string as_json(const fields& all) {
  std::string text;
  for (const field& f : all) text += (text.empty() ? "{\"" : ", \"") + f.label + "\": " + f.json;
  return text + "}";
}

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(width, text.size() + 1), ' ');
  return text;
}

void print_fields(const fields& all, bool json) {
  if (json) {
    print(as_json(all));
  } else {
    for (const field& f : all) print(padded(f.label, 17) + f.value);
  }
}

}  // namespace cli
