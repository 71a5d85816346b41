// The verbs that only list: status and params.

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "commands.hpp"
#include "fields.hpp"
#include "private_key.hpp"

namespace cli {
namespace {

std::string table_row(const fields& all, std::string field::* part) {
  constexpr std::array<std::size_t, 6> widths{41, 8, 17, 16, 21, 11};
  std::string line;
  for (std::size_t i = 0; i < widths.size(); ++i) line += padded(all[i].*part, widths[i]);
  return line + all.back().*part;
}

const char* witness_state(const hbs::key_file& opened) {
  const hbs::status refusal = opened.refusal().code;
  if (refusal == hbs::status::stale_copy) return "stale";
  if (refusal != hbs::status::ok && refusal != hbs::status::witness_required) return "unusable";
  if (opened.witness_path().empty()) return "off";
  return opened.has_witness() ? "ok" : "missing";
}

}  // namespace

exit_status status(const status_arguments& args) {
  const hbs::key_file opened = open_key_state(args, hbs::key_file::access::read_only);
  if (opened.refusal()) warn(opened.refusal().message);
  const hbs::index_range range = opened.range();
  opened.warn_if_low(range.size());
  fields all = describe(opened.header().params) + describe(range);
  all.emplace_back("witness", witness_state(opened));
  if (args.guard.use_witness) all.emplace_back("witness_file", opened.witness_path().string());
  all = all + describe_guards(opened.header());
  const std::filesystem::path log = hbs::key_log::path_of(opened.path());
  if (hbs::os::name_is_taken(log)) all.emplace_back("log_file", log.string());
  print_fields(all, args.json);
  return exit_status::done;
}

exit_status params(const params_arguments& args) {
  std::vector<fields> sets;
  hbs::for_each_registered([&](const hbs::parameters& set) { sets.push_back(describe(set)); });
  print(args.json ? "[" : table_row(sets.front(), &field::label));
  for (const fields& set : sets) {
    const char* const comma = &set == &sets.back() ? "" : ",";
    print(args.json ? "  " + as_json(set) + comma : table_row(set, &field::value));
  }
  if (args.json) print("]");
  return exit_status::done;
}

}  // namespace cli
