#include "passphrase.hpp"

#include <algorithm>
#include <utility>

#include "cipher.hpp"
#include "file_name.hpp"
#include "passphrase_line.hpp"
#include "system.hpp"

namespace cli {
namespace {

/// A regular file is read from its start, so that one descriptor can serve many runs.
void read_line(const descriptor& file, const std::string& name, passphrase_line& line) {
  const auto info = file.status();
  std::optional<std::uint64_t> at;
  if (info && info->is_regular) at = 0;
  const auto next = [&]() -> std::optional<std::uint8_t> {
    hbs::bytes<1> byte{};
    const auto size = file.read(byte, at);
    if (!size)
      throw failure(cannot("read the passphrase in", name).message, exit_status::key_refuses);
    if (at) ++*at;
    return *size == 0 ? std::nullopt : std::optional(byte[0]);
  };
  if (const char* const problem = line.read(next))
    throw failure("no passphrase from " + name + ": " + problem, exit_status::key_refuses);
}

void read_file(const std::string& name, passphrase_line& line) {
  const descriptor file = open_or_inherit(name);
  if (!file)
    throw failure(cannot("read the passphrase in", name).message, exit_status::key_refuses);
  read_line(file, name, line);
}

void ask(const std::string& prompt, const std::string& key, const std::string& option,
         passphrase_line& line) {
  const auto read = [&](const descriptor& terminal) { read_line(terminal, "the terminal", line); };
  if (ask_in_secret(printable(prompt), read)) return;
  throw failure(
      key + ": a passphrase is needed, and there is no terminal to ask on; give " + option,
      exit_status::key_refuses);
}

std::string doubt_about(std::string_view passphrase) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  if (is_blank(passphrase.front()) || is_blank(passphrase.back()))
    return "it starts or ends with white space, which counts as a part of it";
  if (!is_valid_text(passphrase))
    return "it is not UTF-8, so the same letters may be other bytes elsewhere";
  return {};
}

auto status_by(const std::string& name) {
  return name == "-" ? standard_stream(standard::input).status() : status_of(name);
}

std::optional<hbs::os::file_identity> identity_of(const std::string& name) {
  const auto info = status_by(name);
  return info ? std::optional(info->identity) : std::nullopt;
}

}  // namespace

std::shared_ptr<hbs::key_cipher> new_cipher(const std::string& key,
                                            const std::optional<std::string>& file,
                                            const std::string& option) {
  if (!has_libsodium())
    throw failure("cannot encrypt " + key + ": this build of hbs has no libsodium");
  passphrase_line line;
  if (file) {
    read_file(*file, line);
  } else {
    passphrase_line again;
    ask("New passphrase for " + key + ": ", key, option, line);
    ask("The same again: ", key, option, again);
    if (line.text() != again.text())
      throw failure("the two passphrases differ", exit_status::key_refuses);
  }
  if (const std::string doubt = doubt_about(line.text()); !doubt.empty())
    warn("the new passphrase is taken as it is, but " + doubt);
  return cipher_for(line.text());
}

hbs::key_options options_for_new_key(const keygen_arguments& args) {
  hbs::key_options options = args.guard;
  if (args.encrypt || args.passphrase_file)
    options.cipher = new_cipher(args.key, args.passphrase_file);
  return options;
}

hbs::opened_key unlock(hbs::key_file key, const secret_arguments& args) {
  if (!key.header().is_encrypted) {
    if (args.passphrase_file) warn(args.key + " is not encrypted; `hbs passphrase` encrypts it");
    return value_of(hbs::key_file::unlock(std::move(key), nullptr));
  }
  if (!has_libsodium()) {
    throw failure(args.key + ": the key is encrypted, and this build of hbs has no libsodium",
                  exit_status::key_refuses);
  }
  passphrase_line line;
  if (args.passphrase_file) {
    read_file(*args.passphrase_file, line);
  } else {
    ask("Passphrase for " + args.key + ": ", args.key, "--passphrase-file", line);
  }
  auto opened = hbs::key_file::unlock(std::move(key), cipher_for(line.text()));
  std::string doubt = doubt_about(line.text());
  if (doubt.empty() && std::ranges::any_of(line.text(), [](unsigned char c) { return c > 127; }))
    doubt = "it has characters outside ASCII, which can look the same and be other bytes";
  if (opened.error().code == hbs::status::wrong_passphrase && !doubt.empty())
    throw failure(opened.error().message + "; " + doubt, exit_status::key_refuses);
  return value_of(std::move(opened));
}

void check_apart(const std::optional<std::string>& passphrase_file, const std::string& other) {
  if (!passphrase_file) return;
  const auto identity = identity_of(*passphrase_file);
  if (identity && identity == identity_of(other))
    throw failure(other + " is also the passphrase file, and cannot be both");
}

void check_two_lines(const std::optional<std::string>& old_file,
                     const std::optional<std::string>& new_file) {
  const auto is_standard_input = [](const std::string& name) {
    return name == "-" || name == "/dev/stdin";
  };
  if (!old_file || !new_file) return;
  const bool is_one_descriptor = (is_standard_input(*old_file) && is_standard_input(*new_file)) ||
                                 (old_file == new_file && names_a_descriptor(*old_file));
  if (const auto info = status_by(*old_file); is_one_descriptor && info && info->is_regular)
    throw failure(
        "both passphrases would be the first line of one file; pipe the two lines in, or name two "
        "files");
}

}  // namespace cli
