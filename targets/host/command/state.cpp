// The verbs that change a key without signing: split, advance, passphrase and witness.

#include <cstdint>
#include <string>
#include <utility>

#include "commands.hpp"
#include "file_name.hpp"
#include "log_writer.hpp"
#include "output.hpp"
#include "passphrase.hpp"
#include "private_key.hpp"

namespace cli {
namespace {

void print_range(const std::string& key, hbs::index_range range) {
  print(key + " has " + to_string(range) +
        (range.size() > 1 ? ", " + std::to_string(range.size()) + " in all" : ""));
}

/// Whoever gives a passphrase expects an encrypted part, even from a key that is not encrypted.
hbs::opened_key unlock_for_split(hbs::key_file key, const split_arguments& args) {
  if (key.header().is_encrypted || !args.passphrase_file) return unlock(std::move(key), args);
  warn(args.key + " is not encrypted, so the passphrase is only that of " + args.new_key);
  return value_of(
      hbs::key_file::unlock(std::move(key), new_cipher(args.new_key, args.passphrase_file)));
}

}  // namespace

exit_status split(const split_arguments& args) {
  hbs::key_file key = open_key_state(args, hbs::key_file::access::sign);
  new_key_files files(args.new_key, args.guard);
  check(key.refusal());
  const log_writer log(key);
  hbs::opened_key from = unlock_for_split(std::move(key), args);
  const hbs::index_range before = from.store.range();
  const auto given = hbs::split_key_file(from, as_path(args.new_key), args.count);
  const hbs::index_range kept = from.store.range();
  if (!given) {
    if (kept.end != before.end) log.write_failed_split({kept.end, before.end});
    throw failure(given.error());
  }
  print_range(args.key, kept);
  print_range(args.new_key, *given);
  files.write_public_key(from.key.public_key());
  files.name_witness();
  print(args.new_key +
        " holds the whole secret, as every part does, even when it is spent. Guard it as you do " +
        args.key);
  from.store.warn_if_low(kept.size());
  log.write_split(*given, args.new_key);
  return exit_status::done;
}

exit_status advance(const advance_arguments& args) {
  const bool to_witness = args.target == "witness";
  if (to_witness && !args.guard.use_witness) throw failure("--to witness excludes --no-witness");
  const std::uint64_t next =
      to_witness ? 0 : parse_number("--to, if not 'witness',", args.target, 0, ~std::uint64_t{0});
  hbs::key_file opened = open_key_state(args, hbs::key_file::access::sign);
  // A witness that cannot be reached is not asked a second time.
  if (opened.options().remote_witness && opened.refusal().code == hbs::status::witness_failed)
    check(opened.refusal());
  const log_writer log(opened);
  const hbs::index_range before = opened.range();
  const hbs::index_range left =
      value_of(to_witness ? opened.advance_to_witness() : opened.advance(next));
  if (to_witness && left == before) {
    print(args.key + " was not behind the witness " + opened.witness_path().string());
  }
  print_range(args.key, left);
  opened.warn_if_low(left.size());
  log.write_advance(before, left);
  return exit_status::done;
}

exit_status passphrase(const passphrase_arguments& args) {
  hbs::key_file key = open_key_state(args, hbs::key_file::access::sign);
  const bool was_encrypted = key.header().is_encrypted;
  secret_arguments old = args;
  if (!was_encrypted && args.passphrase_file) {
    if (!args.new_passphrase_file)
      throw failure(args.key + " has no passphrase yet; give the new one by --new-passphrase-file");
    old.passphrase_file.reset();
  }
  check_two_lines(old.passphrase_file, args.new_passphrase_file);
  hbs::opened_key opened = unlock(std::move(key), old);
  const auto cipher = new_cipher(args.key, args.new_passphrase_file, "--new-passphrase-file");
  check(hbs::change_passphrase(std::move(opened), *cipher));
  print(args.key + (was_encrypted ? " has its new passphrase" : " is encrypted"));
  print(was_encrypted
            ? "other parts of the key, and any old copy, keep the passphrase that they had"
            : "other parts of the key stay as they are, and the disk or its snapshots "
              "may still hold the secret in the clear");
  return exit_status::done;
}

exit_status witness(const witness_arguments& args) {
  hbs::key_file key = open_key_state(args, hbs::key_file::access::sign);
  if (args.guard.use_witness) check(key.refusal());
  if (args.guard.use_witness && !key.has_witness()) {
    throw failure(args.key + ": it has no witness at " + key.witness_path().string() +
                      ". Name the place of its witness by --witness, or give --lost",
                  exit_status::key_refuses);
  }
  const log_writer log(key);
  key_arguments moved{args.key, args.target};
  moved.guard.allow_network_fs = args.guard.allow_network_fs;
  const hbs::index_range range = value_of(hbs::move_witness(std::move(key), moved.guard));
  moved.guard.on_warning = nullptr;
  const std::string place =
      open_key_state(moved, hbs::key_file::access::read_only).witness_path().string();
  print_range(args.key, range);
  print("the witness of " + args.key + " is " + place + ", and the key signs with no other");
  log.write_move(range, place, !args.guard.use_witness);
  return exit_status::done;
}

}  // namespace cli
