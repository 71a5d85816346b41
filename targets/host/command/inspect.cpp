#include <iomanip>
#include <optional>
#include <sstream>
#include <string>

#include "commands.hpp"
#include "fields.hpp"
#include "load.hpp"
#include "private_key.hpp"

namespace cli {
namespace {

fields fingerprint_of(const hbs::public_key& key) {
  return {{"fingerprint", "SHA256:" + hbs::detail::in_hex(hbs::fingerprint(key))}};
}

field part_field(std::uint64_t part) {
  return {"part",
          (std::ostringstream() << std::hex << std::setfill('0') << std::setw(16) << part).str()};
}

void check_scheme(const inspect_arguments& args, hbs::family found) {
  if (!args.scheme || *args.scheme == found) return;
  throw failure(args.file + ": it is " + to_string(found) + ", and --scheme says " +
                to_string(*args.scheme));
}

fields about_private_key(const inspect_arguments& args) {
  key_arguments quiet{args.file};
  quiet.guard.use_witness = false;
  quiet.guard.on_warning = nullptr;
  const hbs::key_file key = open_key_state(quiet, hbs::key_file::access::read_only);
  const hbs::key_header& header = key.header();
  check_scheme(args, header.params.scheme);
  return fields{{"type", "private key"}, {"format", "hbs"}} + describe(header.params) +
         describe(key.range()) + fingerprint_of(header.public_key) +
         fields{part_field(header.part)} + describe_guards(header);
}

fields about_witness(const inspect_arguments& args) {
  fields all{{"type", "witness"}};
  if (is_stream(args.file)) return all;  // Its range is read under its lock, which needs the file.
  const hbs::witness_contents witness = value_of(hbs::read_witness(as_path(args.file)));
  check_scheme(args, witness.params.scheme);
  all = all +
        fields{{"params", name_of(witness.params).c_str()},
               {"scheme", to_string(witness.params.scheme)}} +
        describe(witness.range);
  if (witness.fingerprint)
    all.emplace_back("fingerprint", "SHA256:" + hbs::detail::in_hex(*witness.fingerprint));
  return all + fields{{"key_id", hbs::detail::in_hex(witness.key_id)},
                      part_field(witness.part),
                      {"made_by", witness.part == 0 ? "keygen or import" : "split"},
                      {"made_with", to_string(witness.first_range)}};
}

fields about_foreign_key(const inspect_arguments& args, const hbs::foreign_key& key,
                         const char* format) {
  check_scheme(args, key.params().scheme);
  const std::optional<hbs::public_key>& open = key.expected();
  return fields{{"type", "private key"}, {"format", format}} + describe(key.params()) +
         fields{{"next", key.next_index()}} + (open ? fingerprint_of(*open) : fields{});
}

fields about_set(hbs::parameters set) {
  if (is_registered(set)) return describe(set);
  const fields rest{{"scheme", to_string(set.scheme)},
                    {"levels", set.levels},
                    {"public_key_size", public_key_size(set)}};
  set.levels = 1;
  return fields{{"params", name_of(set).c_str()},
                {"params_note", "the top level; only a signature names the lower levels"}} +
         rest;
}

fields about_public_key(const hbs::found_key& found) {
  const bool certificate = found.container == hbs::key_container::certificate;
  std::string format = found.container == hbs::key_container::none ? "raw" : "X.509, RFC 9802";
  if (found.outdated) format = "X.509, with an older OID or wrapping than RFC 9802's";
  fields all{{"type", certificate ? "certificate" : "public key"},
             {"format", format},
             {"encoding", to_string(found.encoding)}};
  if (certificate)
    all.emplace_back("note", "the certificate itself is not validated; all below is of its key");
  return all + about_set(*hbs::find_parameters(found.key)) + fingerprint_of(found.key);
}

/// Sets that share a length also share their scheme and the width of their index.
std::optional<fields> about_signature(const inspect_arguments& args,
                                      const loaded_signature& signature) {
  std::optional<hbs::signature_form> first;
  std::string names;
  hbs::for_each_form(signature.raw, [&](const hbs::signature_form& reading) {
    names += (first ? " or " : "") + std::string(name_of(reading.params).view());
    if (!first) first = reading;
  });
  if (!first) return std::nullopt;
  const hbs::parameters& set = first->params;
  check_scheme(args, set.scheme);
  hbs::signature_index number;
  for (unsigned level = 0; level < set.levels; ++level)
    number.levels.push_back({first->leaves[level], set.trees[level].height});
  field index("index", to_string(number));
  index.json = index.value;  // A number, of up to 200 bits.
  return fields{{"type", "signature"},
                {"encoding", to_string(signature.encoding)},
                {"params", names},
                {"scheme", to_string(set.scheme)},
                {"signature_size", signature.raw.size()},
                index};
}

fields about(const inspect_arguments& args) {
  const small_file file(args.file);
  const hbs::byte_view contents = file.contents();
  const content given(contents);
  const hbs::file_kind kind = given.kind();
  if (given.is_own_key()) return about_private_key(args);
  if (kind.format == hbs::private_format::unfinished) return {{"type", "unfinished private key"}};
  if (kind.role == hbs::file_role::witness) return about_witness(args);
  if (kind.role == hbs::file_role::cache) return {{"type", "cache"}};
  const auto open = hbs::find_public_key(contents, args.scheme);
  if (open) return about_public_key(*open);
  if (const auto key = hbs::foreign_key::from_cisco(contents))
    return about_foreign_key(args, *key, "cisco");
  if (const auto key = hbs::foreign_key::from_xmss_reference(contents))
    return about_foreign_key(args, *key, "xmss-reference");
  if (kind.role == hbs::file_role::private_key) {
    throw failure(args.file + ": it is " + to_string(kind) + ", in a form that hbs does not read");
  }
  if (const auto signature = about_signature(args, loaded_signature(file))) return *signature;

  const std::string unknown =
      args.file + ": not a key, certificate or whole signature of LMS, HSS, XMSS or XMSS^MT";
  if (given.is_hex_dump()) throw failure(args.file + ": " + unread_hex_dump);
  switch (open.error()) {
    case hbs::status::malformed_key:
    case hbs::status::unknown_type_code:
    case hbs::status::wrong_key_length:
      throw failure(
          unknown + " (" + std::to_string(contents.size()) +
          " bytes). If it is a signature with its message appended, `hbs verify` can tell");
    default: throw failure(args.file + ": " + key_problem(given, args.scheme));
  }
}

}  // namespace

exit_status inspect(const inspect_arguments& args) {
  print_fields(about(args), args.json);
  return exit_status::done;
}

}  // namespace cli
