// The verbs that only describe: status and params.

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "commands.hpp"
#include "hbs/host/key_file.hpp"
#include "hbs/runtime/names.hpp"

namespace cli {
namespace {

/// A number, or a name from the registries, which needs no escaping.
struct field {
  field(const char* name, const char* text) : label(name), value(text), quote("\"") {}
  field(const char* name, std::uint64_t number) : label(name), value(std::to_string(number)) {}

  std::string label;
  std::string value;
  std::string quote;
};

std::string as_json(const std::vector<field>& fields) {
  std::string text;
  for (const field& f : fields) {
    text += (text.empty() ? "{\"" : ", \"") + f.label + "\": " + f.quote + f.value + f.quote;
  }
  return text + "}";
}

std::string padded(std::string text, std::size_t width) {
  text.resize(hbs::detail::greater(width, text.size() + 1), ' ');
  return text;
}

std::vector<field> describe(const hbs::parameters& set) {
  return {{"params", name_of(set).c_str()},
          {"scheme", to_string(set.scheme)},
          {"public_key_size", public_key_size(set)},
          {"signature_size", signature_size(set)},
          {"capacity", set.capacity()}};
}

std::string table_row(const std::vector<field>& fields, std::string field::* part) {
  std::string line = padded(fields[0].*part, 41) + padded(fields[1].*part, 8);
  return line + padded(fields[2].*part, 17) + padded(fields[3].*part, 16) + fields[4].*part;
}

const char* witness_state(const hbs::opened_key& opened) {
  if (opened.refusal) return opened.refusal.code == hbs::status::stale_copy ? "stale" : "unusable";
  if (opened.store.witness_path().empty()) return "off";
  return hbs::detail::name_is_taken(opened.store.witness_path()) ? "ok" : "missing";
}

}  // namespace

exit_status status(const arguments& args) {
  const auto opened =
      value_of(hbs::key_file::open(args.key, args.guard, hbs::key_file::access::read_only));
  if (opened.refusal) warn(opened.refusal.message);
  const hbs::index_range range = opened.store.range();
  opened.store.warn_if_low(range.size());
  std::vector<field> fields = describe(opened.key.params());
  fields.insert(fields.end(), {{"next", range.next},
                               {"end", range.end},
                               {"remaining", range.size()},
                               {"witness", witness_state(opened)}});
  if (args.json) {
    print(as_json(fields));
  } else {
    for (const field& f : fields) print(padded(f.label, 17) + f.value);
  }
  return exit_status::done;
}

exit_status params(const arguments& args) {
  std::vector<std::vector<field>> sets;
  hbs::for_each_registered([&](const hbs::parameters& set) { sets.push_back(describe(set)); });
  print(args.json ? "[" : table_row(sets.front(), &field::label));
  for (const std::vector<field>& set : sets) {
    const char* const comma = &set == &sets.back() ? "" : ",";
    print(args.json ? "  " + as_json(set) + comma : table_row(set, &field::value));
  }
  if (args.json) print("]");
  return exit_status::done;
}

}  // namespace cli
