// Block 0 of a key file. It holds the clear header and the secret, and never changes.
#pragma once

#include <cerrno>
#include <filesystem>

#include "hbs/host/file_kind.hpp"
#include "hbs/host/key_options.hpp"

namespace hbs::inline HBS_ISA {

/// The part of a key file that is not secret and never changes.
struct key_header {
  parameters params;
  hbs::public_key public_key;
  std::uint64_t part;  ///< Zero, unless the file came from a split.
};

namespace detail {

inline bool starts_with(const descriptor& file, const bytes<8>& magic) {
  bytes<8> start{};
  return file.read(start, 0) && start == magic;
}

inline bool is_key_file(const descriptor& file) {
  const auto info = file.status();
  bytes<key_magic.size() + 4> start{};
  if (!info || !info->is_regular || !file.read(start, 0)) return false;
  return is_own_key(start, info->size);
}

/// Adds advice to the error of a key that is damaged, and leaves any other as it is.
inline host_error advised(host_error error, const key_options& options) {
  if (error.code == status::key_damaged)
    error.message +=
        "; go on from a part that " + options.remedies.split + " made, and never from a copy";
  return error;
}

/// Block 0, in memory that is wiped.
class key_block {
 public:
  /// Reads and checks the block, and decodes its clear part.
  host_result<key_header> read(const descriptor& file, const std::filesystem::path& path,
                               const key_options& options) {
    errno = 0;
    if (!is_key_file(file))
      return errno == 0 ? error_in(path, status::not_a_key) : system_error("read", path);
    *block_ = {};
    const auto size = file.read(*block_, 0);
    if (!size) return system_error("read", path);
    const result<parameters> params = check_stored_key(byte_view(*block_).first(*size));
    if (params.error() == status::unsupported_version) return error_in(path, params.error());
    if (!params) return advised(error_in(path, status::key_damaged), options);
    const byte_view seed =
        byte_view(*block_).subspan(record_size<key_preamble> + record_size<parameters>);
    const byte_view root = seed.subspan(sizeof(key_material::seed_bytes), params->trees[0].n);
    return key_header{*params, public_key_of(*params, seed.first(seed_size(*params)), root),
                      part_in(*block_).part};
  }

  /// The only place where a key file's secret is decoded.
  [[nodiscard]] result<private_key> secret_key() const { return read_private_key(*block_); }
  [[nodiscard]] const header_block& contents() const { return *block_; }

 private:
  secret<header_block> block_;
};

inline host_error publish_key(new_file& to, const private_key& key, const part_record& part) {
  secret<header_block> header;
  *header = {};
  write_private_key(key, std::span(*header).first<private_key_size>());
  return state_file::publish(to, *header, part);
}

}  // namespace detail

/// Reads a key file's header alone, so it works even if the key's state is lost.
inline host_result<key_header> read_key_header(const std::filesystem::path& path,
                                               const key_options& options = {}) {
  const os::descriptor file(path, os::open_mode::read);
  return file ? detail::key_block().read(file, path, options) : os::system_error("open", path);
}

}  // namespace hbs::inline HBS_ISA
