// The manual page, in roff, from the same definitions as --help.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>
#include <string>

#include "hbs/verify.hpp"

namespace cli::manual {

/// One line of text.
inline std::string escaped(const std::string& text) {
  std::string out = "\\&";
  for (const char c : text) {
    if (c == '-' || c == '\\') out += '\\';
    out += c == '\n' ? ' ' : c;
  }
  return out + '\n';
}

/// Such as "--count N", "--format pem|der", or "FILE...".
inline std::string label_of(const CLI::Option& option) {
  if (option.get_positional())
    return option.get_name() + (option.get_items_expected_max() > 1 ? "..." : "");
  std::string value = option.get_type_name();
  if (const std::size_t open = value.find('{'); open != std::string::npos) {
    value = value.substr(open + 1, value.find('}') - open - 1);
    std::ranges::replace(value, ',', '|');
  }
  std::string names = option.get_name(false, true);
  if (const std::size_t comma = names.find(','); comma != std::string::npos)
    names.insert(comma + 1, " ");
  return names + (option.get_items_expected_max() == 0 ? "" : " " + value);
}

inline std::string entry(const std::string& label, const std::string& text) {
  return ".TP\n.B " + escaped(label) + escaped(text);
}

inline std::string section_on(const CLI::App& verb) {
  std::string usage = "hbs " + verb.get_name();
  std::string options;
  for (const CLI::Option* option : verb.get_options()) {
    if (option == verb.get_help_ptr()) continue;
    const std::string label = label_of(*option);
    if (option->get_required()) usage += " " + label;
    if (!option->get_required() && option->get_positional()) usage += " [" + label + "]";
    options += entry(label, option->get_description());
  }
  std::string examples;
  std::istringstream lines(verb.get_footer());
  for (std::string line; std::getline(lines, line);) examples += escaped(line);
  return ".SS " + escaped(usage) + escaped(verb.get_description() + ".") + options + ".PP\n.nf\n" +
         examples + ".fi\n";
}

inline std::string page_of(const CLI::App& app) {
  std::string page = ".TH HBS 1 \"\" \"hbs " HBS_VERSION_STRING
                     "\"\n.ad l\n.nh\n.SH NAME\nhbs \\- " +
                     escaped(app.get_description()) + R"(.SH SYNOPSIS
.B hbs
.I VERB
.RI [ arguments ]
.SH DESCRIPTION
.B hbs
makes keys, signs files and verifies them, by RFC 8554 and RFC 8391.
A file named \- is standard input or output.
.PP
.B A private key changes with every signature.
If two copies of it sign, anyone can forge.
Never copy or restore one:
.B hbs split
makes backups, each of which holds the whole secret.
.SH VERBS
)";
  for (const CLI::App* verb : app.get_subcommands({})) page += section_on(*verb);
  return page + ".SH EXIT STATUS\n" + entry("0", "Done, or valid.") +
         entry("1", "The signature is invalid, or an audit has a finding.") +
         entry("2", "Wrong usage, or a file that cannot be read or written.") +
         entry("3",
               "The key refuses: it is exhausted, stale or damaged, its passphrase is wrong, or "
               "its witness or log cannot be written.") +
         ".SH ENVIRONMENT\n" +
         entry("XDG_STATE_HOME",
               "Witnesses are in its folder hbs. The default is ~/.local/state.") +
         entry("HBS_BACKEND",
               "Forces a family of hash kernels. hbs --version shows the one in use.") +
         ".SH FILES\n" +
         entry("KEY", "The private key and its unused indexes. It is encrypted only on request.") +
         entry("KEY.log", "What each index signed, as JSON Lines.") +
         entry("KEY.pub", "The public key.") +
         entry("KEY.cache", "Tree nodes. It holds no secret, and is rebuilt if it is lost.") +
         entry("KEY.partial", "A key that is being made. It is secret, and must not be copied.");
}

}  // namespace cli::manual
