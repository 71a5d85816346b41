#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "hbs/host/containers.hpp"
#include "load.hpp"

namespace cli {
namespace {

/// A public key and its set. From a public HSS key, only the top level's shape is known.
struct described_key {
  hbs::public_key key;
  hbs::parameters set;
};

described_key load(const pubkey_arguments& args) {
  if (!is_key_file(args.key)) {
    const whole_file file(args.key);
    if (content(file.contents()).is_own_key()) throw failure(key_must_be_a_file);
    const auto pair = hbs::foreign_key::from_xmss_reference(file.contents());
    std::optional<hbs::public_key> paired = pair ? pair->expected() : std::nullopt;
    if (paired && args.scheme && *args.scheme != paired->scheme())
      throw failure(error_in(args.key, hbs::status::wrong_scheme));
    const hbs::public_key key = paired ? *paired : public_key_in(file, args.scheme);
    return {key, *hbs::find_parameters(key)};
  }
  // Only the header is read, so that a key whose state is lost still gives up its public key.
  const hbs::key_header header =
      value_of(hbs::read_key_header(as_path(args.key), command_options()));
  described_key own{as_scheme(header.public_key, args.scheme, args.key), header.params};
  own.set.scheme = own.key.scheme();
  return own;
}

std::string type_comment(hbs::parameters set) {
  if (is_registered(set) || set.scheme != hbs::family::hss) return type_name_of(set).c_str();
  const std::string levels = std::to_string(set.levels);
  set.scheme = hbs::family::lms;
  set.levels = 1;
  return "hbs::hss<" + std::string(type_name_of(set).view()) + ", ...> of " + levels +
         " levels.\n * Only the private key or a signature names the lower ones";
}

void check_name(const pubkey_arguments& args) {
  if (!args.name) return;
  if (args.format.value_or("c") != "c") throw failure("--name is only for --format c");
  const std::string& name = *args.name;
  if (name.empty() || (name[0] >= '0' && name[0] <= '9') ||
      lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") !=
          std::string::npos) {
    throw failure(
        "--name takes a C identifier, of letters, digits and _ with no digit first, not '" + name +
        "'");
  }
  constexpr std::string_view keywords =
      " auto bool break case char const continue default do double else enum extern false float for"
      " goto if inline int long register restrict return short signed sizeof static struct switch"
      " true typedef union unsigned void volatile while ";
  if (keywords.find(' ' + name + ' ') != std::string_view::npos)
    throw failure("--name takes a C identifier, and '" + name + "' is a keyword");
}

std::vector<std::uint8_t> as_c_array(const described_key& described, const std::string& name) {
  const hbs::byte_view raw = described.key.raw();
  std::string text = "/* Verify with " + type_comment(described.set) + ". */\n" +
                     "static const unsigned char " + name + "[" + std::to_string(raw.size()) +
                     "] = {";
  for (std::size_t i = 0; i < raw.size(); ++i) {
    text += i % 12 == 0 ? "\n    0x" : " 0x";
    text += hbs::detail::in_hex(raw.subspan(i, 1)) + ',';
  }
  text += "\n};\n";
  return {text.begin(), text.end()};
}

std::vector<std::uint8_t> encode(const described_key& described, const std::string& format) {
  const bool is_bare = described.key.scheme() == hbs::family::lms;
  const std::string remedy =
      "; give --scheme hss to write it as HSS with one level, or use --format raw, hex or c";
  if (format == "cose") {
    if (const auto encoded = hbs::write_cose_key(described.key)) return *encoded;
    throw failure(is_bare
                      ? "bare LMS has no COSE form" + remedy
                      : "XMSS and XMSS^MT have no COSE form: RFC 8778 defines one only for HSS");
  }
  const std::map<std::string, hbs::key_format> formats{{"pem", hbs::key_format::pem},
                                                       {"der", hbs::key_format::der},
                                                       {"raw", hbs::key_format::raw},
                                                       {"hex", hbs::key_format::hex}};
  const auto encoded = write_public_key(described.key, formats.at(format));
  if (!encoded) throw failure(to_string(encoded) + remedy);
  return {encoded->view().begin(), encoded->view().end()};
}

}  // namespace

exit_status pubkey(const pubkey_arguments& args) {
  check_name(args);
  const described_key described = load(args);
  const char* const usual = described.set.scheme == hbs::family::lms ? "raw" : "pem";
  const std::string format = args.format.value_or(args.name ? "c" : usual);
  const std::string path = args.output.value_or("-");
  const std::vector<std::uint8_t> contents =
      format == "c" ? as_c_array(described, args.name.value_or("hbs_public_key"))
                    : encode(described, format);
  output_file output(path, contents.size());
  if ((format == "raw" || format == "der" || format == "cose") && output.is_terminal()) {
    throw failure("will not write a binary key to a terminal; use -o OUT or --format hex");
  }
  output.write(contents);
  return exit_status::done;
}

}  // namespace cli
