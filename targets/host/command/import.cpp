#include <cstdint>
#include <string>
#include <utility>

#include "choice.hpp"
#include "commands.hpp"
#include "load.hpp"
#include "passphrase.hpp"
#include "seed.hpp"

namespace cli {
namespace {

hbs::foreign_key seed_from(const import_arguments& args, const whole_file& file) {
  if (!args.params) throw failure("a seed needs --params: it does not say which set it is for");
  if (!args.next_index) {
    throw failure(
        "a seed needs --next-index, which has no default: it is the first index that has never "
        "signed. If in doubt, go higher");
  }
  return read_seed(file, signing_parameters(*args.params, args.scheme), *args.next_index);
}

[[noreturn]] void refuse_import(const import_arguments& args, const content& given,
                                hbs::foreign_problem problem) {
  if (problem == hbs::foreign_problem::exhausted)
    throw failure(error_in(args.file, hbs::status::exhausted));
  const std::string what = given.belongs_to_a_key() ? "it is " + to_string(given.kind()) : "";
  // These two readers say more exactly what they miss.
  if (args.format == "cisco" || args.format == "xmss-reference") {
    const hbs::status exact = args.format == "cisco"
                                  ? hbs::foreign_key::from_cisco(given.bytes()).error()
                                  : hbs::foreign_key::from_xmss_reference(given.bytes()).error();
    hbs::host_error error = error_in(args.file, exact);
    if (!what.empty()) error.message += "; " + what;
    throw failure(error);
  }
  if (!what.empty())
    throw failure(args.file + ": " + what + ", which hbs cannot import: " + to_string(problem));
  throw failure(
      args.file +
      (given.is_public_key()
           ? ": this is a public key, where a private key belongs"
           : ": it is not a private key of hash-sigs, xmss-reference, pyhsslms, MCUboot, Bouncy "
             "Castle or wolfBoot. A bare seed needs --format seed"));
}

/// A key that states its own set and index. The options may repeat them, and raise the index.
hbs::foreign_key read_stored_key(const import_arguments& args, const content& given) {
  auto found = hbs::read_foreign_key(given.bytes());
  if (!found) refuse_import(args, given, found.error());
  if (args.format && *args.format != to_string(found->format)) {
    throw failure(args.file + ": it is a private key of the format " + to_string(found->format) +
                  ", and --format says " + *args.format);
  }
  hbs::foreign_key& key = found->key;
  const hbs::parameters& set = key.params();
  if ((args.scheme && *args.scheme != set.scheme) ||
      (args.params && signing_parameters(*args.params, args.scheme) != set)) {
    throw failure(args.file + ": --params or --scheme disagrees with this key, which is " +
                  to_string(set.scheme) + ", " + name_of(set).c_str());
  }
  if (key.next_index() >= key.end_index())
    throw failure(error_in(args.file, hbs::status::exhausted));
  if (args.next_index && key.advance(*args.next_index) != hbs::status::ok) {
    throw failure(args.file + ": --next-index " + std::to_string(*args.next_index) +
                      " is below the stored index, " + std::to_string(key.next_index()) +
                      ", and a key never moves back",
                  exit_status::key_refuses);
  }
  return std::move(key);
}

/// hash-sigs and pyhsslms keep NAME.pub beside NAME.prv. Returns the file that has the public key,
/// if any.
std::string take_public_key(const import_arguments& args, hbs::foreign_key& key) {
  if (key.expected()) return args.file;
  if (args.format == "seed" || !args.file.ends_with(".prv")) return {};
  std::string beside = args.file.substr(0, args.file.size() - 4) + ".pub";
  if (!name_is_taken(beside)) return {};
  const hbs::public_key open = load_public_key(beside, std::nullopt);
  const auto framed = hbs::with_framing(open, key.params().scheme);
  key.expect(framed ? *framed : open);
  return beside;
}

/// Signing a lower tree again is harmless only with the same randomizer and the same lower tree.
void warn_of_upper_levels(const import_arguments& args, const hbs::foreign_key& key) {
  const hbs::parameters& set = key.params();
  if (args.format != "seed" || set.scheme != hbs::family::hss || set.levels == 1) return;
  const std::uint64_t leaf = set.leaf_at(0, key.next_index());
  const unsigned below = set.height_from(1);
  const bool has_next =
      leaf + 1 < set.trees[0].leaves() && below < 64 && (leaf + 1) << below >> below == leaf + 1;
  warn(
      "a tool with random randomizers, such as pyhsslms, has already used the current upper-level "
      "keys, and signing here would use them a second time. If this seed comes from one, " +
      (has_next
           ? "first run `hbs advance " + args.key + " --to " + std::to_string((leaf + 1) << below) +
                 "`, unless you have just skipped to a new top-level leaf"
           : std::string("do not sign with it")));
}

}  // namespace

exit_status import_key(const import_arguments& args) {
  check_apart(args.passphrase_file, args.file);
  const whole_file source(args.file);
  const content given(source.contents());
  if (given.is_own_key())
    throw failure(args.file +
                  ": this is an hbs key already; `hbs split` makes a second file of it");
  hbs::foreign_key from =
      args.format == "seed" ? seed_from(args, source) : read_stored_key(args, given);
  const hbs::parameters& set = from.params();
  const bool is_shard = from.end_index() < set.capacity();
  if (from.next_index() >= from.end_index()) {
    throw failure("--next-index must be below " + std::to_string(from.end_index()) + " for " +
                  (is_shard ? "this shard" : name_of(set).c_str()));
  }
  new_key_files files(args.key, args.guard);
  const std::string compared = take_public_key(args, from);
  const hbs::key_options options = options_for_new_key(args);
  progress_meter progress("Rebuilding the key");
  const hbs::worker_threads threads(args.threads);
  auto made = hbs::import_key_file(as_path(args.key), from, options, {progress, threads});
  if (made.error().code == hbs::status::public_key_differs) {
    throw failure(
        args.file + ": the rebuilt public key differs from the one in " + compared +
        ". The key is damaged, belongs to another, or derives its secrets in another way" +
        (given.kind().format == hbs::private_format::xmss_reference
             ? ", as xmss-reference did before April 2020"
             : ""));
  }
  const hbs::public_key key = value_of(std::move(made));

  warn(args.file + " must never sign again, and nor must any copy of it. Delete them all once " +
       args.key + " is in use");
  warn_of_upper_levels(args, from);
  if (compared.empty())
    warn("no public key came with it: compare " + args.key + ".pub with the one in use");
  files.write_public_key(key);
  print(args.key + ": " + name_of(set).c_str() + ", next index " +
        std::to_string(from.next_index()) + ", " +
        std::to_string(from.end_index() - from.next_index()) + " left; the public key is " +
        args.key + ".pub" + (compared.empty() ? "" : ", the same as in " + compared));
  files.name_witness();
  return exit_status::done;
}

}  // namespace cli
