// Verifies a container of any format, for `verify` and `audit`.
#pragma once

#include <optional>
#include <string>

#include "hbs/host/containers.hpp"
#include "input.hpp"

namespace cli {

/// Such as "CMS" or "a certificate".
std::string kind_in_words(const hbs::container_outline& outline);

class container_check {
 public:
  /// The container must outlive it. `file` is the content that the caller means, if any: it stands
  /// for detached content, and must equal content that is attached. It throws if that is
  /// unreadable.
  container_check(const hbs::public_key& key, hbs::byte_view container, input_file* file,
                  std::optional<hbs::byte_view> external = std::nullopt, bool takes_sha256 = false);
  container_check(const container_check&) = delete;
  container_check(container_check&&) = delete;
  container_check& operator=(const container_check&) = delete;
  container_check& operator=(container_check&&) = delete;
  ~container_check() = default;

  /// Nothing if it is valid. Only then do the next three have anything.
  [[nodiscard]] const std::optional<std::string>& why_not() const { return why_not_; }
  /// What it has attached, or the signed part of X.509.
  [[nodiscard]] hbs::byte_view content() const { return content_; }
  /// What a log may say was signed, if the constructor was asked for that: the SHA-256 of the
  /// content; and that of the signed bytes, for a container that was built around a raw signature.
  [[nodiscard]] const std::vector<std::string>& sha256() const { return sha256_; }
  /// With the framing of the key that was given.
  [[nodiscard]] hbs::byte_view signature() const { return signature_; }

 private:
  void verify(const hbs::public_key& key, hbs::byte_view container,
              const hbs::container_outline& outline, input_file* detached, hbs::byte_view external);
  template <class Content>
  void take(const hbs::container_verdict<Content>& found, hbs::byte_view content);

  std::optional<std::string> why_not_;
  bool takes_sha256_;
  std::vector<std::string> sha256_;
  hbs::byte_view content_;
  hbs::byte_view signature_;
  hbs::byte_vector joined_;  ///< Holds the content, if BER has it in pieces.
};

/// A container has every LMS signature in the framing of HSS. This gives it that of `key`.
hbs::byte_view in_framing_of(const hbs::public_key& key, hbs::byte_view signature);

}  // namespace cli
