#include <optional>
#include <string>

#include "commands.hpp"
#include "fields.hpp"
#include "hbs/encoding/fingerprint.hpp"
#include "hbs/host/audit.hpp"
#include "hbs/host/witness.hpp"
#include "hbs/runtime/names.hpp"
#include "hbs/runtime/signature_reading.hpp"
#include "hbs/sign/foreign_key.hpp"
#include "load.hpp"

namespace cli {
namespace {

fields fingerprint_of(const hbs::public_key& key) {
  return {{"fingerprint", "SHA256:" + hbs::detail::in_hex(hbs::fingerprint(key))}};
}

void check_scheme(const arguments& args, hbs::family found) {
  if (!args.scheme || *args.scheme == found) return;
  throw failure(args.file + ": it is " + to_string(found) + ", and --scheme says " +
                to_string(*args.scheme));
}

fields about_private_key(const arguments& args) {
  arguments quiet = args;
  quiet.key = args.file;
  quiet.guard = {.use_witness = false, .allow_network_fs = true, .on_warning = nullptr};
  const hbs::opened_key opened = open_private_key(quiet, hbs::key_file::access::read_only);
  const hbs::index_range range = opened.store.range();
  check_scheme(args, opened.key.params().scheme);
  return fields{{"type", "private key"}, {"format", "hbs"}} + describe(opened.key.params()) +
         describe(range) + fingerprint_of(opened.key.public_key()) +
         fields{{"part", hbs::detail::part_in_hex(opened.store.part())}};
}

fields about_witness(const arguments& args) {
  using hbs::detail::witness;
  fields all{{"type", "witness"}};
  if (is_stream(args.file)) return all;  // Its range is read under its lock, which needs the file.
  const auto held = value_of(witness::at(as_path(args.file)).hold_any(witness::use::look, {}));
  if (!held) return all;
  const hbs::detail::witness_record& record = held->record;
  check_scheme(args, record.params.scheme);
  all = all +
        fields{{"params", name_of(record.params).c_str()},
               {"scheme", to_string(record.params.scheme)}} +
        describe(held->reading.range);
  if (record.names_its_key())
    all.emplace_back("fingerprint", "SHA256:" + hbs::detail::in_hex(record.fingerprint));
  const std::uint64_t part = held->state.part().part;
  return all + fields{{"key_id", hbs::detail::in_hex(record.key_id())},
                      {"part", hbs::detail::part_in_hex(part)},
                      {"made_by", part == 0 ? "keygen or import" : "split"},
                      {"made_with", hbs::detail::describe(held->state.part().first)}};
}

fields about_foreign_key(const arguments& args, const hbs::foreign_key& key, const char* format) {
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
  return all + about_set(*hbs::detail::parameters_of(found.key.scheme(), found.key.raw())) +
         fingerprint_of(found.key);
}

/// Sets that share a length also share their scheme and the width of their index.
std::optional<fields> about_signature(const arguments& args, const loaded_signature& signature) {
  std::optional<hbs::detail::signature_reading> first;
  std::string names;
  hbs::detail::for_each_reading(signature.raw, [&](const hbs::detail::signature_reading& reading) {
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

fields about(const arguments& args) {
  const small_file file(args.file);
  const hbs::byte_view contents = file.contents();
  const hbs::detail::file_kind kind = kind_of(contents);
  if (kind.format == private_format::hbs) return about_private_key(args);
  if (kind.format == private_format::unfinished) return {{"type", "unfinished private key"}};
  if (kind.role == file_role::witness) return about_witness(args);
  if (kind.role == file_role::cache) return {{"type", "cache"}};
  const auto open = hbs::find_public_key(contents, args.scheme);
  if (open) return about_public_key(*open);
  if (const auto key = hbs::foreign_key::from_cisco(contents))
    return about_foreign_key(args, *key, "cisco");
  if (const auto key = hbs::foreign_key::from_xmss_reference(contents))
    return about_foreign_key(args, *key, "xmss-reference");
  if (kind.role == file_role::private_key) {
    throw failure(args.file + ": it is " + to_string(kind) + ", in a form that hbs does not read");
  }
  if (const auto signature = about_signature(args, loaded_signature(file))) return *signature;

  const std::string unknown =
      args.file + ": not a key, certificate or whole signature of LMS, HSS, XMSS or XMSS^MT";
  if (is_hex_dump(contents)) throw failure(args.file + ": " + unread_hex_dump);
  switch (open.error()) {
    case hbs::status::malformed_key:
    case hbs::status::unknown_type_code:
    case hbs::status::wrong_key_length:
      throw failure(
          unknown + " (" + std::to_string(contents.size()) +
          " bytes). If it is a signature with its message appended, `hbs verify` can tell");
    default: throw failure(args.file + ": " + key_problem(contents, args.scheme));
  }
}

}  // namespace

exit_status inspect(const arguments& args) {
  print_fields(about(args), args.json);
  return exit_status::done;
}

}  // namespace cli
