// Reads the header of a key file, which holds its public part and its secret.
#pragma once

#include <cerrno>
#include <filesystem>

#include "hbs/host/file_kind.hpp"
#include "hbs/host/key_file/header_copies.hpp"
#include "hbs/host/key_options.hpp"

namespace hbs::inline HBS_ISA {

/// What a key file says about its key in the clear. Signing changes none of it.
struct key_header {
  parameters params;           ///< The key's parameter set.
  hbs::public_key public_key;  ///< The public key that verifies its signatures.
  /// Tells this file from the key's other parts. It is zero, unless the file came from a split or
  /// its witness was moved.
  std::uint64_t part;
  bool is_encrypted;      ///< Whether the seed is encrypted, and so needs a `key_cipher`.
  bool requires_witness;  ///< Whether the key refuses to sign without its witness.
};

namespace detail {

inline bool starts_with(const descriptor& file, const bytes<8>& magic) {
  bytes<8> start{};
  return file.read(start, 0) && start == magic;
}

/// Adds advice to the error of a key that is damaged, and leaves any other as it is.
inline host_error advised(host_error error, const key_options& options) {
  if (error.code == status::key_damaged)
    error.message +=
        "; go on from a part that " + options.remedies.split + " made, and never from a copy";
  return error;
}

/// A header that has been checked, in memory that is wiped.
class key_block {
 public:
  host_error read(const descriptor& file, const std::filesystem::path& path,
                  const key_options& options) {
    const auto info = file.status();
    if (!info) return system_error("read", path);
    if (!info->is_regular) return error_in(path, status::not_a_key);
    secret<header_block> first(std::in_place);
    secret<header_block> spare(std::in_place);
    const auto size = file.read(*first, 0);
    if (!size) return system_error("read", path);
    if (info->size > spare_header_at && !file.read(*spare, spare_header_at)) *spare = {};
    const header_block& current = current_header(*first, *spare);
    if (!is_format_2(current)) {
      const status problem = format_1_problem(byte_view(*first).first(*size), info->size);
      if (problem != status::ok) return advised(error_in(path, problem), options);
    }
    take(current);
    is_long_ = info->size > spare_header_at;
    return {};
  }

  /// Reads past the page cache, which after a failed sync can show a header that the disk never
  /// got.
  host_error read_from_disk(state_file& file, const key_options& options) {
    header_copies copies(file);
    if (host_error failed = copies.read()) return advised(failed, options);
    take(copies.current());
    needs_repair_ = has_spare() && copies.differ();
    return {};
  }

  [[nodiscard]] key_header header() const {
    const key_material& key = record_->stored.key;
    return {key.params, public_key_of(key.params, key.seed(), key.root()), part_.part,
            record_->stored.is_encrypted != 0, record_->requires_witness != 0};
  }

  [[nodiscard]] host_result<private_key> secret_key(const std::filesystem::path& path,
                                                    key_cipher* cipher) const {
    private_key key(blank_key{});
    if (host_error failed = reveal(record_->stored, cipher, path, key_access::of(key)))
      return failed;
    return key;
  }

  [[nodiscard]] range_codec codec() const { return {std::in_place, record_->range_key}; }
  [[nodiscard]] const part_record& part() const { return part_; }
  [[nodiscard]] std::uint64_t spent_before_move() const { return record_->spent_before_move; }
  /// Differs for any other header.
  [[nodiscard]] const record_tag& digest() const { return digest_; }
  [[nodiscard]] bool has_spare() const {
    return record_->preamble.version == guarded_format_version;
  }
  [[nodiscard]] bool needs_repair() const { return needs_repair_; }
  /// Only a file that is longer than format 1 can have had its header rewritten.
  [[nodiscard]] bool is_long() const { return is_long_; }

 private:
  void take(const header_block& checked) {
    decode_header(checked, *record_);
    part_ = part_in(checked);
    digest_ = header_checksum(checked);
  }

  /// For a file that has no whole header of format 2.
  static status format_1_problem(byte_view start, std::uint64_t size) {
    if (!is_own_key(start, size)) return status::not_a_key;
    const status found = check_stored_key(start).error();
    if (found != status::unsupported_version)
      return found == status::ok ? found : status::key_damaged;
    const auto version = load_be<std::uint32_t>(&start[key_magic.size()]);
    return version == guarded_format_version ? status::key_damaged : found;
  }

  secret<header_record> record_;
  part_record part_{};
  record_tag digest_{};
  bool needs_repair_ = false;
  bool is_long_ = false;
};

}  // namespace detail

/// Reads only the header of a key file. It needs no passphrase, and works even if the key's state
/// is lost. It can give `status::io_failed`, `status::not_a_key`, `status::unsupported_version` or
/// `status::key_damaged`.
inline host_result<key_header> read_key_header(const std::filesystem::path& path,
                                               const key_options& options = {}) {
  const os::descriptor file(path, os::open_mode::read);
  if (!file) return os::system_error("open", path);
  detail::key_block block;
  if (host_error failed = block.read(file, path, options)) return failed;
  return block.header();
}

}  // namespace hbs::inline HBS_ISA
