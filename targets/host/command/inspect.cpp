#include <iomanip>
#include <optional>
#include <sstream>
#include <string>

#include "commands.hpp"
#include "container_check.hpp"
#include "fields.hpp"
#include "inspect_container.hpp"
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

fields about_foreign_key(const inspect_arguments& args, const content& given) {
  const auto found = hbs::read_foreign_key(given.bytes());
  if (!found) {
    throw failure(args.file + ": it is " + to_string(given.kind()) +
                  ", which hbs cannot import: " + to_string(found));
  }
  const hbs::foreign_key& key = found->key;
  check_scheme(args, key.params().scheme);
  const bool is_shard = key.end_index() < key.params().capacity();
  const std::optional<hbs::public_key>& open = key.expected();
  return fields{{"type", "private key"}, {"format", to_string(found->format)}} +
         describe(key.params()) + fields{{"next", key.next_index()}} +
         (is_shard ? fields{{"end", key.end_index()}} : fields{}) +
         (open ? fingerprint_of(*open) : fields{});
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

fields about_key_itself(const hbs::public_key& key) {
  return about_set(*hbs::find_parameters(key)) + fingerprint_of(key);
}

/// `more` is about the certificate that holds the key.
fields about_public_key(const hbs::found_key& found, const fields& more) {
  const bool certificate = found.container == hbs::key_container::certificate;
  std::string format = found.container == hbs::key_container::none ? "raw" : "X.509, RFC 9802";
  if (found.outdated) format = "X.509, with an older OID or wrapping than RFC 9802's";
  fields all = fields{{"type", certificate ? "certificate" : "public key"},
                      {"format", format},
                      {"encoding", to_string(found.encoding)}} +
               more;
  if (certificate)
    all.emplace_back("note", "the certificate itself is not validated; all below is of its key");
  return all + about_key_itself(found.key);
}

/// Any but the certificate of a hash-based key. It throws if no part of it is hash-based.
fields about_other_container(const inspect_arguments& args, const loaded_signature& file) {
  const auto outline = hbs::outline_of(file.only_container());
  if (!outline) {
    const auto format = hbs::container_format_of(file.only_container());
    throw failure(args.file + ": it starts as " + (format ? to_string(*format) : "a container") +
                  " does, but " + to_string(outline));
  }
  const auto key = hbs::read_public_key(outline->x509.key_info);
  if (!key && outline->signature_count == 0) {
    throw failure(args.file + ": it is " + kind_in_words(*outline) + ", but " +
                  (outline->x509.key_info.empty()
                       ? "has no signature of HSS, XMSS or XMSS^MT"
                       : "of another algorithm: " +
                             key_problem(content(outline->x509.key_info), std::nullopt)));
  }
  check_scheme(args, key ? key->scheme() : outline->scheme);
  const fields all = fields{{"type", type_of(*outline)}, {"encoding", to_string(file.encoding)}} +
                     about_container(*outline);
  return all + (key ? fields{{"note", "it is not verified; all below is of its key"}} +
                          about_key_itself(*key)
                    : fields{{"note", "it is not verified"}});
}

std::optional<fields> about_signature(const inspect_arguments& args,
                                      const loaded_signature& signature) {
  const auto found = facts_of_signature(signature.raw);
  if (!found) return std::nullopt;
  check_scheme(args, found->scheme);
  return fields{{"type", "signature"},
                {"encoding", to_string(signature.encoding)},
                {"params", found->params},
                {"scheme", to_string(found->scheme)},
                {"signature_size", signature.raw.size()},
                found->index};
}

fields about(const inspect_arguments& args) {
  const whole_file file(args.file, whole_file::or_container);
  const hbs::byte_view contents = file.contents();
  const content given(contents);
  const hbs::file_kind kind = given.kind();
  if (given.is_own_key()) return about_private_key(args);
  if (kind.format == hbs::private_format::unfinished) return {{"type", "unfinished private key"}};
  if (kind.role == hbs::file_role::witness) return about_witness(args);
  if (kind.role == hbs::file_role::cache) return {{"type", "cache"}};
  const loaded_signature loaded(file);
  const bool is_one_container = loaded.containers.size() == 1;
  const auto open = hbs::find_public_key(contents, args.scheme);
  if (open) {
    const auto outline =
        hbs::outline_of(is_one_container ? loaded.only_container() : hbs::byte_view());
    const bool is_its_own = outline && open->container == hbs::key_container::certificate;
    return about_public_key(*open, is_its_own ? about_container(*outline) : fields());
  }
  if (kind.role == hbs::file_role::private_key) return about_foreign_key(args, given);
  if (const auto key = given.cose_key()) {
    check_scheme(args, key->scheme());
    return fields{{"type", "public key"},
                  {"format", "COSE, RFC 8778"},
                  {"encoding", to_string(loaded.encoding)}} +
           about_key_itself(*key);
  }
  if (is_one_container) return about_other_container(args, loaded);
  if (const auto signature = about_signature(args, loaded)) return *signature;
  if (const auto foreign = foreign_public_key_in(given)) throw failure(args.file + ": " + *foreign);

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
