// Where a new key file and its witness wait to appear.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "hbs/host/cache_file.hpp"
#include "hbs/host/witness.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Room for a key file and its witness, claimed before any work is done or any index given up.
class key_cradle {
 public:
  static host_result<key_cradle> claim(const std::filesystem::path& path,
                                       const key_options& options) {
    const std::filesystem::path cache = cache_path_of(path);
    if (name_is_taken(path)) return error_in(path, status::already_exists);
    if (name_is_taken(cache) && !has_cache_magic(descriptor(cache, open_mode::read))) {
      return error_in(cache, status::already_exists);
    }
    auto key = new_file::beside(path, audience::owner);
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

}  // namespace hbs::inline HBS_ISA::detail
