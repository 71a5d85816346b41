// A new key file, its witness and its log, before they appear.
#pragma once

#include "hbs/host/key_file/cache_file.hpp"
#include "hbs/host/key_file/key_log.hpp"
#include "hbs/host/key_file/key_state.hpp"
#include "hbs/host/witness/choose_witness.hpp"
#include "hbs/key/keygen.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Returns zero if the random source fails, or repeats the number `old`.
inline std::uint64_t new_part_number(random_source random, std::uint64_t old) {
  bytes<8> number{};
  const std::uint64_t part = random && random(number) ? load_be<std::uint64_t>(number.data()) : 0;
  return part == old ? 0 : part;
}

/// Room for a key file and its witness, claimed before any work is done or any index given up.
class pending_key_files {
 public:
  static host_result<pending_key_files> claim(const std::filesystem::path& path,
                                              const key_options& options) {
    const std::filesystem::path cache = cache_path_of(path);
    if (name_is_taken(path)) return error_in(path, status::already_exists);
    if (name_is_taken(cache) && !has_cache_magic(descriptor(cache, open_mode::read))) {
      const auto kind = kind_of_file(cache);
      return name_in_use(cache, kind ? *kind : file_kind{});
    }
    const bool requires_witness = options.require_witness || options.remote_witness;
    if (options.require_witness && !options.use_witness)
      return error_in(path, status::witness_required);
    if (const auto log = key_log::open(path); options.keeps_log && !log)
      return host_error{status::already_exists, log.error().message};
    auto key = new_file::beside(path, audience::owner);
    if (!key) return key.error();
    if (host_error remote = refuse_network(key->file(), path, options)) return remote;
    key_context context{path, options, {}, true, requires_witness && options.use_witness};
    const bool is_long = options.cipher || context.requires_witness;
    if (!key->file().allocate(is_long ? long_key_file_size : state_file_size))
      return system_error("write", path);
    return pending_key_files(*std::move(key), std::move(context));
  }

  /// Encrypts the key if the options ask for that. Call it early, since it can run out of memory.
  host_error seal(const key_material& key) {
    return protect(key, state_.key.options.cipher.get(), state_.key.path, *stored_);
  }
  [[nodiscard]] const stored_key& sealed() const { return *stored_; }

  /// Refuses a seed that has been here before with other indexes. The key's root need not be known.
  host_error claim_witness(const key_material& key, const part_record& part) {
    set_part(part);
    warn_of_file_system(key_.file(), state_.key.path, state_.key.options);
    auto own =
        witness_for(state_.key, key.params, public_key_of(key.params, key.seed(), key.root()));
    if (!own) return own.error();
    state_.own = *std::move(own);
    if (!state_.own) return {};
    if (host_error failed = state_.own->prepare(state_.key)) return failed;
    if (host_error refused = state_.refusal_by_others()) return refused;
    const auto held = state_.hold(witness_use::look);
    return held ? state_.refusal_by(held->get()) : held.error();
  }

  /// The witness and the log appear first, so that no key is ever without them. `is_proven` says
  /// that the key gave a public key that was known beforehand.
  host_error publish(const private_key& key, const part_record& part, bool is_proven) {
    set_part(part);
    if (host_error failed = seal(key_access::of(key))) return failed;
    if (state_.own) {
      state_.own->name_key(key.public_key());
      const auto doubt = state_.own->create(state_.key, part.first);
      if (!doubt) return doubt.error();
      if (!doubt->empty()) state_.warn(warning_kind::witness_unchecked, *doubt);
      if (host_error refused = catch_up(is_proven)) return refused;
    }
    if (host_error failed = state_.key.options.keeps_log ? create_log() : host_error{})
      return failed;
    return publish_key(key_, key, *stored_, state_.key.requires_witness, part);
  }

 private:
  pending_key_files(new_file key, key_context context)
      : key_(std::move(key)), state_(std::move(context)) {}

  void set_part(const part_record& part) {
    state_.key.part = part;
    state_.range = part.first;
  }

  /// A log that is there already, as that of an earlier key with this name, is kept and added to.
  [[nodiscard]] host_error create_log() const {
    const std::filesystem::path path = key_log::path_of(state_.key.path);
    auto log = new_file::beside(path, audience::anyone);
    host_error failed = log ? log->publish() : log.error();
    if (failed.code != status::already_exists) return failed;
    return sync_folder(absolute_path(path).parent_path()) ? host_error{}
                                                          : system_error("sync", path);
  }

  /// Takes from the witness the indexes that were spent elsewhere, which makes any earlier import
  /// stale. Only a key that is known to be the witness's own may do that.
  host_error catch_up(bool is_proven) {
    auto held = state_.hold(witness_use::look);
    if (!held) return held.error();
    const std::string witness = "the witness " + state_.own->place().string();
    if (!*held) return {status::witness_failed, witness + " is gone"};
    if (host_error refused = state_.refusal_by(held->get())) return refused;
    if ((*held)->allows.range == state_.range) return {};
    if (!is_proven && !(*held)->names_its_key) {
      state_.warn(
          warning_kind::witness_unchecked,
          witness +
              " does not name its public key, so it stays where it is until this key signs. "
              "Compare the public keys first, and delete any earlier import");
      return {};
    }
    held->reset();
    return state_.commit(if_stale::refuse, keep_range);
  }

  new_file key_;
  key_state state_;
  secret<stored_key> stored_{std::in_place};
};

}  // namespace hbs::inline HBS_ISA::detail
