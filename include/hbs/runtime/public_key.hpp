// A public key that knows its family.
#pragma once

#include "hbs/runtime/registry.hpp"

namespace hbs {

/// A raw public key and its family, held without the heap. `read_public_key` makes one from the
/// contents of a file.
class public_key {
 public:
  /// Copies the raw key without checking it. One that is longer than any set's gives an empty key.
  HBS_PER_ISA public_key(family scheme, byte_view raw)
      : scheme_(scheme), size_(raw.size() <= max_public_key_size ? raw.size() : 0) {
    detail::copy(raw.first(size_), data_);
  }

  /// Returns the key's family.
  [[nodiscard]] HBS_PER_ISA family scheme() const { return scheme_; }
  /// Returns the key in the encoding of RFC 8554 or RFC 8391. The view lasts as long as this
  /// object.
  [[nodiscard]] HBS_PER_ISA byte_view raw() const HBS_LIFETIME_BOUND {
    return byte_view(data_).first(size_);
  }

  /// Two keys are equal if they have the same family and the same bytes.
  HBS_PER_ISA friend bool operator==(const public_key&, const public_key&) = default;

 private:
  family scheme_;
  std::size_t size_;
  bytes<max_public_key_size> data_{};
};

/// Finds the registered set that a public key names. An HSS key names only its top level, so the
/// shapes of the lower levels come back empty.
///
/// It fails with `status::unknown_type_code` or `status::wrong_key_length`.
HBS_PER_ISA inline result<parameters> find_parameters(const public_key& key) {
  return detail::parameters_of(key.scheme(), key.raw());
}

}  // namespace hbs
