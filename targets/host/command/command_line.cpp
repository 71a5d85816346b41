// The command line of `hbs`.

#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "choice.hpp"
#include "commands.hpp"
#include "file_name.hpp"
#include "manual.hpp"
#include "options.hpp"

namespace cli {
namespace {

/// The arguments, last first as CLI11 takes them. It reads "[a,b]" as a list and "++" as a
/// separator, and can lose what follows "--". Such words get "./" in front, and go into `guarded`.
std::vector<std::string> words_for_cli11(const std::vector<std::string>& typed,
                                         std::set<std::string>& guarded) {
  std::vector<std::string> words;
  bool options_ended = false;
  for (const std::string& word : typed) {
    if (word == "--" && !options_ended) {
      options_ended = true;
    } else {
      const bool special = word.starts_with('[') || word == "++" ||
                           (options_ended && word.starts_with('-') && word != "-");
      words.push_back(special ? "./" + word : word);
      if (special) guarded.insert(words.back());
    }
  }
  // "help sign" is "sign --help".
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  return {words.rbegin(), words.rend()};
}

class command_line {
 public:
  command_line() {
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", std::string("hbs " HBS_VERSION_STRING ", backend ") +
                                           to_string(hbs::active_backend()));
    app_.add_flag("--manual")->description("Write the manual page, for `man -l -`");
    app_.footer(
        "Example:\n"
        "  hbs keygen release.key\n"
        "  hbs sign release.key firmware.bin\n"
        "  hbs verify release.key.pub firmware.bin\n\n"
        "`hbs VERB --help` has each verb's options. A file named - is standard input or output.\n\n"
        "Exit status: 0 done or valid; 1 invalid signature, or a failed audit; 2 wrong usage,\n"
        "or input that cannot be read; 3 the key refuses.\n\n"
        "A private key changes with every signature. Never copy one: `hbs split` makes backups.\n"
        "Every part of a split holds the whole secret.");
    add_keygen();
    add_import();
    add_sign();
    add_cert();
    add_status();
    add_split();
    add_advance();
    add_passphrase();
    add_witness();
    add_verify();
    add_audit();
    add_pubkey();
    add_inspect();
    add_params();
  }

  exit_status run(const std::vector<std::string>& words) {
    std::vector<std::string> prepared = words_for_cli11(words, guarded_);
    if (!guarded_.empty()) give_values_as_typed();
    try {
      app_.parse(std::move(prepared));
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return exit_status::done;
    } catch (const CLI::ParseError& error) {
      const bool has_no_verb = !words.empty() && app_.get_subcommands().empty();
      throw failure((has_no_verb ? unknown_verb(words.front()) : error.what()) + " (see --help)");
    }
    if (app_.count("--manual") != 0) {
      std::cout << manual::page_of(app_);
      return exit_status::done;
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      return exit_status::bad_input;
    }
    return verbs_.at(app_.get_subcommands().front())();
  }

 private:
  void give_values_as_typed() {
    const auto as_typed = [this](const std::string& word) {
      return guarded_.contains(word) ? word.substr(2) : word;
    };
    for (CLI::App* const sub : app_.get_subcommands({})) {
      for (CLI::Option* const option : sub->get_options()) option->transform(as_typed);
    }
  }

  [[nodiscard]] std::string unknown_verb(const std::string& word) const {
    std::vector<std::string> names;
    for (const CLI::App* sub : app_.get_subcommands({})) names.push_back(sub->get_name());
    return "unknown verb '" + word + "'" + suggestion(word, names);
  }

  /// A verb's own part of the command line, and the arguments that its options fill in.
  template <class Arguments>
  struct verb {
    CLI::App* options;
    Arguments* args;
  };

  template <class Arguments>
  verb<Arguments> add(const char* name, exit_status (*action)(const Arguments&),
                      const char* summary, const char* example) {
    CLI::App* const sub = app_.add_subcommand(name, summary);
    sub->footer(std::string("Example: ") + example);
    const auto args = std::make_shared<Arguments>();
    verbs_[sub] = [action, args] { return action(*args); };
    return {sub, args.get()};
  }

  void add_keygen() {
    const auto [to, args] = add("keygen", keygen, "Make a key: KEY, KEY.pub, KEY.cache and KEY.log",
                                "hbs keygen release.key --params XMSS-SHA2_10_256");
    to->add_option("KEY", args->key, "The private key to create")->required();
    to->add_option("--params", args->params,
                   "A name from `hbs params`, or HSS levels joined by commas\n"
                   "(default: LMS_SHA256_M32_H15/LMOTS_SHA256_N32_W4)")
        ->type_name("NAME");
    add_scheme(*to, args->scheme,
               "`lms` leaves out the HSS framing that an LMS key otherwise gets");
    add_new_key_options(*to, *args);
  }

  void add_import() {
    const auto [to, args] =
        add("import", import_key, "Take over another tool's private key, at its index",
            "hbs import release.key old/release.prv\n"
            "         hbs import release.key seed.bin --format seed --params "
            "XMSS-SHA2_10_256 --next-index 17");
    to->add_option("KEY", args->key, "The private key to create")->required();
    to->add_option("FILE", args->file, "The old key, or -. It must never sign again")->required();
    to->add_option("--format", args->format,
                   "What FILE must be (default: its content decides). Only a seed needs\n"
                   "this. A seed is SEED || I, or SK_SEED || SK_PRF || PUB_SEED,\n"
                   "as raw bytes, plain hex or base64")
        ->transform(CLI::IsMember(
            {"seed", "cisco", "xmss-reference", "pyhsslms", "mcuboot", "pkcs8", "wolfboot"},
            CLI::ignore_case));
    to->add_option("--params", args->params, "The key's set, which a seed needs")
        ->type_name("NAME");
    add_scheme(*to, args->scheme,
               "`lms` leaves out the HSS framing that an LMS seed otherwise gets");
    add_number(*to, "--next-index", args->next_index, std::uint64_t{0},
               "The first index that has never signed. A seed needs it; for\n"
               "the others it may raise the stored one");
    add_new_key_options(*to, *args);
  }

  void add_sign() {
    const auto [to, args] =
        add("sign", sign, "Sign files, each into FILE.sig", "hbs sign release.key firmware.bin");
    to->add_option("KEY", args->key, "The private key")->required();
    to->add_option("FILE", args->files, "Files to sign, or - for standard input")->required();
    to->add_option("-o,--output", args->output, "Where one FILE's signature goes, or -")
        ->type_name("SIG");
    add_container_options(*to, *args);
    add_number(*to, "--fast-verify", args->tries, 1U,
               "Try this many randomizers, and sign with the one that verifies\n"
               "fastest (default: no search). Any standard verifier accepts it.\n"
               "Caveats: each try hashes the whole file. The worst case that a\n"
               "verifier must allow stays the same. It departs from the specified\n"
               "signer, has no known proof, and may cost log2(TRIES) bits of security")
        ->type_name("TRIES");
    add_prehash(*to, args->prehash,
                "Sign the file's digest in place of the file. The signature is\n"
                "then only as strong as that hash is against collisions");
    to->add_option_function<std::string>(
          "--expect-sha256",
          [into = args](const std::string& text) { into->expected_sha256 = sha256_in(text); },
          "Refuse FILE, and spend nothing, unless it has this SHA-256")
        ->type_name("HEX");
    to->add_option("--name", args->name, "What the log and --json call FILE, such as a stream")
        ->type_name("NAME");
    add_number(*to, "--min-remaining", args->guard.min_remaining, std::uint64_t{0},
               "Refuse to leave the key with fewer signatures than this");
    to->add_flag("--json", args->json, "Write a line of JSON for each signature");
    add_passphrase_file(*to, args->passphrase_file);
    add_guards(*to, args->guard);
  }

  void add_cert() {
    const auto [to, args] =
        add("cert", cert, "Make a self-signed root or a request, or issue a certificate; in PEM",
            "hbs cert root.key --subject 'CN=Root,O=Example' -o root.pem\n"
            "         hbs cert release.key --subject CN=Releases --request -o release.csr\n"
            "         hbs cert root.key --issue release.csr --cert root.pem -o release.pem");
    to->add_option("KEY", args->key, "The private key that signs. It spends one index")->required();
    to->add_option("--subject", args->subject,
                   "The name of KEY, as RFC 4514 spells it: CN=Root,O=Example\\, Inc.")
        ->type_name("NAME");
    to->add_flag("--request", args->request, "Make a PKCS #10 request, and not a root");
    to->add_option("--issue", args->issue,
                   "Certify the subject and the key of this request, if its signature holds")
        ->type_name("REQUEST");
    to->add_option("--cert", args->issuer, "The certificate of KEY, which --issue needs")
        ->type_name("ISSUER");
    to->add_flag("--ca", args->is_ca, "The issued certificate may issue others, as a root may");
    add_number(*to, "--days", args->days, 1U,
               "How long it is valid, from now (default: 3650 for a root, and\notherwise 365)");
    to->add_option("-o,--output", args->output, "Where it goes, or -")
        ->type_name("OUT")
        ->required();
    add_passphrase_file(*to, args->passphrase_file);
    add_guards(*to, args->guard);
  }

  void add_status() {
    const auto [to, args] =
        add("status", status, "Show a key's parameters and the indexes it has left",
            "hbs status release.key --json");
    to->add_option("KEY", args->key, "The private key")->required();
    to->add_flag("--json", args->json, "Write JSON");
    add_guards(*to, args->guard);
  }

  void add_split() {
    const auto [to, args] =
        add("split", split,
            "Move a key's last indexes into a new file, as a backup or for another server",
            "hbs split release.key backup.key --count 4096");
    to->add_option("KEY", args->key, "The private key that gives them up")->required();
    to->add_option("NEWKEY", args->new_key,
                   "The private key to create. Like every part, it holds the whole secret")
        ->required();
    add_number(*to, "--count", args->count, std::uint64_t{1}, "How many indexes to move")
        ->required();
    add_passphrase_file(*to, args->passphrase_file);
    add_new_file_options(*to, args->guard);
    add_guards(*to, args->guard);
  }

  void add_advance() {
    const auto [to, args] =
        add("advance", advance, "Move a key forward, giving up indexes for good",
            "hbs advance restored.key --to witness");
    to->add_option("KEY", args->key, "The private key")->required();
    to->add_option("--to", args->target, "The next index to sign with, or the witness's")
        ->type_name("N|witness")
        ->required();
    add_guards(*to, args->guard);
  }

  void add_passphrase() {
    const auto [to, args] =
        add("passphrase", passphrase, "Encrypt a key, or change its passphrase",
            "hbs passphrase release.key --passphrase-file old --new-passphrase-file new");
    to->add_option("KEY", args->key, "The private key, which is changed in place")->required();
    add_passphrase_file(*to, args->passphrase_file);
    to->add_option("--new-passphrase-file", args->new_passphrase_file,
                   "A file whose first line is the new passphrase (default: ask twice)")
        ->type_name("F");
    add_guards(*to, args->guard);
  }

  void add_witness() {
    const auto [to, args] =
        add("witness", witness, "Move a key to a new witness, which it then requires",
            "hbs witness release.key --to postgresql://signer@db.example/hbs");
    to->add_option("KEY", args->key, "The private key")->required();
    add_witness_place(*to, "--to", args->target, "The place of the new witness")->required();
    CLI::Option* const old =
        add_witness_place(*to, "--witness", args->guard,
                          "The place of the old witness, which must vouch for the key\n"
                          "and is then retired (default: $XDG_STATE_HOME/hbs)");
    to->add_flag_callback(
          "--lost", [into = args] { into->guard.use_witness = false; },
          "There is no old witness any more. Nothing then checks that this\n"
          "is the newest copy of the key, and an older one reuses indexes")
        ->excludes(old);
    add_network_flag(*to, args->guard);
  }

  void add_verify() {
    const auto [to, args] =
        add("verify", verify, "Verify a file's signature, or those of many files",
            "hbs verify release.key.pub firmware.bin\n"
            "         hbs verify release.key.pub --all releases\n"
            "         hbs verify release.key.pub --attached firmware.p7m -o firmware.bin");
    to->add_option("PUBKEY", args->key,
                   "A public key or certificate, in PEM, DER, COSE, hex or raw form")
        ->required();
    to->add_option("FILE", args->paths,
                   "The signed file, or - for standard input; and then perhaps SIG,\n"
                   "a raw signature, CMS or COSE, in binary or text (default: FILE.sig)")
        ->required();
    CLI::Option* const all =
        to->add_flag("--all", args->all,
                     "Verify every FILE against its FILE.sig. A folder is searched,\n"
                     "and a file in it that has no signature is not valid");
    add_prehash(*to, args->prehash, "The signature is on the file's digest");
    CLI::Option* const attached =
        to->add_flag("--attached", args->attached,
                     "FILE is CMS or COSE with its content, or a certificate, request or CRL.\n"
                     "This checks one signature, and no dates, names or revocation")
            ->excludes(all)
            ->excludes("--prehash");
    to->add_option("-o,--output", args->output, "Where the content goes if it is valid, or -")
        ->type_name("CONTENT")
        ->needs(attached);
    add_external(*to, args->external);
    to->add_flag("--json", args->json, "Write a line of JSON for each file");
    add_scheme(*to, args->scheme, scheme_help);
  }

  void add_audit() {
    const auto [to, args] =
        add("audit", audit, "Look through signatures for reuse, and for any that no log has",
            "hbs audit release.key.pub releases --log release.key.log");
    to->add_option("PUBKEY", args->key, "The public key")->required();
    to->add_option("SIG", args->files,
                   "Signatures and containers, or folders to search for them. Give them all\n"
                   "to one run. Each FILE.sig is verified if FILE is there")
        ->required();
    to->add_option("--log", args->logs,
                   "Report a valid signature that this log lacks, or has for another\n"
                   "file. Repeat it for the log of each part of the key")
        ->type_name("LOG")
        ->allow_extra_args(false);
    to->add_flag("--strict", args->strict, "Fail if any signature could not be verified");
    to->add_flag("--json", args->json, "Write the report as one JSON object");
    add_scheme(*to, args->scheme, scheme_help);
  }

  void add_pubkey() {
    const auto [to, args] = add("pubkey", pubkey, "Write a public key in another form",
                                "hbs pubkey release.key --format c -o release_key.h");
    to->add_option("KEY", args->key, "A private key, a public key or a certificate")->required();
    to->add_option("--format", args->format,
                   "The form to write (default: pem, or raw for bare LMS)")
        ->transform(CLI::IsMember({"pem", "der", "raw", "hex", "c", "cose"}, CLI::ignore_case));
    to->add_option("--name", args->name,
                   "The name of the C array (default: hbs_public_key). It implies --format c")
        ->type_name("IDENTIFIER");
    add_scheme(*to, args->scheme, scheme_help);
    to->add_option("-o,--output", args->output, "Where to write it (default: standard output)")
        ->type_name("OUT");
  }

  void add_inspect() {
    const auto [to, args] =
        add("inspect", inspect,
            "Say what a key, witness, signature or container is; it shows no secret",
            "hbs inspect firmware.bin.sig");
    to->add_option("FILE", args->file, "The file, or - for standard input")->required();
    add_scheme(*to, args->scheme, scheme_help);
    to->add_flag("--json", args->json, "Write JSON");
  }

  void add_params() {
    const auto [to, args] =
        add("params", params,
            "List the parameter sets: sizes in bytes, capacity, SP 800-208 and CNSA 2.0",
            "hbs params --json");
    to->add_flag("--json", args->json, "Write JSON");
  }

  static constexpr const char* scheme_help =
      "The key's scheme, for a raw key that could be XMSS or XMSS^MT.\n"
      "`lms` and `hss` convert between bare LMS and HSS with one level";

  CLI::App app_{"Stateful hash-based signatures: LMS, HSS, XMSS and XMSS^MT", "hbs"};
  std::map<const CLI::App*, std::function<exit_status()>> verbs_;
  std::set<std::string> guarded_;
};

}  // namespace

exit_status parse_and_run(const std::vector<std::string>& words) {
  return command_line().run(words);
}

}  // namespace cli
