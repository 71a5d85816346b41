#include "fields.hpp"

#include <algorithm>

#include "console.hpp"
#include "json.hpp"

namespace cli {

field::field(const char* name, const std::string& text)
    : label(name), value(text), json(line_of(printable(text))) {}

fields describe(hbs::index_range range) {
  return {{"next", range.next}, {"end", range.end}, {"remaining", range.size()}};
}

fields describe_guards(const hbs::key_header& key) {
  return {field::flag("encrypted", key.is_encrypted),
          field::flag("requires_witness", key.requires_witness)};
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

void print_fields(const fields& all, bool in_json) {
  if (in_json) {
    print(as_json(all));
  } else {
    for (const field& f : all) print(padded(f.label, 17) + f.value);
  }
}

}  // namespace cli
