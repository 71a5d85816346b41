// Content that travels apart from its container.
#pragma once

#include "hbs/runtime/any_scheme.hpp"

namespace hbs::inline HBS_ISA {

/// Refers to content that travels apart from its container. The bytes or the feed must outlive this
/// object.
class detached_content {
 public:
  /// Stands for no detached content.
  detached_content() = default;
  /// Refers to content that is in memory.
  template <std::convertible_to<byte_view> Bytes>
  detached_content(const Bytes& whole HBS_LIFETIME_BOUND)
      : whole_(whole), size_(whole_.size()), is_given_(true) {}
  /// Refers to content that streams. `feed` may be called once for each signer, and must start from
  /// the beginning each time. COSE signs the `size` ahead of the content, and CMS does not use it.
  detached_content(message_feed feed, std::uint64_t size)
      : feed_(feed), size_(size), is_given_(feed) {}

  /// Returns whether any content was given. Content of zero bytes counts.
  explicit operator bool() const { return is_given_; }
  /// Returns the content's size in bytes. For a feed, that is the size that was given with it.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Passes all the content to `sink`, and returns false if it could not be read.
  [[nodiscard]] HBS_INLINE bool read(const message_sink& sink) const {
    if (feed_) return feed_(sink);
    sink(whole_);
    return true;
  }

 private:
  message_feed feed_;
  byte_view whole_;
  std::uint64_t size_ = 0;
  bool is_given_ = false;
};

namespace detail {

/// Verifies a raw HSS signature on a message that `feed` gives.
template <class Scheme, class Profile>
HBS_INLINE verdict verify_hss(byte_view key, const message_feed& feed, byte_view signature) {
  if constexpr (scheme_traits<Scheme>::is_named) {
    static_assert(Scheme::params.scheme == family::hss,
                  "hbs: CMS and COSE carry only HSS. For LMS, use hbs::hss<> with one level");
    return verify_with<Profile>(Scheme{}, key, feed, memory_source{signature});
  } else {
    return verify_with<Profile>(Scheme(family::hss), key, feed, memory_source{signature});
  }
}

}  // namespace detail
}  // namespace hbs::inline HBS_ISA
