// The cache of a key that is being made.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <utility>

#include "hbs/host/cache_file.hpp"

namespace hbs::inline HBS_ISA::detail {

/// One that can resume has its name from the start.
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

  /// Nothing, if it is not there as it was left.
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

}  // namespace hbs::inline HBS_ISA::detail
