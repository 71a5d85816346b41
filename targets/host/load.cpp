#include "load.hpp"

#include <utility>

#include "engine.hpp"
#include "hbs/runtime/names.hpp"
#include "hbs/runtime/signature_reading.hpp"
#include "hbs/sign/foreign_key.hpp"

namespace cli {
namespace {

bool is_public_key(const small_file& file) {
  const hbs::status found = hbs::find_public_key(file.contents()).error();
  return found == hbs::status::ok || found == hbs::status::ambiguous_scheme;
}

bool is_signature(hbs::byte_view file) {
  std::vector<std::uint8_t> room(file.size());
  const auto found = hbs::read_signature(file, room);
  bool fits = false;
  if (found)
    hbs::detail::for_each_reading(found->raw, [&](const auto& /*reading*/) { fits = true; });
  return fits;
}

/// What to do with a private key that was given in place of a public one.
const char* where_its_public_key_is(hbs::byte_view file) {
  if (kind_of(file).format == private_format::hbs) return "`hbs pubkey KEY` writes that";
  if (hbs::foreign_key::from_xmss_reference(file)) return "`hbs pubkey` writes that";
  return "use the public key that was made with it";
}

/// Names a file that was given where a private key of ours belongs.
std::string instead_of_own_key(const small_file& file) {
  const hbs::detail::file_kind kind = kind_of(file.contents());
  if (kind.role == file_role::other) return is_public_key(file) ? ", but a public key" : "";
  std::string text = ", but " + to_string(kind);
  if (kind.format == private_format::cisco) text += "; `hbs import --format cisco` takes it over";
  if (kind.format == private_format::xmss_reference)
    text += "; `hbs import --format xmss-reference` takes it over";
  return text;
}

template <class Test>
bool file_passes(const std::string& path, const Test& test) {
  try {
    return !is_stream(path) && test(small_file(path));
  } catch (const failure&) {
    return false;
  }
}

std::string set_as(hbs::byte_view file, hbs::family scheme) {
  const auto key = hbs::read_public_key(file, scheme);
  return name_of(*hbs::detail::parameters_of(scheme, key->raw())).c_str();
}

std::string other_scheme(hbs::byte_view file, hbs::family wanted) {
  const auto key = hbs::read_public_key(file);
  return std::string(": the key is ") + (key ? to_string(key->scheme()) : "xmss or xmssmt") +
         ", and --scheme says " + to_string(wanted);
}

}  // namespace

std::string key_problem(hbs::byte_view file, std::optional<hbs::family> scheme) {
  using hbs::status;
  if (file.empty()) return "the file is empty, so it is not a public key";
  const hbs::detail::file_kind kind = kind_of(file);
  const status problem = hbs::find_public_key(file, scheme).error();
  const bool is_private = kind.role == file_role::private_key;
  // A PEM file may hold a private key beside the public one that has the problem.
  if (kind.role != file_role::other &&
      (kind.format != private_format::pem || problem == status::private_key_given)) {
    return "this is " + to_string(kind) + ", where a public key belongs" +
           (is_private ? std::string("; ") + where_its_public_key_is(file) : "");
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
  if (const hbs::detail::text_view text(file);
      text.size() <= file.size() / 2 && text.size() != 0 && !text.is_text())
    return reason + ": it is binary data turned into UTF-16, as by `>` in PowerShell";
  if (problem == status::several_keys) return reason + "; save the one that you trust by itself";
  if (is_signature(file)) return "this is a signature, where a public key belongs";
  return is_hex_dump(file) ? unread_hex_dump : reason;
}

bool is_hex_dump(hbs::byte_view file) {
  const hbs::detail::text_view text(file);
  if (!text.is_text()) return false;
  const hbs::detail::text_view line =
      text.from(text.skip(0)).until(text.from(text.skip(0)).find("\n"));
  std::size_t zeros = 0;
  while (line[zeros] == '0') ++zeros;
  // Eight zeros and a space are also how an HSS signature starts, in words.
  const bool has_offset = (zeros >= 6 && zeros <= 8 && line[zeros] == ':') ||
                          ((zeros == 6 || zeros == 7) && line[zeros] == ' ');
  return has_offset || (line.has("  >") && line.has("<")) || line.has("  |");
}

hbs::public_key public_key_in(const small_file& file, std::optional<hbs::family> scheme) {
  const auto found = hbs::find_public_key(file.contents(), scheme);
  if (!found) throw failure(file.path() + ": " + key_problem(file.contents(), scheme));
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
  is_dump = is_hex_dump(file.contents());
}

hbs::opened_key open_private_key(const arguments& args, hbs::key_file::access mode) {
  if (args.key == "-") throw failure(key_must_be_a_file);
  auto opened = hbs::key_file::open(as_path(args.key), args.guard, mode);
  if (opened.error().code != hbs::status::not_a_key) return value_of(std::move(opened));
  std::string hint;
  file_passes(args.key, [&](const small_file& file) {
    hint = instead_of_own_key(file);
    return true;
  });
  for (const std::string& file : args.files) {
    if (is_key_file(file)) hint = "; the arguments look swapped: KEY comes first";
  }
  throw failure(opened.error().message + hint);
}

bool looks_like_public_key(const std::string& path) { return file_passes(path, is_public_key); }

bool holds_signature_and_message(const std::string& path, const hbs::public_key& key) {
  return file_passes(path, [&](const small_file& file) {
    return diagnose_signature(key, file.contents()).cause == hbs::near_miss::message_appended;
  });
}

bool looks_like_signature(const std::string& path) {
  return file_passes(path, [](const small_file& file) { return is_signature(file.contents()); });
}

}  // namespace cli
