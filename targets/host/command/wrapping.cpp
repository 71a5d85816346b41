#include "wrapping.hpp"

#include "load.hpp"

namespace cli {

void check_format_usage(const sign_arguments& args) {
  using enum signature_format;
  if (args.attach && args.format == raw) throw failure("--attach needs --format cms or cose");
  if (args.certificate && args.format != cms) throw failure("--cert is only for --format cms");
  if (args.external && args.format != cose) throw failure("--aad is only for --format cose");
  if (args.prehash && args.format != raw)
    throw failure("--prehash is only for a raw signature: CMS and COSE sign the file itself");
  if (args.certificate == "-" || args.external == "-") {
    if (std::ranges::count(args.files, "-") != 0)
      throw failure("only one of FILE, --cert and --aad can be standard input");
  }
}

wrapping::wrapping(const sign_arguments& args, const hbs::key_header& key)
    : format_(args.format),
      attaches_(args.attach),
      raw_size_(signature_size(key.params)),
      key_(key),
      signer_{key_.public_key()} {
  if (format_ != signature_format::raw && key_.public_key().scheme() != hbs::family::hss) {
    throw failure(args.key + ": XMSS and XMSS^MT have no CMS or COSE form: RFC 9708 and RFC 8778 " +
                  "define those only for HSS. Use --format raw, or an HSS key");
  }
  external_ = load_external(args.external).value_or(hbs::byte_vector());
  if (!args.certificate) return;
  const own_certificate own(*args.certificate, key_.public_key());
  if (!own.facts().may_sign_data) {
    throw failure(*args.certificate +
                  ": its key usage has neither digitalSignature nor nonRepudiation, so a verifier "
                  "would refuse the signature");
  }
  signer_.certificates = own.all();
}

hbs::byte_vector wrapping::cms_attributes(hbs::message_feed content) const {
  auto attributes = hbs::cms_signed_attributes(key_.public_key(), content);
  if (!attributes) throw failure(to_string(attributes));
  return *std::move(attributes);
}

hbs::container_frame wrapping::frame(hbs::byte_view signature, hbs::byte_view attributes,
                                     std::uint64_t content_size) const {
  const auto attached = attaches_ ? std::optional(content_size) : std::nullopt;
  return format_ == signature_format::cms ? hbs::cms_frame(signer_, attributes, signature, attached)
                                          : hbs::cose_frame(signature, attached);
}

std::size_t wrapping::output_size(std::uint64_t content_size) const {
  if (format_ == signature_format::raw) return raw_size_;
  const auto nothing = [](hbs::message_sink /*sink*/) { return true; };
  const hbs::container_frame blank =
      frame(key_.blank_signature(), cms_attributes(nothing), content_size);
  return blank.before.size() + static_cast<std::size_t>(attaches_ ? content_size : 0) +
         blank.after.size();
}

void wrapping::assemble(hbs::byte_view signature, hbs::byte_view attributes, hbs::byte_view content,
                        hbs::byte_vector& out) const {
  const hbs::container_frame around =
      format_ == signature_format::raw
          ? hbs::container_frame{{}, {signature.begin(), signature.end()}}
          : frame(key_.framed(signature), attributes, content.size());
  for (const hbs::byte_view part :
       {hbs::byte_view(around.before), content, hbs::byte_view(around.after)})
    out.insert(out.end(), part.begin(), part.end());
}

}  // namespace cli
