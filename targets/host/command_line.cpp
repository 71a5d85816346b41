// The command line of `hbs`.

#include <CLI/CLI.hpp>
#include <iostream>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "choice.hpp"
#include "commands.hpp"
#include "file_name.hpp"
#include "hbs/encoding/public_key.hpp"
#include "hbs/hash/backend.hpp"
#include "manual.hpp"

namespace cli {
namespace {

using verb = exit_status (*)(const arguments&);

/// The arguments, last first as CLI11 takes them. It reads "[a,b]" as a list and "++" as a
/// separator, and can lose what follows "--". Such words can only be files, so they get "./" in
/// front.
std::vector<std::string> words_for_cli11(const std::vector<std::string>& typed) {
  std::vector<std::string> words;
  bool options_ended = false;
  for (const std::string& word : typed) {
    if (word == "--" && !options_ended) {
      options_ended = true;
    } else {
      const bool special = word.starts_with('[') || word == "++" ||
                           (options_ended && word.starts_with('-') && word != "-");
      words.push_back(special ? "./" + word : word);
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
    app_.set_version_flag("--version", std::string("hbs " HBS_VERSION ", backend ") +
                                           to_string(hbs::active_backend()));
    app_.add_flag("--manual")->description("Write the manual page, for `man -l -`");
    app_.footer(
        "Example:\n"
        "  hbs keygen release.key\n"
        "  hbs sign release.key firmware.bin\n"
        "  hbs verify release.key.pub firmware.bin\n\n"
        "`hbs VERB --help` has each verb's options. A file named - is standard input or output.\n\n"
        "Exit status: 0 done or valid; 1 invalid signature, or reuse found; 2 wrong usage, or\n"
        "input that cannot be read; 3 the key refuses.\n\n"
        "A private key changes with every signature. Never copy one: `hbs split` makes backups.\n"
        "Every part of a split holds the whole secret.");
    add_key_verbs();
    add_signing_verb();
    add_state_verbs();
    add_public_verbs();
    add_describing_verbs();
  }

  exit_status run(const std::vector<std::string>& words) {
    try {
      app_.parse(words_for_cli11(words));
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
    return verbs_.at(app_.get_subcommands().front())(args_);
  }

 private:
  [[nodiscard]] std::string unknown_verb(const std::string& word) const {
    std::vector<std::string> names;
    for (const CLI::App* sub : app_.get_subcommands({})) names.push_back(sub->get_name());
    return "unknown verb '" + word + "'" + suggestion(word, names);
  }

  CLI::App& add(const char* name, verb action, const char* summary, const char* example) {
    CLI::App* const sub = app_.add_subcommand(name, summary);
    sub->footer(std::string("Example: ") + example);
    verbs_[sub] = action;
    return *sub;
  }

  void add_scheme(CLI::App& to, const char* help) {
    const auto store = [this](const std::string& name) {
      for (const hbs::family scheme : hbs::detail::all_families) {
        if (name == to_string(scheme)) args_.scheme = scheme;
      }
    };
    to.add_option_function<std::string>("--scheme", store, help)
        ->transform(CLI::IsMember({"lms", "hss", "xmss", "xmssmt"}, CLI::ignore_case));
  }

  /// Plain decimal only. CLI11 would read "010" as octal, and "-1" as the largest number.
  template <class Value, class Number>
  static CLI::Option* add_number(CLI::App& to, const std::string& name, Value& value, Number least,
                                 const char* help,
                                 Number most = std::numeric_limits<Number>::max()) {
    const auto store = [name, &value, least, most](const std::string& text) {
      value = static_cast<Number>(parse_number(name, text, least, most));
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track inside std::function
    return to.add_option_function<std::string>(name, store, help)->type_name("N");
  }

  void add_guards(CLI::App& to) {
    const auto store = [this](const std::string& folder) {
      if (folder.empty()) throw failure("--witness needs the name of a folder");
      args_.guard.witness_folder = as_path(folder);
    };
    CLI::Option* const folder = to.add_option_function<std::string>(
                                      "--witness", store,
                                      "The folder of the witness, which notices a stale copy of\n"
                                      "the key (default: $XDG_STATE_HOME/hbs)")
                                    ->type_name("DIR");
    to.add_flag_callback(
          "--no-witness", [this] { args_.guard.use_witness = false; },
          "Do without it: nothing then notices a copy or a restore")
        ->excludes(folder);
    to.add_flag("--allow-network-fs", args_.guard.allow_network_fs,
                "Trust a network file system's locks and syncs");
  }

  void add_threads(CLI::App& to) {
    add_number(to, "--threads", args_.threads, 1U, "Threads to use (default: one for each core)",
               4096U);
  }

  void add_key_verbs() {
    CLI::App& make = add("keygen", keygen, "Make a key: KEY, KEY.pub and KEY.cache",
                         "hbs keygen release.key --params XMSS-SHA2_10_256");
    make.add_option("KEY", args_.key, "The private key to create")->required();
    make.add_option("--params", args_.params,
                    "A name from `hbs params`, or HSS levels joined by commas\n"
                    "(default: LMS_SHA256_M32_H15/LMOTS_SHA256_N32_W4)")
        ->type_name("NAME");
    add_scheme(make, "`lms` leaves out the HSS framing that an LMS key otherwise gets");
    add_threads(make);
    add_guards(make);

    CLI::App& take = add("import", import_key, "Take over another tool's private key, at its index",
                         "hbs import release.key old/release.prv --format cisco\n"
                         "         hbs import release.key seed.bin --format seed --params "
                         "XMSS-SHA2_10_256 --next-index 17");
    take.add_option("KEY", args_.key, "The private key to create")->required();
    take.add_option("FILE", args_.file, "The old key, or -. It must never sign again")->required();
    take.add_option("--format", args_.format,
                    "A seed is SEED || I, or SK_SEED || SK_PRF || PUB_SEED,\n"
                    "as raw bytes, plain hex or base64")
        ->transform(CLI::IsMember({"seed", "cisco", "xmss-reference"}, CLI::ignore_case))
        ->required();
    take.add_option("--params", args_.params, "The key's set, which a seed needs")
        ->type_name("NAME");
    add_scheme(take, "`lms` leaves out the HSS framing that an LMS seed otherwise gets");
    add_number(take, "--next-index", args_.next_index, std::uint64_t{0},
               "The first index that has never signed. A seed needs it; for\n"
               "the others it may raise the stored one");
    add_threads(take);
    add_guards(take);
  }

  void add_signing_verb() {
    CLI::App& use =
        add("sign", sign, "Sign files, each into FILE.sig", "hbs sign release.key firmware.bin");
    use.add_option("KEY", args_.key, "The private key")->required();
    use.add_option("FILE", args_.files, "Files to sign, or - for standard input")->required();
    use.add_option("-o,--output", args_.output, "Where one FILE's signature goes, or -")
        ->type_name("SIG");
    add_number(use, "--fast-verify", args_.tries, 1U,
               "Try this many randomizers, and sign with the one that verifies\n"
               "fastest (default: no search). Any standard verifier accepts it.\n"
               "Caveats: each try hashes the whole file. The worst case that a\n"
               "verifier must allow stays the same. It departs from the specified\n"
               "signer, has no known proof, and may cost log2(TRIES) bits of security")
        ->type_name("TRIES");
    add_guards(use);
  }

  void add_state_verbs() {
    CLI::App& state = add("status", status, "Show a key's parameters and the indexes it has left",
                          "hbs status release.key --json");
    state.add_option("KEY", args_.key, "The private key")->required();
    state.add_flag("--json", args_.json, "Write JSON");
    add_guards(state);

    CLI::App& part =
        add("split", split,
            "Move a key's last indexes into a new file, as a backup or for another server",
            "hbs split release.key backup.key --count 4096");
    part.add_option("KEY", args_.key, "The private key that gives them up")->required();
    part.add_option("NEWKEY", args_.file,
                    "The private key to create. Like every part, it holds the whole secret")
        ->required();
    add_number(part, "--count", args_.count, std::uint64_t{1}, "How many indexes to move")
        ->required();
    add_guards(part);

    CLI::App& skip = add("advance", advance, "Move a key forward, giving up indexes for good",
                         "hbs advance restored.key --to witness");
    skip.add_option("KEY", args_.key, "The private key")->required();
    skip.add_option("--to", args_.target, "The next index to sign with, or the witness's")
        ->type_name("N|witness")
        ->required();
    add_guards(skip);
  }

  void add_public_verbs() {
    CLI::App& test = add("verify", verify, "Verify a file's signature",
                         "hbs verify release.key.pub firmware.bin");
    test.add_option("PUBKEY", args_.key,
                    "A public key or certificate, in PEM, DER, hex or raw form")
        ->required();
    test.add_option("FILE", args_.file, "The signed file, or - for standard input")->required();
    test.add_option("SIG", args_.signature,
                    "The signature: raw, hex or base64 (default: FILE.sig)");
    add_scheme(test, scheme_help);

    CLI::App& search =
        add("audit", audit, "Look through signatures for a one-time key that signed twice",
            "hbs audit release.key.pub releases");
    search.add_option("PUBKEY", args_.key, "The public key")->required();
    search
        .add_option("SIG", args_.files,
                    "Signatures, or folders to search for *.sig. Give them all to one run.\n"
                    "Each FILE.sig is verified if FILE is there")
        ->required();
    add_scheme(search, scheme_help);

    CLI::App& show = add("pubkey", pubkey, "Write a public key in another form",
                         "hbs pubkey release.key --format c -o release_key.h");
    show.add_option("KEY", args_.key, "A private key, a public key or a certificate")->required();
    show.add_option("--format", args_.format,
                    "The form to write (default: pem, or raw for bare LMS)")
        ->transform(CLI::IsMember({"pem", "der", "raw", "hex", "c"}, CLI::ignore_case));
    add_scheme(show, scheme_help);
    show.add_option("-o,--output", args_.output, "Where to write it (default: standard output)")
        ->type_name("OUT");
  }

  void add_describing_verbs() {
    CLI::App& look = add("inspect", inspect,
                         "Say what a key, witness, certificate or signature is; it shows no secret",
                         "hbs inspect firmware.bin.sig");
    look.add_option("FILE", args_.file, "The file, or - for standard input")->required();
    add_scheme(look, scheme_help);
    look.add_flag("--json", args_.json, "Write JSON");

    add("params", params,
        "List the parameter sets: sizes in bytes, capacity, SP 800-208 and CNSA 2.0",
        "hbs params --json")
        .add_flag("--json", args_.json, "Write JSON");
  }

  static constexpr const char* scheme_help =
      "The key's scheme, for a raw key that could be XMSS or XMSS^MT";

  CLI::App app_{"Stateful hash-based signatures: LMS, HSS, XMSS and XMSS^MT", "hbs"};
  arguments args_;
  std::map<const CLI::App*, verb> verbs_;
};

}  // namespace

exit_status parse_and_run(const std::vector<std::string>& words) {
  return command_line().run(words);
}

}  // namespace cli
