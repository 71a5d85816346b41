// A public key that knows its family.
#pragma once

#include "hbs/runtime/registry.hpp"

namespace hbs {

/// A raw public key and its family, held without the heap.
class public_key {
 public:
  /// Copies the raw key without checking it. One that is longer than any set's gives an empty key.
  HBS_PER_ISA public_key(family scheme, byte_view raw)
      : scheme_(scheme), size_(raw.size() <= max_public_key_size ? raw.size() : 0) {
    detail::copy(raw.first(size_), data_);
  }

  [[nodiscard]] HBS_PER_ISA family scheme() const { return scheme_; }
  /// The encoding of RFC 8554 or RFC 8391, which `verify` takes. It lasts as long as this object.
  [[nodiscard]] HBS_PER_ISA byte_view raw() const HBS_LIFETIME_BOUND {
    return byte_view(data_).first(size_);
  }

  HBS_PER_ISA friend bool operator==(const public_key&, const public_key&) = default;

 private:
  family scheme_;
  std::size_t size_;
  bytes<max_public_key_size> data_{};
};

/// The set that a public key names. An HSS key names only its top level, so the shapes of the lower
/// ones come back empty.
HBS_PER_ISA inline result<parameters> find_parameters(const public_key& key) {
  return detail::parameters_of(key.scheme(), key.raw());
}

}  // namespace hbs
