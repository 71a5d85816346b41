// KEY.partial: the seed of a tall key that is being made, and how far its top tree has come.
#pragma once

#include <cerrno>
#include <filesystem>

#include "hbs/host/key_file/key_header.hpp"
#include "hbs/host/os/new_file.hpp"
#include "hbs/key/key_record.hpp"
#include "hbs/traversal/build.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Followed by its SHA-256. The root comes from `nodes` alone, and never from the cache, so a power
/// cut can lose work but not make a wrong public key.
struct partial_record {
  bytes<8> magic;
  std::uint32_t version;
  key_material key;
  std::uint32_t leaves_done;
  bytes<(max_tree_height + 1) * max_node_size> nodes;  ///< The fold's stack, and then the root.
};

/// Its file is locked while this lives.
class partial_key final : public checkpoint {
  using stored_form = bytes<record_size<partial_record> + sizeof(record_tag)>;

 public:
  /// Takes up what an earlier run left, if anything.
  static host_result<partial_key> open(const std::filesystem::path& key, const parameters& params) {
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
    return found;
  }

  /// Empty, if there is nothing to resume.
  [[nodiscard]] byte_view seed() const {
    return record_->leaves_done != 0 ? record_->key.seed() : byte_view();
  }
  [[nodiscard]] std::uint32_t leaves_done() const { return record_->leaves_done; }

  /// Starts on this seed, from the first leaf.
  void begin(const key_material& key) {
    *record_ = {partial_magic, key_format_version, key, 0, {}};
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
    secret<stored_form> stored;
    writer out(*stored);
    write_record(out, *record_);
    out.write(tag_of({}, byte_view(*stored).first(record_size<partial_record>)));
    if (file_) {
      static_cast<void>(file_.write(*stored, 0));
      return;
    }
    auto made = new_file::beside(path_, audience::owner);
    if (!made) return;
    descriptor kept = descriptor::duplicate(made->file().get());
    if (!kept || !lock_file(kept.get(), lock_kind::exclusive) || made->write(*stored)) return;
    // After any other failure it may have its name all the same, and `remove` must reach it.
    if (made->publish().code != status::already_exists) file_ = std::move(kept);
  }

  /// Must succeed before the key appears. If both were left by a crash, and the key were moved
  /// away, the next run would make the same key again, with all its indexes.
  [[nodiscard]] host_error remove() {
    if (!file_) return {};
    const bool gone = file_.write(stored_form{}, 0) && file_.sync_data() &&
                      (remove_name(path_) || errno == ENOENT);
    return gone ? host_error{} : system_error("remove", path_);
  }

 private:
  explicit partial_key(std::filesystem::path path) : path_(std::move(path)) { *record_ = {}; }

  [[nodiscard]] host_error refusal(const char* why) const {
    return {status::already_exists, path_.string() + ": " + why};
  }

  [[nodiscard]] bool is_unfinished_or_wiped() const {
    const auto info = file_.status();
    return starts_with(file_, partial_magic) ||
           (info && info->size == sizeof(stored_form) && starts_with(file_, {}));
  }

  bool read() {
    secret<stored_form> stored;
    if (file_.read(*stored, 0) != stored->size()) return false;
    reader in{byte_view(*stored)};
    read_record(in, *record_);
    const byte_view whole(*stored);
    const bool at_a_stage = record_->leaves_done % (1U << stage_height) == 0 &&
                            within_limits(record_->key.params) &&
                            record_->leaves_done <= record_->key.params.trees[0].leaves();
    return at_a_stage && record_->magic == partial_magic &&
           record_->version == key_format_version &&
           equal(whole.last(sizeof(record_tag)),
                 tag_of({}, whole.first(record_size<partial_record>)));
  }

  std::filesystem::path path_;
  descriptor file_;
  secret<partial_record> record_;
};

}  // namespace hbs::inline HBS_ISA::detail
