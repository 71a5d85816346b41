// The verbs that give up indexes without signing: split and advance.

#include <cstdint>
#include <string>

#include "commands.hpp"
#include "file_name.hpp"
#include "output.hpp"
#include "private_key.hpp"

namespace cli {
namespace {

void print_range(const std::string& key, hbs::index_range range) {
  print(key + " has " + hbs::detail::describe(range) +
        (range.size() > 1 ? ", " + std::to_string(range.size()) + " in all" : ""));
}

}  // namespace

exit_status split(const split_arguments& args) {
  hbs::opened_key from = open_private_key(args);
  new_key_files files(args.new_key);
  const hbs::index_range given =
      value_of(hbs::split_key_file(from, as_path(args.new_key), args.count));
  print_range(args.key, from.store.range());
  print_range(args.new_key, given);
  files.write_public_key(from.key.public_key());
  files.name_witness(args.guard);
  print(args.new_key +
        " holds the whole secret, as every part does, even when it is spent. Guard it as you do " +
        args.key);
  from.store.warn_if_low(from.store.range().size());
  return exit_status::done;
}

exit_status advance(const advance_arguments& args) {
  const bool to_witness = args.target == "witness";
  if (to_witness && !args.guard.use_witness) throw failure("--to witness excludes --no-witness");
  const std::uint64_t next =
      to_witness ? 0 : parse_number("--to, if not 'witness',", args.target, 0, ~std::uint64_t{0});
  hbs::key_file opened = open_key_state(args, hbs::key_file::access::sign);
  const hbs::index_range before = opened.range();
  const hbs::index_range left =
      value_of(to_witness ? opened.advance_to_witness() : opened.advance(next));
  if (to_witness && left == before) {
    print(args.key + " was not behind the witness " + opened.witness_path().string());
  }
  print_range(args.key, left);
  opened.warn_if_low(left.size());
  return exit_status::done;
}

}  // namespace cli
