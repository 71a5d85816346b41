// A signing key as containers see it, and the certificate that --cert gives for it.
#pragma once

#include <string>
#include <vector>

#include "hbs/host.hpp"
#include "hbs/host/containers.hpp"

namespace cli {

/// Containers have no bare LMS, so such a key signs in them as HSS with one level.
class container_key {
 public:
  explicit container_key(const hbs::key_header& header);

  [[nodiscard]] const hbs::public_key& public_key() const { return key_; }
  /// One of the key's raw signatures, as a container has it.
  [[nodiscard]] hbs::byte_vector framed(hbs::byte_view signature) const;
  /// As many zeros as that has bytes. With it, a container has its size before an index is spent.
  [[nodiscard]] hbs::byte_vector blank_signature() const {
    return hbs::byte_vector(frame_size_ + raw_size_);
  }

 private:
  hbs::public_key key_;
  std::size_t frame_size_;
  std::size_t raw_size_;
};

/// A file of certificates, one of which is for a given key.
class own_certificate {
 public:
  /// It throws if there is no such certificate, and warns if that is not valid at present.
  own_certificate(const std::string& path, const hbs::public_key& key);
  own_certificate(const own_certificate&) = delete;
  own_certificate(own_certificate&&) = delete;
  own_certificate& operator=(const own_certificate&) = delete;
  own_certificate& operator=(own_certificate&&) = delete;
  ~own_certificate() = default;

  /// In DER, with that of the key first.
  [[nodiscard]] const std::vector<hbs::byte_vector>& all() const { return all_; }
  [[nodiscard]] const hbs::x509_fields& fields() const { return fields_; }
  [[nodiscard]] const hbs::certificate_facts& facts() const { return facts_; }

 private:
  std::vector<hbs::byte_vector> all_;
  hbs::x509_fields fields_;
  hbs::certificate_facts facts_;
};

std::chrono::sys_seconds present_second();

}  // namespace cli
