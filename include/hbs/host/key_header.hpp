// Block 0 of a key file, which holds the private key.
#pragma once

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <span>

#include "hbs/host/file_kind.hpp"
#include "hbs/host/state_file.hpp"

namespace hbs::inline HBS_ISA::detail {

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

/// Reads block 0 into `header`, and decodes the key.
inline host_result<private_key> read_key_header(const descriptor& file,
                                                const std::filesystem::path& path,
                                                header_block& header) {
  errno = 0;
  if (!is_key_file(file))
    return errno == 0 ? error_in(path, status::not_a_key) : system_error("read", path);
  header = {};
  const auto size = file.read(header, 0);
  if (!size) return system_error("read", path);
  result<private_key> key = read_private_key(byte_view(header).first(*size));
  if (key) return *std::move(key);
  return key.error() == status::unsupported_version ? error_in(path, key.error())
                                                    : damaged_key(path);
}

inline host_error publish_key(new_file& to, const private_key& key, const part_record& part) {
  secret<header_block> header;
  *header = {};
  write_private_key(key, std::span(*header).first<private_key_size>());
  return state_file::publish(to, *header, part);
}

}  // namespace hbs::inline HBS_ISA::detail
