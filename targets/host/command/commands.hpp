// The verbs of the command, and what each takes from the command line. A verb throws `failure` when
// it cannot do its job.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "console.hpp"
#include "digest.hpp"

namespace cli {

/// Options whose warnings go to the console, and whose messages suggest the command's own remedies.
hbs::key_options command_options();

/// What every verb on a private key takes.
struct key_arguments {
  std::string key;
  hbs::key_options guard = command_options();
};

/// What every verb that needs the secret takes.
struct secret_arguments : key_arguments {
  std::optional<std::string> passphrase_file;
};

/// What every verb on a public key takes.
struct public_key_arguments {
  std::string key;
  std::optional<hbs::family> scheme;
};

struct keygen_arguments : secret_arguments {
  bool encrypt = false;
  std::optional<std::string> params;
  std::optional<hbs::family> scheme;
  unsigned threads = 0;
};

struct import_arguments : keygen_arguments {
  std::string file;
  std::optional<std::string> format;
  std::optional<std::uint64_t> next_index;
};

enum class signature_format : std::uint8_t { raw, cms, cose };
inline constexpr std::array<const char*, 3> signature_format_names{"raw", "cms", "cose"};

struct sign_arguments : secret_arguments {
  std::vector<std::string> files;
  std::optional<std::string> output;
  std::uint32_t tries = 1;
  std::optional<digest_kind> prehash;
  std::optional<std::string> expected_sha256;  ///< In lower-case hex.
  std::optional<std::string> name;             ///< What the log calls the file.
  bool json = false;
  signature_format format = signature_format::raw;
  bool attach = false;
  std::optional<std::string> certificate;
  std::optional<std::string> external;  ///< The file of --aad.
};

struct cert_arguments : secret_arguments {
  std::optional<std::string> subject;
  bool request = false;
  std::optional<std::string> issue;   ///< The file of a request.
  std::optional<std::string> issuer;  ///< The file of the key's own certificate.
  bool is_ca = false;
  std::optional<std::uint32_t> days;
  std::string output;
};

struct status_arguments : key_arguments {
  bool json = false;
};

struct split_arguments : secret_arguments {
  std::string new_key;
  std::uint64_t count = 0;
};

struct advance_arguments : key_arguments {
  std::string target;  ///< An index, or "witness".
};

struct passphrase_arguments : secret_arguments {
  std::optional<std::string> new_passphrase_file;
};

struct witness_arguments : key_arguments {
  hbs::key_options target = command_options();
};

struct verify_arguments : public_key_arguments {
  std::vector<std::string> paths;  ///< FILE and perhaps SIG; or with `all`, files and folders.
  std::optional<digest_kind> prehash;
  std::optional<std::string> external;  ///< The file of --aad.
  std::optional<std::string> output;
  bool all = false;
  bool attached = false;
  bool json = false;
};

struct audit_arguments : public_key_arguments {
  std::vector<std::string> files;
  std::vector<std::string> logs;
  bool strict = false;
  bool json = false;
};

struct pubkey_arguments : public_key_arguments {
  std::optional<std::string> format;
  std::optional<std::string> name;
  std::optional<std::string> output;
};

struct inspect_arguments {
  std::string file;
  std::optional<hbs::family> scheme;
  bool json = false;
};

struct params_arguments {
  bool json = false;
};

/// Runs the verb that the words after the program's name ask for.
exit_status parse_and_run(const std::vector<std::string>& words);

exit_status keygen(const keygen_arguments& args);
exit_status import_key(const import_arguments& args);
exit_status sign(const sign_arguments& args);
exit_status cert(const cert_arguments& args);
exit_status status(const status_arguments& args);
exit_status split(const split_arguments& args);
exit_status advance(const advance_arguments& args);
exit_status passphrase(const passphrase_arguments& args);
exit_status witness(const witness_arguments& args);
exit_status verify(const verify_arguments& args);
exit_status verify_all(const verify_arguments& args);
exit_status verify_attached(const verify_arguments& args);
exit_status audit(const audit_arguments& args);
exit_status pubkey(const pubkey_arguments& args);
exit_status inspect(const inspect_arguments& args);
exit_status params(const params_arguments& args);

}  // namespace cli
