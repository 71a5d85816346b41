#include "load.hpp"

#include <algorithm>
#include <utility>

#include "container_check.hpp"

namespace cli {
namespace {

/// What to do with a private key that was given in place of a public one.
const char* where_its_public_key_is(const content& file) {
  if (file.is_own_key()) return "`hbs pubkey KEY` writes that";
  if (hbs::foreign_key::from_xmss_reference(file.bytes())) return "`hbs pubkey` writes that";
  return "use the public key that was made with it";
}

std::string set_as(hbs::byte_view file, hbs::family scheme) {
  const auto key = hbs::read_public_key(file, scheme);
  return name_of(*hbs::find_parameters(*key)).c_str();
}

std::string other_scheme(hbs::byte_view file, hbs::family wanted) {
  const auto key = hbs::read_public_key(file);
  return std::string(": the key is ") + (key ? to_string(key->scheme()) : "xmss or xmssmt") +
         ", and --scheme says " + to_string(wanted);
}

std::optional<std::string> foreign_public_key(hbs::byte_view data) {
  // The OIDs 1.3.6.1.4.1.22554.2.2 and .2.3.
  constexpr hbs::bytes<11> unregistered{0x06, 0x0A, 0x2B, 0x06, 0x01, 0x04,
                                        0x01, 0x81, 0xB0, 0x1A, 0x02};
  const auto found = std::ranges::search(data, unregistered);
  if (!found.empty() && found.end() != data.end() && (*found.end() == 2 || *found.end() == 3)) {
    return std::string("it is an ") + (*found.end() == 2 ? "XMSS" : "XMSS^MT") +
           " key of an unregistered set, under Bouncy Castle's own OID. hbs takes only the sets of "
           "`hbs params`";
  }
  if (!data.empty() && data.front() == go_xmssmt_mark &&
      (data.size() == 52 || data.size() == 68 || data.size() == 132)) {
    return "it is a public key of go-xmssmt, which starts with a word of its own. Put the set's "
           "type "
           "code in place of those four bytes, such as 00000001 for XMSS-SHA2_10_256, and remove "
           "the "
           "first four bytes of each signature";
  }
  bool is_signature = false;
  if (!data.empty() && data.front() == go_xmssmt_mark && data.size() > 4)
    hbs::for_each_form(data.subspan(4), [&](const auto& /*form*/) { is_signature = true; });
  if (is_signature) return go_xmssmt_signature;
  if (const auto outline = hbs::outline_of(data);
      outline && (outline->format != hbs::container_format::x509 ||
                  outline->x509.kind != hbs::x509_kind::certificate))
    return "this is " + kind_in_words(*outline) + ", and neither a public key nor a certificate";
  const auto as_cose = hbs::read_cose_key(data);
  if (as_cose.error() == hbs::container_fault::other_algorithm)
    return "it is a COSE key of another algorithm than HSS";
  if (as_cose.error() == hbs::container_fault::not_for_verifying) return to_string(as_cose);
  return std::nullopt;
}

/// A raw signature of XMSS^MT can start with any bytes, and a container can have its length.
bool is_container(hbs::byte_view data) {
  bool has_raw_form = false;
  hbs::for_each_form(data, [&](const auto& /*form*/) { has_raw_form = true; });
  return hbs::container_format_of(data) && (!has_raw_form || hbs::outline_of(data));
}

}  // namespace

std::optional<std::string> foreign_public_key_in(const content& given) {
  std::optional<std::string> found;
  given.for_each_decoded([&](hbs::byte_view data) {
    if (!found) found = foreign_public_key(data);
  });
  return found;
}

std::string key_problem(const content& given, std::optional<hbs::family> scheme) {
  using hbs::status;
  const hbs::byte_view file = given.bytes();
  if (file.empty()) return "the file is empty, so it is not a public key";
  const hbs::file_kind kind = given.kind();
  const status problem = hbs::find_public_key(file, scheme).error();
  const bool is_private = kind.role == hbs::file_role::private_key;
  // A PEM file may hold a private key beside the public one that has the problem.
  if (given.belongs_to_a_key() &&
      (kind.format != hbs::private_format::pem || problem == status::private_key_given)) {
    return "this is " + to_string(kind) + ", where a public key belongs" +
           (is_private ? std::string("; ") + where_its_public_key_is(given) : "");
  }
  if (const auto foreign = foreign_public_key_in(given); foreign && problem != status::several_keys)
    return *foreign;
  const std::string reason = to_string(problem);
  if (problem == status::ambiguous_scheme) {
    return reason + "; give --scheme xmss for " + set_as(file, hbs::family::xmss) +
           ", or --scheme xmssmt for " + set_as(file, hbs::family::xmssmt);
  }
  if (scheme && (problem == status::wrong_scheme || problem == status::wrong_framing))
    return reason + other_scheme(file, *scheme);
  if (hbs::find_public_key(file.first(file.size() - 1), scheme) && file.back() == '\n')
    return reason + ": it is a binary key with a newline added";
  if (given.is_widened_binary())
    return reason + ": it is binary data turned into UTF-16, as by `>` in PowerShell";
  if (problem == status::several_keys) return reason + "; save the one that you trust by itself";
  if (given.is_signature()) return "this is a signature, where a public key belongs";
  return given.is_hex_dump() ? unread_hex_dump : reason;
}

hbs::public_key as_scheme(const hbs::public_key& key, std::optional<hbs::family> scheme,
                          const std::string& path) {
  const auto framed = hbs::with_framing(key, scheme.value_or(key.scheme()));
  if (framed) return *framed;
  if (framed.error() != hbs::status::wrong_framing) throw failure(error_in(path, framed.error()));
  throw failure(path +
                ": the key is hss with several levels, and --scheme says lms, which has one");
}

hbs::public_key public_key_in(const whole_file& file, std::optional<hbs::family> scheme) {
  auto found = hbs::find_public_key(file.contents(), scheme);
  if (found.error() == hbs::status::wrong_framing) found = hbs::find_public_key(file.contents());
  if (!found) {
    const content given(file.contents());
    if (const auto key = given.cose_key()) return as_scheme(*key, scheme, file.path());
    throw failure(file.path() + ": " + key_problem(given, scheme));
  }
  if (found->container == hbs::key_container::certificate) {
    warn(file.path() +
         ": only the key is taken from this certificate. The certificate itself is "
         "not validated: not its signature, issuer, dates or key usage");
  }
  return as_scheme(found->key, scheme, file.path());
}

std::optional<std::vector<std::uint8_t>> load_external(const std::optional<std::string>& path) {
  if (!path) return std::nullopt;
  const whole_file file(*path);
  return {{file.contents().begin(), file.contents().end()}};
}

loaded_signature::loaded_signature(const whole_file& file)
    : file_(&file), room_(std::min(file.contents().size(), hbs::max_file_size)) {
  const hbs::byte_view contents = file.contents();
  if (is_container(contents) || contents.size() > hbs::max_file_size) {
    containers.push_back(contents);
    return;
  }
  const hbs::status read = hbs::for_each_decoded(contents, room_.bytes(),
                                                 [&](hbs::byte_view data, hbs::file_encoding how) {
                                                   if (is_container(data))
                                                     containers.push_back(data);
                                                   encoding = how;
                                                 });
  if (read == hbs::status::ok && !containers.empty()) return;
  containers.clear();
  const auto found = hbs::read_signature(contents, room_.bytes());
  if (!found) throw failure(error_in(file.path(), found.error()));
  raw = found->raw;
  encoding = found->encoding;
  is_dump = content(contents).is_hex_dump();
}

hbs::byte_view loaded_signature::only_container() const {
  if (containers.size() == 1) return containers.front();
  throw failure(file_->path() + ": it has " + std::to_string(containers.size()) +
                " signed blocks of PEM, and hbs checks one at a time; save that one by itself");
}

std::string loaded_signature::what_instead() const {
  const content given(file_->contents());
  if (given.belongs_to_a_key()) return ", but " + to_string(given.kind());
  if (given.is_public_key()) return ", but a public key";
  const hbs::status problem = hbs::find_public_key(given.bytes()).error();
  return problem == hbs::status::malformed_pem ? std::string(": ") + to_string(problem) : "";
}

}  // namespace cli
