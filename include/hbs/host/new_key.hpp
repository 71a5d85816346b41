// The three ways in which a key file comes to be: generated, imported or split off.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "hbs/host/cache_file.hpp"
#include "hbs/host/key_file.hpp"
#include "hbs/host/partial_key.hpp"
#include "hbs/host/random.hpp"
#include "hbs/runtime/any_scheme.hpp"
#include "hbs/sign/foreign_key.hpp"
#include "hbs/sign/keygen.hpp"

namespace hbs::inline HBS_ISA {
namespace detail {

/// Room for a key file and its witness, claimed before any work is done or any index given up.
class key_cradle {
 public:
  static host_result<key_cradle> claim(const std::filesystem::path& path,
                                       const key_options& options) {
    const std::filesystem::path cache = cache_path_of(path);
    if (name_is_taken(path)) return error_in(path, status::already_exists);
    if (name_is_taken(cache) && !has_cache_magic(descriptor(cache, O_RDONLY | O_NONBLOCK))) {
      return error_in(cache, status::already_exists);
    }
    auto key = new_file::beside(path, 0600);
    if (!key) return key.error();
    if (host_error remote = refuse_network(key->file(), path, options)) return remote;
    if (!key->file().allocate(state_file_size)) return system_error("write", path);
    return key_cradle(path, *std::move(key), options);
  }

  /// Needs only the parameters and the seed.
  host_error claim_witness(const key_material& key, const part_record& part) {
    warn_of_file_system(key_.file(), path_, *options_);
    if (!options_->use_witness) return {};
    auto named = witness::of(key, part.part, *options_);
    if (!named) return named.error();
    auto file = named->prepare(*options_);
    if (!file) return file.error();
    warn_of_file_system(file->file(), named->path().parent_path(), *options_);
    witness_.emplace(*std::move(named), *std::move(file));
    return check_witness(part.first, witness::use::look).error();
  }

  /// The witness first, so that no key is ever without one.
  host_error publish(const private_key& key, const part_record& part) {
    if (witness_) {
      if (host_error failed = witness_->first.create(witness_->second, part.first)) return failed;
    }
    const host_result<bool> behind = check_witness(part.first, witness::use::look);
    const host_error refused = behind && *behind
                                   ? check_witness(part.first, witness::use::commit).error()
                                   : behind.error();
    return refused ? refused : publish_key(key_, key, part);
  }

 private:
  key_cradle(std::filesystem::path path, new_file key, const key_options& options)
      : path_(std::move(path)), key_(std::move(key)), options_(&options) {}

  /// An imported seed may have been here before. Returns whether its witness still has indexes that
  /// were spent elsewhere. A commit takes those away, which makes any earlier import stale.
  host_result<bool> check_witness(index_range range, witness::use purpose) const {
    if (!witness_) return false;
    auto held = witness_->first.hold(purpose, *options_);
    if (!held) return held.error();
    std::optional<held_witness>& found = *held;
    if (!found || found->reading.range == range) return false;
    if (!range.is_inside(found->reading.range)) {
      return host_error{status::stale_copy, path_.string() +
                                                ": this seed has signed here before. Its witness " +
                                                found->state.path().string() + " has only " +
                                                describe(found->reading.range) + " left"};
    }
    if (purpose == witness::use::look) return true;
    const host_error failed = found->state.write(found->reading, range);
    return failed ? host_result<bool>(witness_->first.as_own(failed)) : false;
  }

  std::filesystem::path path_;
  new_file key_;
  const key_options* options_;
  std::optional<std::pair<witness, new_file>> witness_;
};

inline host_error plain_error(status code) { return {code, to_string(code)}; }

/// The cache of a key that is being made. One that can resume has its name from the start.
class growing_cache {
 public:
  static host_result<growing_cache> start(const std::filesystem::path& path, std::size_t size,
                                          bool named) {
    auto file = new_file::beside(path, 0666);
    auto cache = file ? cache_file::create(*file, path, size) : file.error();
    if (!cache) return cache.error();
    growing_cache made(*std::move(cache));
    made.nameless_.emplace(*std::move(file));
    if (named) made.finish();
    return made;
  }

  /// Nothing, if it is not there as it was left.
  static std::optional<growing_cache> resume(const std::filesystem::path& path, std::size_t size) {
    auto cache = cache_file::open(path, size);
    if (!cache || cache->is_new() || cache->trouble()) return std::nullopt;
    return growing_cache(*std::move(cache));
  }

  [[nodiscard]] byte_span storage() const { return cache_.storage(); }

  /// The key is whole without its cache, and the first signature reports a missing one.
  void finish() {
    if (nameless_) static_cast<void>(nameless_->replace(new_file::lazily));
    nameless_.reset();
  }

 private:
  explicit growing_cache(cache_file cache) : cache_(std::move(cache)) {}

  cache_file cache_;
  std::optional<new_file> nameless_;
};

/// With `partial`, it keeps its progress there, and goes on from what it finds. A key that is not
/// the `expected` one leaves nothing behind.
template <class Scheme, class Profile>
host_result<public_key> plant_key_file(const std::filesystem::path& path, const parameters& params,
                                       const key_options& options, const keygen_options& keygen,
                                       random_source fill_seed, partial_key* partial,
                                       const std::optional<public_key>& expected = {}) {
  if (const status fit = check_parameters<Scheme>(params); fit != status::ok)
    return plain_error(fit);
  if (keygen.first_index >= params.capacity()) return plain_error(status::exhausted);
  const part_record part{0, {keygen.first_index, params.capacity()}};
  auto cradle = key_cradle::claim(path, options);
  if (!cradle) return cradle.error();

  const std::size_t size = tree_cache<Scheme>::size(params);
  auto left_over = partial != nullptr && partial->leaves_done() != 0
                       ? growing_cache::resume(cache_path_of(path), size)
                       : std::nullopt;
  secret<key_material> seeded;
  *seeded = {params, {}, {}};
  if (left_over) {
    copy(partial->seed(), seeded->seed_bytes);
    warn(options, warning_kind::resumed, path,
         "resuming an interrupted key generation, at leaf " +
             std::to_string(partial->leaves_done()) +
             ". If its files were copied, only one copy may ever be finished");
  } else {
    if (partial != nullptr && partial->leaves_done() != 0) {
      warn(options, warning_kind::not_resumed, path,
           "an interrupted key generation cannot resume without its cache, so it starts again");
    }
    if (!fill_seed(byte_span(seeded->seed_bytes).first(seed_size(params))))
      return plain_error(status::random_failed);
    if (partial != nullptr) partial->begin(*seeded);
  }
  if (host_error failed = cradle->claim_witness(*seeded, part)) return failed;
  auto cache = left_over ? *std::move(left_over)
                         : growing_cache::start(cache_path_of(path), size, partial != nullptr);
  if (!cache) return cache.error();

  const auto key =
      generate<Profile>(params, tree_cache<Scheme>(cache->storage()), fixed_seed{seeded->seed()},
                        keygen, partial_checkpoint{partial});
  if (!key) return plain_error(key.error());
  if (expected && key->public_key() != *expected) return plain_error(status::public_key_differs);
  if (host_error failed = partial != nullptr ? partial->remove() : host_error{}) return failed;
  if (host_error failed = cradle->publish(*key, part)) return failed;
  cache->finish();
  return key->public_key();
}

}  // namespace detail

/// Makes a key in `path`, with mode 0600, its witness, and its cache in `path` + ".cache". It never
/// overwrites a key, and returns the public key only once the private key is safely stored.
///
/// Above height 12 it keeps its progress in `path` + ".partial". If it is cancelled or killed, the
/// same call resumes.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
host_result<public_key> create_key_file(const std::filesystem::path& path, const parameters& params,
                                        const key_options& options = {},
                                        const build_options& build = {},
                                        random_source random = os_random) {
  using namespace detail;
  std::optional<partial_key> partial;
  if (params.trees[0].height > stage_height) {
    auto found = partial_key::open(path, params);
    if (!found) return found.error();
    partial.emplace(*std::move(found));
  }
  return plant_key_file<Scheme, Profile>(path, params, options, {.build = build}, random,
                                         partial ? &*partial : nullptr);
}

/// create_key_file, for a key that signed elsewhere. It is refused if its public key is known and
/// comes out differently, or if a witness knows that its next index is spent. It does not resume.
template <signature_scheme Scheme = any_scheme, profile Profile = default_profile>
host_result<public_key> import_key_file(const std::filesystem::path& path, const foreign_key& from,
                                        const key_options& options = {},
                                        const build_options& build = {}) {
  using namespace detail;
  return plant_key_file<Scheme, Profile>(
      path, from.params(), options, {.first_index = from.next_index(), .build = build},
      fixed_seed{key_access::seed_of(from)}, nullptr, from.expected());
}

/// Moves the last `count` indexes of a key into a new key file, for a backup or a second server.
/// Returns them. A crash may lose them, and never leaves them in both files.
inline host_result<index_range> split_key_file(opened_key& from, const std::filesystem::path& to,
                                               std::uint64_t count,
                                               random_source random = os_random) {
  using namespace detail;
  if (from.refusal) return from.refusal;
  if (count == 0) return host_error{status::out_of_range, "a split needs at least one index"};
  auto cradle = key_cradle::claim(to, from.store.options());
  if (!cradle) return cradle.error();
  bytes<8> number{};
  part_record part{};
  if (random(number)) part.part = load_be<std::uint64_t>(number.data());
  if (part.part == 0 || part.part == from.store.part()) {
    return plain_error(status::random_failed);
  }
  if (host_error failed = cradle->claim_witness(key_access::of(from.key), part)) return failed;

  const auto given = from.store.give_up_last(count);
  if (!given) return given.error();
  part.first = *given;
  if (host_error failed = cradle->publish(from.key, part)) {
    failed.message +=
        "; " + from.store.path().string() + " has given up " + describe(*given) + " all the same";
    return failed;
  }
  copy_cache(cache_path_of(from.store.path()), cache_path_of(to));
  return *given;
}

}  // namespace hbs::inline HBS_ISA
