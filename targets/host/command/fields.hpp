// Facts for a person or, as JSON, for a script.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "hbs/host.hpp"

namespace cli {

struct field {
  field(const char* name, const std::string& text);
  field(const char* name, std::uint64_t number)
      : label(name), value(std::to_string(number)), json(value) {}

  static field flag(const char* name, bool holds) {
    field made(name, holds ? "yes" : "no");
    made.json = holds ? "true" : "false";
    return made;
  }

  std::string label;
  std::string value;
  std::string json;
};

using fields = std::vector<field>;

inline fields operator+(fields a, const fields& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// Its name, scheme, sizes and capacity, and which standards allow it.
fields describe(const hbs::parameters& set);

fields describe(hbs::index_range range);

/// Whether it is encrypted, and whether it requires its witness.
fields describe_guards(const hbs::key_header& key);

std::string as_json(const fields& all);
std::string padded(std::string text, std::size_t width);

/// One on each line, or one JSON object.
void print_fields(const fields& all, bool in_json);

}  // namespace cli
