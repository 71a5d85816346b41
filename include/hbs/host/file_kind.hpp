// Decides, by its content, whether a file is one that must never be replaced by accident.
#pragma once

#include <filesystem>
#include <string>

#include "hbs/base/secret.hpp"
#include "hbs/encoding/read_key.hpp"
#include "hbs/host/state_file.hpp"

namespace hbs::inline HBS_ISA {

/// Says what a file is to a key. A program must take care never to replace any but `other` by
/// accident.
enum class file_role : std::uint8_t {
  other,        ///< None of the kinds below.
  private_key,  ///< A private key, of this library or of another tool.
  witness,      ///< A key's witness.
  cache         ///< A key's cache.
};

/// What `kind_of` or `kind_of_file` found a file to be.
struct file_kind {
  file_role role = file_role::other;  ///< Whether it is a private key, a witness or a cache.
  private_format format = private_format::none;  ///< For a private key, which tool's it is.
};

/// Returns words that can follow "it is" in a message, such as "a key's witness".
inline std::string to_string(file_kind kind) {
  switch (kind.role) {
    case file_role::private_key: return std::string("a private key ") + to_string(kind.format);
    case file_role::witness: return "a key's witness";
    case file_role::cache: return "a key's cache";
    default: return "some other file";
  }
}

namespace detail {

inline constexpr bytes<8> cache_magic{0x89, 'H', 'B', 'C', '\r', '\n', 0x1A, '\n'};

/// A key of ours is known by its magic. In case that is damaged, it is also known by its size,
/// together with its version or its spare header.
inline bool is_own_key(byte_view start, std::uint64_t size) {
  if (begins_with(start, key_magic)) return true;
  if (start.size() == long_key_file_size)
    return begins_with(start.subspan(spare_header_at), key_magic);
  return size == state_file_size && start.size() >= key_magic.size() + 4 &&
         !begins_with(start, witness_magic) &&
         load_be<std::uint32_t>(&start[key_magic.size()]) == key_format_version;
}

/// The error for a file that stands where a new key must put one of its own.
inline host_error name_in_use(const std::filesystem::path& path, file_kind kind) {
  return {status::already_exists, path.string() + ": the new key needs this name, but it is " +
                                      to_string(kind) + "; choose another name for the new key"};
}

}  // namespace detail

/// Tells from a file's contents whether it is a private key, a witness or a cache.
inline file_kind kind_of(byte_view contents) {
  using namespace detail;
  if (begins_with(contents, witness_magic)) return {file_role::witness};
  if (begins_with(contents, cache_magic)) return {file_role::cache};
  const private_format format =
      is_own_key(contents, contents.size()) ? private_format::hbs : private_format_of(contents);
  return {format == private_format::none ? file_role::other : file_role::private_key, format};
}

/// Reads a regular file, and tells what it is as `kind_of` does. A file of more than `most` bytes
/// is judged by its start. It gives `status::io_failed` if the file cannot be read.
///
/// A path that leads to nothing, or to anything but a regular file, is `file_role::other`. It is
/// not opened, since opening a pipe has effects.
inline host_result<file_kind> kind_of_file(const std::filesystem::path& path,
                                           std::size_t most = max_file_size) {
  using namespace detail;
  const auto info = status_of(path);
  if (!info || !info->is_regular || info->size == 0) return file_kind{};
  const descriptor file(path, open_mode::read);
  if (!file) return system_error("read", path);
  const mapping room(info->size <= most ? static_cast<std::size_t>(info->size) : block_size);
  const auto size = room ? file.read(room.memory(), 0) : std::nullopt;
  const host_result<file_kind> kind =
      size ? host_result<file_kind>(kind_of(room.memory().first(*size)))
           : system_error("read", path);
  wipe(room.memory().data(), room.memory().size());
  return kind;
}

}  // namespace hbs::inline HBS_ISA
