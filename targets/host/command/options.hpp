// The options that several verbs share.
#pragma once

#include <CLI/CLI.hpp>
#include <limits>
#include <string>

#include "commands.hpp"
#include "witness_place.hpp"

namespace cli {

inline void add_scheme(CLI::App& to, std::optional<hbs::family>& chosen, const char* help) {
  const auto store = [&chosen](const std::string& name) {
    using enum hbs::family;
    for (const hbs::family scheme : {lms, hss, xmss, xmssmt}) {
      if (name == to_string(scheme)) chosen = scheme;
    }
  };
  to.add_option_function<std::string>("--scheme", store, help)
      ->transform(CLI::IsMember({"lms", "hss", "xmss", "xmssmt"}, CLI::ignore_case));
}

inline void add_prehash(CLI::App& to, std::optional<digest_kind>& chosen, const char* help) {
  const auto store = [&chosen](const std::string& name) {
    for (const digest_kind kind : digest_kinds) {
      if (name == to_string(kind)) chosen = kind;
    }
  };
  to.add_option_function<std::string>("--prehash", store, help)
      ->transform(CLI::IsMember({"sha256", "sha384", "sha512"}, CLI::ignore_case));
}

inline void add_external(CLI::App& to, std::optional<std::string>& file) {
  to.add_option("--aad", file, "A file of external data, which COSE signs but does not hold")
      ->type_name("F");
}

inline void add_container_options(CLI::App& to, sign_arguments& args) {
  const auto store = [&args](const std::string& name) {
    for (std::size_t i = 0; i < signature_format_names.size(); ++i) {
      if (name == signature_format_names.at(i)) args.format = static_cast<signature_format>(i);
    }
  };
  to.add_option_function<std::string>("--format", store,
                                      "CMS is SignedData in DER, and COSE is a tagged COSE_Sign1. "
                                      "Both\nare only for LMS and HSS (default: raw)")
      ->transform(CLI::IsMember({"raw", "cms", "cose"}, CLI::ignore_case));
  to.add_flag("--attach", args.attach, "Put the file, of up to 1 GiB, inside the CMS or COSE");
  to.add_option("--cert", args.certificate,
                "The key's certificate, and perhaps its chain, to put in the CMS")
      ->type_name("CERT");
  add_external(to, args.external);
}

/// Plain decimal only. CLI11 would read "010" as octal, and "-1" as the largest number.
template <class Value, class Number>
CLI::Option* add_number(CLI::App& to, const std::string& name, Value& value, Number least,
                        const char* help, Number most = std::numeric_limits<Number>::max()) {
  const auto store = [name, &value, least, most](const std::string& text) {
    value = static_cast<Number>(parse_number(name, text, least, most));
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track inside std::function
  return to.add_option_function<std::string>(name, store, help)->type_name("N");
}

/// Returns the value of --expect-sha256 in lower case.
inline std::string sha256_in(const std::string& text) {
  std::string digits = lower_case(text);
  if (digits.size() != 64 || digits.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw failure("--expect-sha256 takes 64 hex digits and nothing else, not '" + text + "'");
  return digits;
}

inline CLI::Option* add_witness_place(CLI::App& to, const std::string& name,
                                      hbs::key_options& options, const char* help) {
  const auto store = [name, &options](const std::string& place) {
    set_witness_place(options, name, place);
  };
  return to.add_option_function<std::string>(name, store, help)->type_name("DIR|URI");
}

inline void add_network_flag(CLI::App& to, hbs::key_options& guard) {
  to.add_flag("--allow-network-fs", guard.allow_network_fs,
              "Trust a network file system's locks and syncs");
}

inline void add_guards(CLI::App& to, hbs::key_options& guard) {
  CLI::Option* const place =
      add_witness_place(to, "--witness", guard,
                        "The place of the witness, which notices a stale copy of the key:\n"
                        "a folder (default: $XDG_STATE_HOME/hbs), or postgresql://...");
  to.add_flag_callback(
        "--no-witness", [&guard] { guard.use_witness = false; },
        "Do without it: nothing then notices a copy or a restore")
      ->excludes(place);
  add_network_flag(to, guard);
}

inline void add_passphrase_file(CLI::App& to, std::optional<std::string>& file) {
  to.add_option("--passphrase-file", file,
                "A file whose first line is the passphrase, such as /dev/fd/3\n"
                "(default: ask on the terminal, if the key is encrypted)")
      ->type_name("F");
}

inline void add_new_file_options(CLI::App& to, hbs::key_options& guard) {
  to.add_flag("--require-witness", guard.require_witness,
              "The new key will refuse to sign with no witness, or a missing one");
  to.add_flag_callback(
      "--no-log", [&guard] { guard.keeps_log = false; }, "Create no log for the new key");
}

inline void add_new_key_options(CLI::App& to, keygen_arguments& args) {
  add_number(to, "--threads", args.threads, 1U, "Threads to use (default: one for each core)",
             4096U);
  to.add_flag("--encrypt", args.encrypt, "Encrypt the key. --passphrase-file implies this");
  add_passphrase_file(to, args.passphrase_file);
  add_new_file_options(to, args.guard);
  add_guards(to, args.guard);
}

}  // namespace cli
