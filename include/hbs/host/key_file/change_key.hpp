// The two changes that rewrite the header of a key file: a new passphrase, and a new witness.
#pragma once

#include "hbs/host/key_file/key_file.hpp"
#include "hbs/host/key_file/pending_key_files.hpp"
#include "hbs/host/random.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// Locks the key, and lets `change` edit its header and its part. Then it stores them, in format 2.
inline host_error rewrite_header(key_file& store,
                                 function_ref<host_error(header_record&, part_record&)> change) {
  key_state& state = key_file_access::state_of(store);
  if (const status owned = store.owns(); owned != status::ok) return plain_error(owned);
  std::optional<file_lock> lock;
  if (const auto found = state.lock_and_settle(lock); !found) return found.error();
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a key_file always has its file
  header_copies copies(*state.file);
  if (host_error failed = copies.read()) return advised(failed, store.options());
  if (header_checksum(copies.current()) != state.header_digest) return state.header_changed();
  secret<header_record> record;
  decode_header(copies.current(), *record);
  part_record part = part_in(copies.current());
  if (host_error refused = change(*record, part)) return refused;
  return copies.replace(*record, part);
}

/// Takes every index from a key's witness, so that it vouches for no copy of the key any more.
inline host_error retire_witness(const key_state& state) {
  const auto held = state.hold(witness_use::commit);
  if (!held) return held.error();
  if (!*held) return state.no_witness();
  if (host_error stale = state.refusal_by(held->get())) return stale;
  return (*held)->store({state.range.next, state.range.next});
}

/// Returns an error if a witness that is said to be lost is in the new place, and is ahead of the
/// key. One that an interrupted move has retired is not.
inline host_error check_lost_witness(const key_header& header, const key_context& there,
                                     index_range range) {
  const auto found = witness_for(there, header.params, header.public_key);
  if (!found) return found.error();
  (*found)->name_key(header.public_key);
  const auto held = (*found)->hold(there, witness_use::look);
  if (!held) return held.error();
  if (!*held || (*held)->allows.range == index_range{range.next, range.next}) return {};
  return refuse_if_stale(there, range, (*held)->allows);
}

}  // namespace detail

/// Encrypts a plain key file with `cipher`, or gives an encrypted one another passphrase. The file
/// is changed in place, and after a crash it opens either as before or with the new cipher. It
/// spends no index, and its errors are:
///
/// - An error of the cipher.
/// - `status::moved_from` or `status::wrong_store`: `opened.key` was moved from or replaced.
/// - `status::key_replaced`: the file, its passphrase or its witness has changed since it was
///   opened.
/// - `status::store_failed`, `status::key_damaged`, `status::rolled_back`, `status::forked` or
///   `status::signer_dead`, as listed under `key_file`.
inline host_error change_passphrase(opened_key opened, key_cipher& cipher) {
  using namespace detail;
  const std::filesystem::path& path = opened.store.path();
  if (is_moved_from(opened.key.params())) return error_in(path, status::moved_from);
  if (!opened.store.belongs_to(opened.key)) return error_in(path, status::wrong_store);
  secret<stored_key> sealed;  // Stretching is slow, so it comes before the lock.
  if (host_error failed = protect(key_access::of(opened.key), &cipher, path, *sealed))
    return failed;
  return rewrite_header(opened.store, [&](header_record& header, part_record& /*part*/) {
    header.stored = *sealed;
    return host_error{};
  });
}

/// Gives a key the witness that the options `to` name, and makes the key require it. It returns the
/// key's range. It needs no passphrase, and spends no index.
///
/// The witness that `store` was opened with must vouch for the key, and is then retired. If `store`
/// was opened without a witness, the old one counts as lost, and nothing shows that this is the
/// newest copy of the key.
///
/// The file gets a new part number, as if all its indexes had been split off. So no witness that it
/// had before can stand in for the new one. The errors are:
///
/// - `status::witness_required`: `to.use_witness` is off.
/// - `status::exhausted`: the key has no index left.
/// - `status::random_failed`: `random` gave no new part number.
/// - Those listed under `key_file`, for the file and for either witness.
///
/// If it fails after the old witness is retired, the message says so. Then open the key without a
/// witness, and call this again.
inline host_result<index_range> move_witness(key_file store, const key_options& to,
                                             random_source random = os_random) {
  using namespace detail;
  const key_state& old = key_file_access::state_of(store);
  const key_header& key = store.header();
  if (!to.use_witness) return error_in(store.path(), status::witness_required);
  bool is_retired = false;
  host_error failed = rewrite_header(store, [&](header_record& header, part_record& part) {
    if (old.range.size() == 0) return error_in(store.path(), status::exhausted);
    if (old.own && old.refusal) return old.refusal;
    key_state next({store.path(), to, part, false});
    if (host_error ahead = old.own ? host_error{} : check_lost_witness(key, next.key, old.range))
      return ahead;
    header.spent_before_move += old.range.next - part.first.next;
    part = {new_part_number(random, part.part), old.range};
    if (part.part == 0) return plain_error(status::random_failed);
    header.requires_witness = 1;
    next.key.part = part;
    next.key.spent_before_move = header.spent_before_move;
    next.range = old.range;
    auto chosen = witness_for(next.key, key.params, key.public_key);
    if (!chosen) return chosen.error();
    next.own = *std::move(chosen);
    next.own->name_key(key.public_key);
    if (host_error unfit = next.own->prepare(next.key)) return unfit;
    if (host_error refused = next.refusal_by_others()) return refused;
    // The old one goes first, so that no crash leaves two witnesses that allow the same indexes.
    if (host_error refused = old.own ? retire_witness(old) : host_error{}) return refused;
    is_retired = old.own != nullptr;
    if (const auto made = next.own->create(next.key, next.range); !made) return made.error();
    const auto held = next.hold(witness_use::look);
    if (!held) return held.error();
    return *held ? next.refusal_by(held->get()) : next.no_witness();
  });
  if (!failed) return old.range;
  if (is_retired) failed.message += "; the old witness is retired, so try again as if it were lost";
  return failed;
}

}  // namespace hbs::inline HBS_ISA
