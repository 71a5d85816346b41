// The three ways in which a key file comes to be: generated, imported or split off.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "hbs/host/key_file/key_file.hpp"
#include "hbs/host/key_file/partial_key.hpp"
#include "hbs/host/key_file/pending_key_files.hpp"
#include "hbs/host/random.hpp"
#include "hbs/key/foreign_key.hpp"
#include "hbs/key/keygen.hpp"
#include "hbs/runtime/any_scheme.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// Builds a key and writes its files. If there is a `partial`, it keeps its progress there, and
/// goes on from what it finds. If it is not the key that `from` expects, no file is left.
template <class Scheme, class Profile>
host_result<public_key> build_key_file(const std::filesystem::path& path, const parameters& params,
                                       const key_options& options, const keygen_options& keygen,
                                       random_source fill_seed, partial_key* partial,
                                       const foreign_key* from = nullptr) {
  if (const status fit = check_parameters<Scheme>(params); fit != status::ok)
    return plain_error(fit);
  const std::optional<public_key> expected = from != nullptr ? from->expected() : std::nullopt;
  const part_record part{
      0, {keygen.first_index, from != nullptr ? from->end_index() : params.capacity()}};
  if (part.first.next >= part.first.end) return plain_error(status::exhausted);
  auto pending = pending_key_files::claim(path, options);
  if (!pending) return pending.error();
  warn_of_ignored_setting(options, path);

  const std::size_t size = tree_cache<Scheme>::size(params);
  auto left_over = partial != nullptr && partial->leaves_done() != 0
                       ? growing_cache::resume(cache_path_of(path), size)
                       : std::nullopt;
  secret<key_material> seeded(std::in_place);
  seeded->params = params;
  if (left_over) {
    if (host_error failed = partial->resume(options.cipher.get(), *seeded)) return failed;
    warn(options, warning_kind::resumed, path,
         "resuming an interrupted key generation, at leaf " +
             std::to_string(partial->leaves_done()) +
             ". If its files were copied, only one copy may ever be finished");
  } else {
    if (partial != nullptr && partial->leaves_done() != 0) {
      warn(options, warning_kind::not_resumed, path,
           "an interrupted key generation cannot resume without its cache, so it starts again");
    }
    if (!fill_seed || !fill_seed(byte_span(seeded->seed_bytes).first(seed_size(params))))
      return plain_error(status::random_failed);
    if (host_error failed = pending->seal(*seeded)) return failed;
    if (partial != nullptr) partial->begin(pending->sealed());
  }
  if (host_error failed = pending->claim_witness(*seeded, part)) return failed;
  auto cache = left_over ? *std::move(left_over)
                         : growing_cache::start(cache_path_of(path), size, partial != nullptr);
  if (!cache) return cache.error();

  const auto key = generate<Profile>(params, tree_cache<Scheme>(cache->storage()),
                                     fixed_seed{seeded->seed()}, keygen, partial);
  if (!key) return plain_error(key.error());
  if (expected && key->public_key() != *expected) return plain_error(status::public_key_differs);
  if (host_error failed = partial != nullptr ? partial->remove() : host_error{}) return failed;
  if (host_error failed = pending->publish(*key, part, expected.has_value())) return failed;
  cache->finish();
  return key->public_key();
}

}  // namespace detail

/// Makes a new key in the file `path`, with mode 0600, and returns its public key. It also makes
/// the key's witness, and its cache in `path` + ".cache". It never overwrites a key, and returns
/// the public key only once the private key is safely stored.
///
/// If the top tree is higher than 12, it keeps its progress in `path` + ".partial". If it is then
/// cancelled or killed, the same call resumes the work. Its errors are:
///
/// - `status::wrong_parameters`: `params` is not a set that `Scheme` accepts.
/// - `status::mixed_hashes`: the levels use different hash functions.
/// - `status::already_exists`: `path` is taken, another kind of file has the name of the cache or
///   the log, or the ".partial" file cannot be resumed.
/// - `status::io_failed`: a file could not be made, written or synced.
/// - `status::network_file_system`: the key or its witness would be on one.
/// - `status::witness_required`: the options require a witness, but `use_witness` is off.
/// - `status::witness_failed`: the witness could not be read or written.
/// - `status::stale_copy` or `status::witness_mismatch`: a witness shows that this seed is already
///   in use.
/// - `status::random_failed`, `status::cancelled`, `status::hash_failed` or
///   `status::fault_detected`, as for `generate_key`.
/// - An error of the cipher.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
host_result<public_key> create_key_file(const std::filesystem::path& path, const parameters& params,
                                        const key_options& options = {},
                                        const build_options& build = {},
                                        random_source random = os_random) {
  using namespace detail;
  std::optional<partial_key> partial;
  if (params.trees[0].height > stage_height) {
    auto found = partial_key::open(path, params, options.cipher != nullptr);
    if (!found) return found.error();
    partial.emplace(*std::move(found));
  }
  return build_key_file<Scheme, Profile>(path, params, options, {.build = build}, random,
                                         partial ? &*partial : nullptr);
}

/// Makes a new key file of the named set `Scheme`. In all else it is the overload that takes
/// `parameters`.
template <signature_scheme Scheme, profile Profile = default_profile>
  requires requires { Scheme::params; }
host_result<public_key> create_key_file(const std::filesystem::path& path,
                                        const key_options& options = {},
                                        const build_options& build = {},
                                        random_source random = os_random) {
  return create_key_file<Scheme, Profile>(path, Scheme::params, options, build, random);
}

/// Makes a key file for a key that has signed in another tool, and returns its public key. It works
/// as `create_key_file` does, but cannot resume. Besides that function's errors, it gives:
///
/// - `status::public_key_differs`: the rebuilt public key is not the `expected()` one.
/// - `status::stale_copy`: a witness knows that the key's next index is spent, or that the key was
///   split.
/// - `status::exhausted`: the key has no index left.
/// - `status::moved_from`: `from` was moved from.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
host_result<public_key> import_key_file(const std::filesystem::path& path, const foreign_key& from,
                                        const key_options& options = {},
                                        const build_options& build = {}) {
  using namespace detail;
  if (is_moved_from(from.params())) return plain_error(status::moved_from);
  return build_key_file<Scheme, Profile>(path, from.params(), options,
                                         {.first_index = from.next_index(), .build = build},
                                         fixed_seed{key_access::seed_of(from)}, nullptr, &from);
}

/// Moves the last `count` indexes of a key into the new key file `to`, and returns them. Use it to
/// make a backup, or a key for a second server.
///
/// The new file holds the whole secret, so whoever reads it can sign with any index of the key. It
/// is encrypted if `from` was opened with a cipher, and requires its witness if `from` does.
///
/// The indexes are never in both files. They are lost if a crash or an error comes after `from` has
/// given them up, and before the new file appears. If the new file fails at that stage, the message
/// names the lost indexes. The errors are:
///
/// - `status::out_of_range`: `count` is zero.
/// - The `refusal` in `from`, such as `status::stale_copy`.
/// - `status::moved_from` or `status::wrong_store`: `from.key` was moved from or replaced.
/// - `status::random_failed`: `random` gave no new part number.
/// - Those of `key_file::give_up_last`, such as `status::exhausted` if too few indexes are left.
/// - Those that `create_key_file` gives for its files, its witness and its cipher.
inline host_result<index_range> split_key_file(opened_key& from, const std::filesystem::path& to,
                                               std::uint64_t count,
                                               random_source random = os_random) {
  using namespace detail;
  if (host_error refused = check_opened(from)) return refused;
  if (count == 0) return host_error{status::out_of_range, "a split needs at least one index"};
  key_options options = from.store.options();
  options.require_witness = options.require_witness || from.store.header().requires_witness;
  auto pending = pending_key_files::claim(to, options);
  if (!pending) return pending.error();
  part_record part{new_part_number(random, from.store.part()), {}};
  if (part.part == 0) return plain_error(status::random_failed);
  if (host_error failed = pending->seal(key_access::of(from.key))) return failed;
  // The range that it is likely to get, so that a refusal comes before anything is given up.
  const index_range has = from.store.range();
  if (count <= has.size()) part.first = {has.end - count, has.end};
  if (host_error failed = pending->claim_witness(key_access::of(from.key), part)) return failed;

  const auto given = from.store.give_up_last(count);
  if (!given) return given.error();
  part.first = *given;
  if (host_error failed = pending->publish(from.key, part, true)) {
    failed.message +=
        "; " + from.store.path().string() + " has given up " + to_string(*given) + " all the same";
    return failed;
  }
  copy_cache(cache_path_of(from.store.path()), cache_path_of(to));
  return *given;
}

}  // namespace hbs::inline HBS_ISA
