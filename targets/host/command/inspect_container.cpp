#include "inspect_container.hpp"

#include "distinguished_name.hpp"

namespace cli {
namespace {

fields about_x509(const hbs::x509_fields& x509) {
  const bool is_crl = x509.kind == hbs::x509_kind::crl;
  fields all;
  if (!x509.subject.empty()) all.emplace_back("subject", distinguished_name_text(x509.subject));
  if (!x509.issuer.empty()) all.emplace_back("issuer", distinguished_name_text(x509.issuer));
  if (const auto start = hbs::read_x509_time(x509.not_before))
    all.emplace_back(is_crl ? "this_update" : "not_before", hbs::utc_text(*start));
  if (const auto end = hbs::read_x509_time(x509.not_after))
    all.emplace_back(is_crl ? "next_update" : "not_after", hbs::utc_text(*end));
  if (x509.kind != hbs::x509_kind::certificate) return all;
  all.emplace_back("serial", hbs::detail::in_hex(x509.serial.subspan(2)));
  if (const auto facts = hbs::facts_of(x509)) all.push_back(field::flag("ca", facts->is_ca));
  return all;
}

}  // namespace

/// Sets that share a length also share their scheme and the width of their index.
std::optional<signature_facts> facts_of_signature(hbs::byte_view raw) {
  std::optional<hbs::signature_form> first;
  std::string names;
  hbs::for_each_form(raw, [&](const hbs::signature_form& reading) {
    names += (first ? " or " : "") + std::string(name_of(reading.params).view());
    if (!first) first = reading;
  });
  if (!first) return std::nullopt;
  const hbs::parameters& set = first->params;
  hbs::signature_index number;
  for (unsigned level = 0; level < set.levels; ++level)
    number.levels.push_back({first->leaves[level], set.trees[level].height});
  field index("index", to_string(number));
  index.json = index.value;  // A number, of up to 200 bits.
  return {{names, set.scheme, index}};
}

const char* type_of(const hbs::container_outline& outline) {
  if (outline.format == hbs::container_format::cms) return "CMS SignedData";
  if (outline.format == hbs::container_format::cose)
    return outline.is_cose_sign1 ? "COSE_Sign1" : "COSE_Sign";
  return std::array{"certificate", "certificate request", "CRL"}.at(
      static_cast<std::size_t>(outline.x509.kind));
}

fields about_container(const hbs::container_outline& outline) {
  const bool is_x509 = outline.format == hbs::container_format::x509;
  fields all = is_x509 ? about_x509(outline.x509)
                       : fields{{"content", outline.content_size ? "attached" : "detached"}};
  if (outline.content_size) all.emplace_back("content_size", *outline.content_size);
  all.emplace_back("signatures", outline.signature_count);
  const auto first = facts_of_signature(outline.signatures.front());
  if (!first) return all;
  // In X.509, `params` is for the key that the file holds.
  all.emplace_back(is_x509 ? "signed_with" : "params", first->params);
  if (!is_x509) all.emplace_back("scheme", to_string(first->scheme));
  all.push_back(first->index);
  return all;
}

}  // namespace cli
