// Where a new key file and its witness wait to appear.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "hbs/host/cache_file.hpp"
#include "hbs/host/other_witnesses.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Room for a key file and its witness, claimed before any work is done or any index given up.
class key_cradle {
 public:
  static host_result<key_cradle> claim(const std::filesystem::path& path,
                                       const key_options& options) {
    const std::filesystem::path cache = cache_path_of(path);
    if (name_is_taken(path)) return error_in(path, status::already_exists);
    if (name_is_taken(cache) && !has_cache_magic(descriptor(cache, open_mode::read))) {
      const auto kind = kind_of_file(cache);
      return name_in_use(cache, kind ? *kind : file_kind{});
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
    return look(witness_->first, part);
  }

  /// The witness first, so that no key is ever without one. `is_proven` says that the key gave a
  /// public key that was known beforehand.
  host_error publish(const private_key& key, const part_record& part, bool is_proven) {
    if (witness_) {
      auto& [own, file] = *witness_;
      own.name_key(key.public_key());
      other_witnesses rest = others(own, part);
      if (host_error failed = rest.create(file, part.first)) return failed;
      if (const std::string twin = rest.about_twin(); !twin.empty())
        warn(*options_, warning_kind::witness_unchecked, path_, twin);
      if (host_error refused = catch_up(own, part.first, is_proven)) return refused;
    }
    return publish_key(key_, key, part);
  }

 private:
  key_cradle(std::filesystem::path path, new_file key, const key_options& options)
      : path_(std::move(path)), key_(std::move(key)), options_(&options) {}

  [[nodiscard]] other_witnesses others(const witness& own, const part_record& part) const {
    using enum other_witnesses::occasion;
    return {own, part, *options_, part.part == 0 ? new_key : at_home};
  }

  [[nodiscard]] host_error check_inside(index_range range, const allowance& left) const {
    if (range.is_inside(left.range)) return {};
    return {status::stale_copy,
            path_.string() +
                ": this seed has signed here before, or its key was split. It would have " +
                describe(range) + ", but the witness " + left.witness.string() + " leaves it " +
                describe(left.range) + ". Go on with a file of the key that you have"};
  }

  /// An imported seed may have been here before.
  [[nodiscard]] host_error look(const witness& own, const part_record& part) const {
    const auto left = others(own, part).allow(part.first);
    if (host_error refused = left ? check_inside(part.first, *left) : left.error()) return refused;
    const auto held = own.hold(witness::use::look, *options_);
    if (!held) return held.error();
    const std::optional<held_witness>& found = *held;
    return found ? check_inside(part.first, allowance::by(*found)) : host_error{};
  }

  /// Takes from the witness the indexes that were spent elsewhere, which makes any earlier import
  /// stale. Only a key that is known to be the witness's own may do that.
  [[nodiscard]] host_error catch_up(const witness& own, index_range range, bool is_proven) const {
    for (const witness::use purpose : {witness::use::look, witness::use::commit}) {
      auto held = own.hold(purpose, *options_);
      if (!held) return held.error();
      std::optional<held_witness>& found = *held;
      if (!found)
        return {status::witness_failed, "the witness " + own.path().string() + " is gone"};
      if (host_error refused = check_inside(range, allowance::by(*found))) return refused;
      if (found->reading.range == range) return {};
      if (!is_proven && !found->record.names_its_key()) {
        warn(*options_, warning_kind::witness_unchecked, path_,
             "the witness " + own.path().string() +
                 " does not name its public key, so it stays where it is until this key signs. "
                 "Compare the public keys first, and delete any earlier import");
        return {};
      }
      if (purpose == witness::use::commit)
        return own.as_own(found->state.write(found->reading, range));
    }
    return {};
  }

  std::filesystem::path path_;
  new_file key_;
  const key_options* options_;
  std::optional<std::pair<witness, new_file>> witness_;
};

}  // namespace hbs::inline HBS_ISA::detail
