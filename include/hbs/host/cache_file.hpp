// A key's tree_cache in a file beside it, mapped so that a signature reads only its own path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "hbs/host/key_header.hpp"
#include "hbs/host/new_file.hpp"
#include "hbs/host/system.hpp"

namespace hbs::inline HBS_ISA::detail {

/// KEY + suffix, beside the file that KEY leads to.
inline std::filesystem::path beside_key(const std::filesystem::path& key, const char* suffix) {
  std::error_code failed;
  const auto real = std::filesystem::is_symlink(key, failed) ? real_path(key) : key;
  return std::filesystem::path(real.empty() ? key : real) += suffix;
}

inline std::filesystem::path cache_path_of(const std::filesystem::path& key) {
  return beside_key(key, ".cache");
}

inline bool has_cache_magic(const descriptor& file) { return starts_with(file, cache_magic); }

/// A magic, and then the storage. Nothing more is needed, since nothing in it is believed.
/// For the same reason processes share it without a lock.
class cache_file {
 public:
  /// An empty cache in a file that has no name yet.
  static host_result<cache_file> create(const new_file& in, const std::filesystem::path& path,
                                        std::size_t size) {
    cache_file made;
    if (!in.file().allocate(cache_magic.size() + size)) return system_error("write", path);
    if (host_error failed = in.write(cache_magic)) return failed;

    made.map_ = mapping(in.file(), cache_magic.size() + size, true);
    if (!made.map_) return system_error("map", path);
    return made;
  }

  /// The existing cache; failing that, an empty one in its place; failing that, one in memory.
  static host_result<cache_file> open(const std::filesystem::path& path, std::size_t size) {
    if (cache_file found = open_existing(path, size); found.map_) return found;
    host_error trouble = check_disposable(path);
    if (!trouble) {
      auto fresh = new_file::beside(path, audience::anyone);
      auto made = fresh ? create(*fresh, path, size) : fresh.error();
      trouble = made ? fresh->replace(new_file::lazily) : made.error();
      if (!trouble) return made;
    }
    cache_file in_memory;
    in_memory.map_ = mapping(cache_magic.size() + size);
    if (!in_memory.map_) return system_error("find memory for", path);
    in_memory.trouble_ = std::move(trouble);
    return in_memory;
  }

  [[nodiscard]] byte_span storage() const { return map_.memory().subspan(cache_magic.size()); }

  /// Whether it started empty.
  [[nodiscard]] bool is_new() const { return is_new_; }

  /// Why changes will not be kept, if they will not.
  [[nodiscard]] const host_error& trouble() const { return trouble_; }

 private:
  /// A file under the cache's name is taken for a damaged cache, unless it is a key or a witness.
  static host_error check_disposable(const std::filesystem::path& path) {
    const auto info = status_of(path);
    if (info && !info->is_regular) return error_in(path, status::already_exists);
    const auto kind = kind_of_file(path);
    if (!kind || kind->role == file_role::other || kind->role == file_role::cache)
      return kind.error();
    return {status::already_exists, path.string() + " is " + to_string(*kind)};
  }

  static cache_file open_existing(const std::filesystem::path& path, std::size_t size) {
    cache_file found;
    descriptor file(path, open_mode::update);
    if (!file) {
      found.trouble_ = system_error("write", path);
      file = descriptor(path, open_mode::read);
    }
    const std::size_t whole = cache_magic.size() + size;
    const auto info = file.status();
    if (!info || info->size != whole || !has_cache_magic(file)) return {};
    // A sparse copy on a full disk would otherwise end in SIGBUS.
    if (!found.trouble_ && info->has_holes && !file.allocate(whole))
      found.trouble_ = system_error("write", path);
    found.is_new_ = false;
    found.map_ = mapping(file, whole, !found.trouble_);
    return found;
  }

  mapping map_;
  host_error trouble_;
  bool is_new_ = true;
};

/// If it can. A key is whole without its cache.
inline void copy_cache(const std::filesystem::path& from, const std::filesystem::path& to) {
  const descriptor source(from, open_mode::read);
  auto copied = new_file::beside(to, audience::anyone);
  if (!copied || !has_cache_magic(source)) return;
  std::vector<std::uint8_t> piece(std::size_t{1} << 16U);
  for (std::uint64_t at = 0;; at += piece.size()) {
    const auto size = source.read(piece, at);
    if (!size || !copied->file().write(byte_view(piece).first(*size), at)) return;
    if (*size < piece.size()) break;
  }
  static_cast<void>(copied->replace(new_file::lazily));
}

}  // namespace hbs::inline HBS_ISA::detail
