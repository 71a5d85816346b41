#include "own_certificate.hpp"

#include <algorithm>

#include "container_check.hpp"
#include "load.hpp"

namespace cli {
namespace {

hbs::public_key in_container_framing(const hbs::public_key& key) {
  const auto as_hss = hbs::with_framing(key, hbs::family::hss);
  return as_hss ? *as_hss : key;
}

std::vector<hbs::byte_vector> certificates_in(const std::string& path) {
  const whole_file file(path);
  const loaded_signature loaded(file);
  std::vector<hbs::byte_vector> all;
  for (const hbs::byte_view one : loaded.containers) {
    const auto outline = hbs::outline_of(one);
    if (!outline) throw failure(path + ": it is not a certificate: " + to_string(outline));
    if (outline->format != hbs::container_format::x509 ||
        outline->x509.kind != hbs::x509_kind::certificate)
      throw failure(path + ": it is " + kind_in_words(*outline) + ", and not a certificate");
    hbs::byte_vector der(one.begin(), one.end());
    if (std::ranges::count(all, der) == 0) all.push_back(std::move(der));
  }
  if (all.empty()) throw failure(path + ": it is not a certificate" + loaded.what_instead());
  return all;
}

}  // namespace

container_key::container_key(const hbs::key_header& header)
    : key_(in_container_framing(header.public_key)),
      frame_size_(key_.raw().size() - header.public_key.raw().size()),
      raw_size_(signature_size(header.params)) {}

hbs::byte_vector container_key::framed(hbs::byte_view signature) const {
  hbs::byte_vector out = blank_signature();
  std::ranges::copy(signature, hbs::byte_span(out).subspan(frame_size_).begin());
  return out;
}

own_certificate::own_certificate(const std::string& path, const hbs::public_key& key)
    : all_(certificates_in(path)) {
  const auto is_own = [&](hbs::byte_view der) {
    return hbs::outline_of(der)->x509.subject_key() == key;
  };
  const auto count = std::ranges::count_if(all_, is_own);
  if (count == 0)
    throw failure(path + ": the certificate is for another key than the one that signs");
  if (count > 1)
    throw failure(path +
                  ": it has several certificates for this key; save the one to use by itself");
  std::iter_swap(all_.begin(), std::ranges::find_if(all_, is_own));
  fields_ = hbs::outline_of(all_.front())->x509;
  const auto facts = hbs::facts_of(fields_);
  const auto start = hbs::read_x509_time(fields_.not_before);
  const auto end = hbs::read_x509_time(fields_.not_after);
  if (!facts || !start || !end) throw failure(path + ": its dates or its extensions are malformed");
  facts_ = *facts;
  if (*end < present_second()) warn(path + " expired at " + hbs::utc_text(*end));
  if (*start > present_second()) warn(path + " is not valid until " + hbs::utc_text(*start));
}

std::chrono::sys_seconds present_second() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace cli
