// A key's tree_cache in a file beside it, mapped so that a signature reads only its own path.
#pragma once

#include <filesystem>
#include <optional>
#include <system_error>
#include <vector>

#include "hbs/host/key_file/key_header.hpp"
#include "hbs/host/os/new_file.hpp"
#include "hbs/host/os/system.hpp"

namespace hbs::inline HBS_ISA::detail {

/// KEY.cache, beside the file that KEY leads to.
inline std::filesystem::path cache_path_of(const std::filesystem::path& key) {
  std::error_code failed;
  const auto real = std::filesystem::is_symlink(key, failed) ? real_path(key) : key;
  return std::filesystem::path(real.empty() ? key : real) += ".cache";
}

inline bool has_cache_magic(const descriptor& file) { return starts_with(file, cache_magic); }

/// The file has a magic, and then the storage. Nothing in it is believed unchecked, so it needs no
/// checksum, and processes share it without a lock.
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

  /// Opens the existing cache. If it cannot, it puts an empty one in its place, or else in memory.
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

/// The cache of a key that is being made. The file gets its name at `finish`, or at once if the key
/// generation can resume.
class growing_cache {
 public:
  static host_result<growing_cache> start(const std::filesystem::path& path, std::size_t size,
                                          bool named) {
    auto file = new_file::beside(path, audience::anyone);
    auto cache = file ? cache_file::create(*file, path, size) : file.error();
    if (!cache) return cache.error();
    growing_cache made(*std::move(cache));
    made.nameless_.emplace(*std::move(file));
    if (named) made.finish();
    return made;
  }

  /// Returns nothing if the cache is not there as it was left.
  static std::optional<growing_cache> resume(const std::filesystem::path& path, std::size_t size) {
    auto cache = cache_file::open(path, size);
    if (!cache || cache->is_new() || cache->trouble()) return std::nullopt;
    return growing_cache(*std::move(cache));
  }

  [[nodiscard]] byte_span storage() const { return cache_.storage(); }

  /// The key is whole without its cache, and the first signature reports a missing one.
  void finish() {
    if (nameless_) static_cast<void>(nameless_->replace(new_file::lazily));
    nameless_.reset();
  }

 private:
  explicit growing_cache(cache_file cache) : cache_(std::move(cache)) {}

  std::optional<new_file> nameless_;
  cache_file cache_;  ///< Unmapped first, since Windows does not remove a mapped file.
};

/// Copies a cache if it can. A failure is not reported, since a key works without its cache.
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
