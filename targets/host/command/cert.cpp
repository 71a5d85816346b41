// `hbs cert`: a self-signed root, a request, or a certificate for a request.

#include <string>
#include <utility>

#include "batch.hpp"
#include "commands.hpp"
#include "container_check.hpp"
#include "distinguished_name.hpp"
#include "load.hpp"
#include "log_writer.hpp"
#include "own_certificate.hpp"
#include "passphrase.hpp"
#include "private_key.hpp"

namespace cli {
namespace {

constexpr std::uint32_t days_of_a_root = 3650;
constexpr std::uint32_t days_of_an_issued = 365;

/// What is to be signed.
struct draft {
  hbs::byte_vector signed_part;
  std::string subject;
  std::optional<hbs::public_key> certified;  ///< Nothing for a request.
  std::string described;                     ///< For the line that reports it.
};

void check_cert_usage(const cert_arguments& args) {
  if (args.subject.has_value() == args.issue.has_value()) {
    throw failure(args.subject
                      ? "--issue takes the subject from its request, and so excludes --subject"
                      : "cert needs --subject NAME, or --issue REQUEST");
  }
  if (args.issue && args.request) throw failure("--issue excludes --request");
  if (args.issue && !args.issuer)
    throw failure("--issue needs --cert ISSUER, the certificate of KEY");
  if (!args.issue && args.issuer) throw failure("--cert is only for --issue");
  if (args.request && args.is_ca)
    throw failure("--ca is not for a request: the issuer decides, with --issue and --ca");
  if (args.issue == "-" && args.issuer == "-")
    throw failure("only one of --issue and --cert can be standard input");
  if (args.request && args.days) warn("a request has no dates, so --days is not used");
}

/// Completes the terms with a serial number and the dates.
draft certificate_draft(hbs::certificate_terms terms, std::uint32_t days) {
  if (!hbs::os_random(terms.serial)) throw failure(to_string(hbs::status::random_failed));
  terms.not_before = present_second();
  terms.not_after = terms.not_before + std::chrono::seconds(std::int64_t{86400} * days);
  auto part = hbs::certificate_signed_part(terms);
  if (!part) throw failure("--days " + std::to_string(days) + " would end after the year 9999");
  return {*std::move(part), distinguished_name_text(terms.subject), terms.subject_key,
          std::string(terms.is_ca ? "a CA's certificate" : "a certificate") + " until " +
              hbs::utc_text(terms.not_after)};
}

draft own_draft(const cert_arguments& args, hbs::byte_view name, const hbs::public_key& key) {
  if (args.request)
    return {*hbs::request_signed_part(name, key), distinguished_name_text(name), std::nullopt,
            "a request"};
  const auto id = hbs::key_identifier(key);
  return certificate_draft({{}, key.scheme(), name, id, {}, {}, name, key, true},
                           args.days.value_or(days_of_a_root));
}

/// The subject and the key of a request whose signature holds.
std::pair<hbs::byte_vector, hbs::public_key> read_request(const std::string& path) {
  const whole_file file(path);
  const loaded_signature loaded(file);
  const std::string is_none = path + ": it is not a certificate request";
  if (loaded.containers.empty()) throw failure(is_none + loaded.what_instead());
  const hbs::byte_view der = loaded.only_container();
  const auto outline = hbs::outline_of(der);
  if (!outline) throw failure(is_none + ": " + to_string(outline));
  const hbs::x509_fields& fields = outline->x509;
  if (outline->format != hbs::container_format::x509 || fields.kind != hbs::x509_kind::request)
    throw failure(is_none + ", but " + kind_in_words(*outline));
  const auto key = hbs::read_public_key(fields.key_info);
  if (!key) throw failure(path + ": hbs cannot check this request's signature: " + to_string(key));
  if (const container_check check(*key, der, nullptr); check.why_not()) {
    throw failure(path + ": the request's signature does not hold: " + *check.why_not(),
                  exit_status::invalid_signature);
  }
  if (hbs::read_x509_name(fields.subject).value_or(hbs::x509_name()).empty())
    throw failure(path + ": the request's subject is empty or malformed");
  if (fields.extensions.size() > 2)
    warn(path + ": only its subject and its key are taken, and no extension that it asks for");
  return {{fields.subject.begin(), fields.subject.end()}, *key};
}

void check_issuer(const std::string& path, const hbs::certificate_facts& issuer, bool makes_a_ca) {
  if (!issuer.is_ca) throw failure(path + ": it is not a CA's certificate, so it cannot issue one");
  if (!issuer.may_sign_certificates)
    throw failure(path + ": its key usage lacks keyCertSign, so it cannot issue a certificate");
  if (makes_a_ca && !issuer.may_issue_to_a_ca)
    throw failure(path + ": its path length is 0, so it cannot issue with --ca");
}

draft issued_draft(const std::string& request, const std::string& issuer_path,
                   const cert_arguments& args, const hbs::public_key& key) {
  const auto [subject, subject_key] = read_request(request);
  const own_certificate issuer(issuer_path, key);
  check_issuer(issuer_path, issuer.facts(), args.is_ca);
  const std::uint32_t days = args.days.value_or(days_of_an_issued);
  const auto own_id = hbs::key_identifier(key);
  const hbs::byte_view id = issuer.facts().key_id.empty() ? own_id : issuer.facts().key_id;
  draft made = certificate_draft(
      {{}, key.scheme(), issuer.fields().subject, id, {}, {}, subject, subject_key, args.is_ca},
      days);
  // A day's grace, so that two certificates of the same length can be made one after the other.
  const auto end = hbs::read_x509_time(issuer.fields().not_after).value_or(hbs::max_x509_time);
  if (end < present_second() + std::chrono::seconds(std::int64_t{86400} * (days - 1)))
    warn("the new certificate outlasts " + issuer_path + ", which ends at " + hbs::utc_text(end));
  return made;
}

/// Whether the output holds nothing but an earlier certificate for the same key.
bool is_renewal(const std::string& output, const draft& made) {
  const auto is_one_earlier = [&](hbs::byte_view file) {
    unsigned blocks = 0;
    bool is_earlier = false;
    content(file).for_each_decoded([&](hbs::byte_view der) {
      const auto outline = hbs::outline_of(der);
      is_earlier = outline && outline->x509.subject_key() == made.certified;
      ++blocks;
    });
    return blocks == 1 && is_earlier;
  };
  return made.certified && file_passes(output, is_one_earlier);
}

}  // namespace

exit_status cert(const cert_arguments& args) {
  check_cert_usage(args);
  const hbs::byte_vector name =
      args.subject ? parse_distinguished_name(*args.subject) : hbs::byte_vector();
  if (const auto type = overlong_attribute_in(name))
    warn("--subject: the value of " + *type +
         " is longer than RFC 5280 allows, and some programs refuse that");
  hbs::key_file state = open_key_state(args, hbs::key_file::access::sign);
  check(state.refusal());
  const log_writer log(state);
  const container_key key(state.header());
  const bool issues = args.issue && args.issuer;
  check_places(issues ? std::vector{*args.issue, *args.issuer} : std::vector<std::string>(), {},
               {args.output}, args, state, log.path());
  const draft made = issues ? issued_draft(*args.issue, *args.issuer, args, key.public_key())
                            : own_draft(args, name, key.public_key());
  const auto pem_with = [&](hbs::byte_view signature) {
    return hbs::pem_of(
        args.request ? "CERTIFICATE REQUEST" : "CERTIFICATE",
        hbs::with_x509_signature(made.signed_part, key.public_key().scheme(), signature));
  };
  output_file output(args.output, pem_with(key.blank_signature()).size());
  if (!is_renewal(args.output, made)) spare_public_keys(args.output);
  if (state.range().size() == 0) throw failure(error_in(args.key, hbs::status::exhausted));
  auto signer = value_of(hbs::file_signer<>::open(unlock(std::move(state), args)));
  output.check_free_of_warnings();

  progress_meter rebuilding("Rebuilding the cache");
  const hbs::worker_threads threads;
  const hbs::file_signature signature =
      value_of(signer.sign(made.signed_part, {.build = {rebuilding, threads}}));
  json entry = log.entry_for(signature.index, args.output,
                             {made.signed_part.size(), sha256_of(made.signed_part)}, std::nullopt);
  entry["format"] = args.request ? "request" : "certificate";
  entry["subject"] = made.subject;
  log.write(line_of(entry) + '\n');
  output.write(hbs::bytes_of(pem_with(key.framed(signature.bytes))));
  if (!is_stream(args.output)) {
    print(args.output + ": " + made.described + ", for " + made.subject + "; index " +
          std::to_string(signature.index) + ", " + std::to_string(signer.remaining()) + " left");
  }
  return exit_status::done;
}

}  // namespace cli
