#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "commands.hpp"
#include "engine.hpp"
#include "load.hpp"

namespace cli {
namespace {

std::string output_for(const arguments& args, const std::string& file) {
  return args.output.value_or(file + ".sig");
}

/// Files by identity, whatever name or link leads to them.
class file_set {
 public:
  void add(const std::string& path) {
    if (const auto info = status_of(path)) files_.insert(info->identity);
  }

  [[nodiscard]] bool has(const std::string& path) const {
    const auto info = status_of(path);
    return info && files_.contains(info->identity);
  }

 private:
  std::set<hbs::detail::file_identity> files_;
};

void check_usage(const arguments& args) {
  if (args.output && args.files.size() != 1) throw failure("-o takes one FILE");
  for (const std::string& file : args.files) {
    if (file == "-" && !args.output) throw failure("signing standard input needs -o SIG");
  }
}

/// A file that is named twice would spend two indexes on one signature.
arguments without_repeats(arguments args) {
  std::set<std::filesystem::path> seen;
  std::erase_if(args.files, [&](const std::string& file) {
    const std::filesystem::path here = hbs::detail::absolute_path(as_path(file));
    const auto folder = hbs::detail::real_path(here.parent_path());
    return !folder.empty() && !seen.insert(folder / here.filename()).second;
  });
  return args;
}

/// Tries every input and output before any index is spent.
void rehearse(const arguments& args, std::size_t signature_size) {
  file_set precious;
  precious.add(args.key);
  precious.add(hbs::detail::cache_path_of(as_path(args.key)).string());
  for (const std::string& file : args.files) {
    if (precious.has(file)) throw failure("cannot sign " + file + ": signing changes it");
  }
  precious.add(args.key + ".pub");
  precious.add(hbs::detail::beside_key(as_path(args.key), ".pub").string());
  for (const std::string& file : args.files) {
    precious.add(file == "-" ? path_of(standard_stream(standard::input)) : file);
    if (!is_stream(file)) static_cast<void>(input_file(file));
  }
  for (const std::string& file : args.files) {
    const std::string output = output_for(args, file);
    if (is_stream(output)) continue;
    if (output.ends_with(".pub") && is_key_file(output.substr(0, output.size() - 4))) {
      throw failure("will not overwrite " + output + ": it is the name of a public key");
    }
    if (precious.has(output)) {
      throw failure("will not overwrite " + output +
                    ": it is a file to sign, or belongs to the key");
    }
    static_cast<void>(output_file(output, signature_size));
  }
}

void check_enough_left(const arguments& args, std::uint64_t left) {
  if (left == 0) throw failure(error_in(args.key, hbs::status::exhausted));
  if (left < args.files.size()) {
    throw failure(args.key + ": the key would be exhausted: " + std::to_string(left) +
                      " signatures left, and " + std::to_string(args.files.size()) +
                      " files to sign",
                  exit_status::key_refuses);
  }
}

void sign_each(const arguments& args) {
  hbs::opened_key key = open_private_key(args);
  const std::size_t size = signature_size(key.key.params());
  check(key.refusal);
  rehearse(args, size);
  check_enough_left(args, key.store.range().size());
  auto signer = value_of(hbs::file_signer<>::open(std::move(key)));

  progress_meter progress("Rebuilding the cache");
  const hbs::worker_threads threads;
  // A batch shares one commit, and one sync of its signatures.
  const bool batch = args.files.size() > 1;
  std::vector<std::string> written;
  for (const std::string& file : args.files) {
    const std::string path = output_for(args, file);
    input_file message(file);
    output_file output(path, size);
    if (output.is_terminal()) throw failure("will not write a binary signature to a terminal");
    const hbs::sign_options options{.reserve = args.files.size() - written.size(),
                                    .build = {progress, threads}};
    const auto made = value_of(sign_file(signer, message, {.tries = args.tries}, options));
    output.write(made.bytes,
                 batch ? hbs::detail::new_file::lazily : hbs::detail::new_file::durably);
    written.push_back(path);
    if (!is_stream(path)) {
      print(path + ": index " + std::to_string(made.index) + ", " +
            std::to_string(signer.remaining()) + " left");
    }
  }
  if (batch) sync_together(written);
}

}  // namespace

exit_status sign(const arguments& args) {
  check_usage(args);
  sign_each(without_repeats(args));
  return exit_status::done;
}

}  // namespace cli
