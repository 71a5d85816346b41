// `hbs verify --attached`: a container that holds what it signs.

#include <optional>
#include <string>

#include "commands.hpp"
#include "container_check.hpp"
#include "load.hpp"
#include "verdict.hpp"

namespace cli {
namespace {

void check_attached_usage(const verify_arguments& args) {
  if (args.paths.size() != 1)
    throw failure("--attached takes one FILE, which holds both the content and its signature");
  const std::string& file = args.paths.front();
  if (int{args.key == "-"} + int{file == "-"} + int{args.external == "-"} > 1)
    throw failure("only one of PUBKEY, FILE and --aad can be standard input");
  if (!args.output) return;
  if (args.json && leads_to_standard_output(*args.output))
    throw failure("--json needs standard output, so the content must go elsewhere");
  for (const std::string& input : {args.key, file, args.external.value_or(file)}) {
    if (are_one_file(input, *args.output))
      throw failure("will not overwrite " + *args.output + ": it is an input of this command");
  }
}

void write_content(const verify_arguments& args, hbs::byte_view container, hbs::byte_view content) {
  const hbs::container_outline outline = *hbs::outline_of(container);
  if (!outline.content_size) {
    throw failure(args.paths.front() + ": it is " + kind_in_words(outline) +
                  ", and has no content for -o to write");
  }
  const std::string path = args.output.value_or("-");
  output_file output(path, content.size());
  spare_public_keys(path);
  output.write(content);
}

/// Returns nothing if it is valid. Only then is any of the content written.
std::optional<std::string> check_attached(const verify_arguments& args,
                                          const hbs::public_key& key) {
  const std::string& path = args.paths.front();
  const whole_file file(path, whole_file::or_container);
  const loaded_signature loaded(file);
  if (loaded.containers.empty()) {
    return path + (content(file.contents()).is_signature()
                       ? ": it is a raw signature, which holds no content; give that too, as `hbs "
                         "verify PUBKEY FILE SIG`"
                       : ": it is not CMS, COSE, a certificate, a request or a CRL");
  }
  const hbs::byte_view container = loaded.only_container();
  const auto external = load_external(args.external);
  const container_check check(key, container, nullptr, external);
  if (check.why_not()) return path + ": " + *check.why_not();
  if (args.output) write_content(args, container, check.content());
  return std::nullopt;
}

}  // namespace

exit_status verify_attached(const verify_arguments& args) {
  check_attached_usage(args);
  const std::string& file = args.paths.front();
  const hbs::public_key key = load_public_key(args.key, args.scheme);
  std::optional<std::string> why_not;
  try {
    why_not = check_attached(args, key);
  } catch (const failure& error) {
    if (args.json) print_verdict(file, error.what());
    throw;
  }
  const bool is_output_taken = args.output && leads_to_standard_output(*args.output);
  if (args.json) {
    print_verdict(file, why_not);
  } else if (!is_output_taken) {
    print(file + (why_not ? ": INVALID" : ": valid"));
  }
  if (why_not) throw failure(*why_not, exit_status::invalid_signature);
  // A note there would become part of the content.
  if (!is_output_taken || !shares_file_with_errors(standard_stream(standard::output)))
    complain(
        "note: this checks one signature against one key. It does not check dates, names or "
        "revocation");
  return exit_status::done;
}

}  // namespace cli
