// KEY.partial: the seed of a tall key that is being made, and how far its top tree has come.
#pragma once

#include <cerrno>
#include <filesystem>

#include "hbs/host/key_file/key_header.hpp"
#include "hbs/host/os/new_file.hpp"
#include "hbs/key/key_record.hpp"
#include "hbs/traversal/build.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Followed by a `sealed_seed` if it is encrypted, and then by the SHA-256 of all. The root comes
/// from `nodes` alone, and never from the cache, so a power cut can lose work but not make a wrong
/// public key.
struct partial_record {
  bytes<8> magic;
  std::uint32_t version;
  key_material key;  ///< As in a stored_key.
  std::uint32_t leaves_done;
  bytes<(max_tree_height + 1) * max_node_size> nodes;  ///< The fold's stack, and then the root.
};

/// Its file is locked while this lives.
class partial_key final : public checkpoint {
  static constexpr std::size_t plain_size = record_size<partial_record> + sizeof(record_tag);
  static constexpr std::size_t encrypted_size = plain_size + record_size<sealed_seed>;
  using stored_form = bytes<encrypted_size>;

 public:
  /// Takes up what an earlier run left, if anything.
  static host_result<partial_key> open(const std::filesystem::path& key, const parameters& params,
                                       bool encrypts = false) {
    partial_key found(std::filesystem::path(key) += ".partial");
    if (!name_is_taken(found.path_)) return found;
    found.file_ = {found.path_, open_mode::update_unless_link};
    if (!found.file_) return system_error("resume from", found.path_);
    if (!lock_file(found.file_.get(), lock_kind::exclusive_or_fail))
      return found.refusal("another process is making this key");
    // Nothing is said about deleting it until it is known to be ours, and unfinished.
    if (!found.is_unfinished_or_wiped()) {
      const auto kind = kind_of_file(found.path_);
      return kind ? name_in_use(found.path_, *kind) : kind.error();
    }
    const auto info = found.file_.status();
    // Whoever else could have made or read the file knows the seed; a second name could resume it
    // again.
    if (!info || !info->is_ours || info->is_open_to_others || info->names != 1) {
      return found.refusal(
          "it is not yours alone, with mode 0600 and one name; delete it to start again");
    }
    if (!found.read())
      return found.refusal("it is an unfinished key, but damaged; delete it to start again");
    if (found.record_->key.params != params) {
      return found.refusal(
          "it is an unfinished key with other parameters; give the same, or delete it");
    }
    if (found.is_encrypted() != encrypts) {
      return found.refusal(encrypts ? "it is an unfinished key whose secret is on the disk in the "
                                      "clear; delete it to start again with encryption"
                                    : "it is an unfinished key that is encrypted; give its "
                                      "passphrase, or delete it");
    }
    return found;
  }

  /// Zero, if there is nothing to resume.
  [[nodiscard]] std::uint32_t leaves_done() const { return record_->leaves_done; }

  /// Gives the seed that the earlier run had.
  host_error resume(key_cipher* cipher, key_material& key) const {
    secret<stored_key> stored;
    stored->key = record_->key;
    stored->is_encrypted = is_encrypted() ? 1 : 0;
    stored->sealed = sealed_;
    return reveal(*stored, cipher, path_, key);
  }

  /// Starts on this seed, from the first leaf.
  void begin(const stored_key& stored) {
    const auto version = stored.is_encrypted != 0 ? guarded_format_version : key_format_version;
    *record_ = {partial_magic, version, stored.key, 0, {}};
    sealed_ = stored.sealed;
  }

  std::uint32_t load(byte_span stack, byte_span root) override {
    copy(byte_view(record_->nodes).first(stack.size()), stack);
    copy(byte_view(record_->nodes).subspan(stack.size(), root.size()), root);
    return record_->leaves_done;
  }

  /// A failure here loses only the chance to resume.
  void save(std::uint32_t done, byte_view stack, byte_view root) override {
    record_->leaves_done = done;
    copy(stack, record_->nodes);
    copy(root, byte_span(record_->nodes).subspan(stack.size()));
    secret<stored_form> room;
    const byte_span stored = byte_span(*room).first(size());
    writer out(stored);
    write_record(out, *record_);
    if (is_encrypted()) write_record(out, sealed_);
    out.write(tag_of({}, stored.first(size() - sizeof(record_tag))));
    if (file_) {
      static_cast<void>(file_.write(stored, 0));
      return;
    }
    auto made = new_file::beside(path_, audience::owner);
    if (!made) return;
    descriptor kept = descriptor::duplicate(made->file().get());
    if (!kept || !lock_file(kept.get(), lock_kind::exclusive) || made->write(stored)) return;
    // After any other failure it may have its name all the same, and `remove` must reach it.
    if (made->publish().code != status::already_exists) file_ = std::move(kept);
  }

  /// Must succeed before the key appears. If both were left by a crash, and the key were moved
  /// away, the next run would make the same key again, with all its indexes.
  [[nodiscard]] host_error remove() {
    if (!file_) return {};
    const stored_form zeros{};
    const bool gone = file_.write(byte_view(zeros).first(size()), 0) && file_.sync_data() &&
                      (remove_name(path_) || errno == ENOENT);
    return gone ? host_error{} : system_error("remove", path_);
  }

 private:
  explicit partial_key(std::filesystem::path path) : path_(std::move(path)) { *record_ = {}; }

  [[nodiscard]] bool is_encrypted() const { return record_->version == guarded_format_version; }
  [[nodiscard]] std::size_t size() const { return is_encrypted() ? encrypted_size : plain_size; }

  [[nodiscard]] host_error refusal(const char* why) const {
    return {status::already_exists, path_.string() + ": " + why};
  }

  [[nodiscard]] bool is_unfinished_or_wiped() const {
    const auto info = file_.status();
    return starts_with(file_, partial_magic) ||
           (info && (info->size == plain_size || info->size == encrypted_size) &&
            starts_with(file_, {}));
  }

  bool read() {
    secret<stored_form> stored(std::in_place);
    const std::size_t found = file_.read(*stored, 0).value_or(0);
    reader in{byte_view(*stored)};
    read_record(in, *record_);
    if (is_encrypted()) read_record(in, sealed_);
    const byte_view whole = byte_view(*stored).first(size());
    const bool at_a_stage = record_->leaves_done % (1U << stage_height) == 0 &&
                            within_limits(record_->key.params) &&
                            record_->leaves_done <= record_->key.params.trees[0].leaves();
    return found >= size() && at_a_stage && record_->magic == partial_magic &&
           (record_->version == key_format_version || is_encrypted()) &&
           equal(whole.last(sizeof(record_tag)),
                 tag_of({}, whole.first(size() - sizeof(record_tag))));
  }

  std::filesystem::path path_;
  descriptor file_;
  secret<partial_record> record_;
  sealed_seed sealed_{};
};

}  // namespace hbs::inline HBS_ISA::detail
