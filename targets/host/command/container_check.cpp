#include "container_check.hpp"

#include <algorithm>

namespace cli {
namespace {

/// Why this container cannot be what the arguments say, whatever its signature.
std::optional<std::string> misfit(const hbs::public_key& key, const hbs::container_outline& outline,
                                  bool has_file, bool has_external) {
  const std::string it_is = "it is " + kind_in_words(outline);
  const bool is_x509 = outline.format == hbs::container_format::x509;
  if (has_external && outline.format != hbs::container_format::cose)
    return it_is + ", and only COSE has the external data of --aad";
  if (is_x509 && has_file)
    return it_is + ", and not the signature of a file; `hbs verify PUBKEY --attached` checks it";
  if (!is_x509 && key.scheme() != hbs::family::hss)
    return it_is + ", which is only for HSS: XMSS and XMSS^MT have no CMS or COSE form";
  if (!is_x509 && !has_file && !outline.content_size)
    return it_is + " whose content is detached; give that too, as `hbs verify PUBKEY FILE SIG`";
  return std::nullopt;
}

}  // namespace

std::string kind_in_words(const hbs::container_outline& outline) {
  if (outline.format != hbs::container_format::x509) return to_string(outline.format);
  return std::array{"a certificate", "a certificate request", "a CRL"}.at(
      static_cast<std::size_t>(outline.x509.kind));
}

hbs::byte_view in_framing_of(const hbs::public_key& key, hbs::byte_view signature) {
  constexpr hbs::bytes<4> no_upper_level{};
  const bool drops = key.scheme() == hbs::family::lms && signature.size() > no_upper_level.size() &&
                     std::ranges::equal(signature.first<4>(), no_upper_level);
  return signature.subspan(drops ? no_upper_level.size() : 0);
}

container_check::container_check(const hbs::public_key& key, hbs::byte_view container,
                                 input_file* file, std::optional<hbs::byte_view> external,
                                 bool takes_sha256)
    : takes_sha256_(takes_sha256) {
  const auto outline = hbs::outline_of(container);
  if (!outline) {
    const auto format = hbs::container_format_of(container);
    why_not_ = std::string("it starts as ") + (format ? to_string(*format) : "no container") +
               " does, but " + to_string(outline);
    return;
  }
  const auto as_hss = hbs::with_framing(key, hbs::family::hss);
  const hbs::public_key& framed = as_hss ? *as_hss : key;
  why_not_ = misfit(framed, *outline, file != nullptr, external.has_value());
  if (why_not_) return;
  verify(framed, container, *outline, outline->content_size ? nullptr : file,
         external.value_or(hbs::byte_view()));
  if (!why_not_ && outline->content_size && file != nullptr && !file->has_contents(content_))
    why_not_ = "it holds a signed content of its own, and that differs from this file";
  signature_ = why_not_ ? hbs::byte_view() : in_framing_of(key, signature_);
  if (why_not_) content_ = {};
}

template <class Content>
void container_check::take(const hbs::container_verdict<Content>& found, hbs::byte_view content) {
  if (found.answer != hbs::verdict::valid) why_not_ = to_string(found);
  // These say only that the signature is of another set than the key.
  if (found.answer == hbs::verdict::wrong_signature_type ||
      found.answer == hbs::verdict::wrong_signature_length ||
      found.answer == hbs::verdict::wrong_level_count)
    why_not_ = std::string(to_string(found)) + ", so it is damaged or by another key";
  content_ = content;
  signature_ = found.signature;
}

void container_check::verify(const hbs::public_key& key, hbs::byte_view container,
                             const hbs::container_outline& outline, input_file* detached,
                             hbs::byte_view external) {
  const bool is_cose = outline.format == hbs::container_format::cose;
  const auto feed = [&](hbs::message_sink sink) {
    file_meter meter;
    detached->read_all([&](hbs::byte_view piece) {
      sink(piece);
      if (takes_sha256_) meter.update(piece);
    });
    sha256_ = {meter.finish().sha256};
    return true;
  };
  hbs::detached_content content;
  if (detached != nullptr) {
    if (outline.signature_count > 1) detached->make_rereadable();
    content = {feed, is_cose ? detached->measure() : 0};
  }
  if (outline.format == hbs::container_format::x509) {
    const auto found = hbs::verify_x509(key, container);
    take(found, found.content.signed_part);
  } else if (is_cose) {
    const auto found = hbs::verify_cose(key.raw(), container, {content, external});
    take(found, found.content.payload);
  } else {
    const auto found = hbs::verify_cms(key.raw(), container, content);
    if (!found.content.whole()) {
      joined_.reserve(found.content.size());
      found.content.read(
          [&](hbs::byte_view piece) { joined_.insert(joined_.end(), piece.begin(), piece.end()); });
    }
    take(found, found.content.whole().value_or(joined_));
  }
  if (!takes_sha256_ || why_not_) return;
  if (detached == nullptr) sha256_ = {sha256_of(content_)};
  file_meter meter;
  hbs::read_signed_bytes(container, signature_, [&](hbs::byte_view piece) { meter.update(piece); },
                         {content, external});
  sha256_.push_back(meter.finish().sha256);
}

}  // namespace cli
