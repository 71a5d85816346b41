// What `hbs sign` writes around a raw signature: nothing, CMS or COSE.
#pragma once

#include <cstdint>

#include "commands.hpp"
#include "own_certificate.hpp"

namespace cli {

class wrapping {
 public:
  /// Reads --cert and --aad. It throws if the key or the options do not fit the format.
  wrapping(const sign_arguments& args, const hbs::key_header& key);

  /// The size of the output, for a file of `content_size` bytes.
  [[nodiscard]] std::size_t output_size(std::uint64_t content_size) const;

  /// What CMS signs for this content.
  [[nodiscard]] hbs::byte_vector cms_attributes(hbs::message_feed content) const;
  /// What COSE signs ahead of the content.
  [[nodiscard]] hbs::byte_vector cose_start(std::uint64_t content_size) const {
    return hbs::cose_signed_start(content_size, external_);
  }

  /// Appends the whole output to `out`. Only CMS has `attributes`, and only --attach `content`.
  void assemble(hbs::byte_view signature, hbs::byte_view attributes, hbs::byte_view content,
                hbs::byte_vector& out) const;

 private:
  [[nodiscard]] hbs::container_frame frame(hbs::byte_view signature, hbs::byte_view attributes,
                                           std::uint64_t content_size) const;

  signature_format format_;
  bool attaches_;
  std::size_t raw_size_;
  container_key key_;
  hbs::cms_signer_info signer_;
  hbs::byte_vector external_;
};

/// Refuses options that do not go with the format. It reads no file.
void check_format_usage(const sign_arguments& args);

}  // namespace cli
