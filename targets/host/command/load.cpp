#include "load.hpp"

#include <utility>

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

}  // namespace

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

hbs::public_key public_key_in(const small_file& file, std::optional<hbs::family> scheme) {
  const auto found = hbs::find_public_key(file.contents(), scheme);
  if (!found) throw failure(file.path() + ": " + key_problem(content(file.contents()), scheme));
  if (found->container == hbs::key_container::certificate) {
    warn(file.path() +
         ": only the key is taken from this certificate. The certificate itself is "
         "not validated: not its signature, issuer, dates or key usage");
  }
  return found->key;
}

loaded_signature::loaded_signature(const small_file& file) {
  std::vector<std::uint8_t> room(file.contents().size());
  const auto found = hbs::read_signature(file.contents(), room);
  if (!found) throw failure(error_in(file.path(), found.error()));
  raw.assign(found->raw.begin(), found->raw.end());
  encoding = found->encoding;
  is_dump = content(file.contents()).is_hex_dump();
}

}  // namespace cli
