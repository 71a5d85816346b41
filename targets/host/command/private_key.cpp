#include "private_key.hpp"

#include <utility>

#include "content.hpp"
#include "input.hpp"
#include "output.hpp"

namespace cli {
namespace {

/// Names a file that was given where a private key of ours belongs.
std::string instead_of_own_key(const content& file) {
  if (!file.belongs_to_a_key()) return file.is_public_key() ? ", but a public key" : "";
  std::string text = ", but " + to_string(file.kind());
  if (const auto foreign = hbs::read_foreign_key(file.bytes()))
    text += std::string("; `hbs import --format ") + to_string(foreign->format) + "` takes it over";
  return text;
}

}  // namespace

hbs::key_file open_key_state(const key_arguments& args, hbs::key_file::access mode,
                             const std::vector<std::string>& others) {
  if (args.key == "-") throw failure(key_must_be_a_file);
  auto opened = hbs::key_file::open_state(as_path(args.key), args.guard, mode);
  if (opened.error().code != hbs::status::not_a_key) return value_of(std::move(opened));
  std::string hint;
  file_passes(args.key, [&](hbs::byte_view file) {
    hint = instead_of_own_key(content(file));
    return true;
  });
  for (const std::string& file : others) {
    if (is_key_file(file)) hint = "; the arguments look swapped: KEY comes first";
  }
  throw failure(opened.error().message + hint);
}

}  // namespace cli
