#include <string>

#include "commands.hpp"
#include "load.hpp"
#include "verdict.hpp"

namespace cli {
namespace {

std::string order_hint(const verify_arguments& args, const std::string& signature) {
  const std::string& file = args.paths.front();
  const bool swapped = (!looks_like_public_key(args.key) && !is_key_file(args.key) &&
                        (looks_like_public_key(file) || looks_like_public_key(signature))) ||
                       (looks_like_signature(file) && !looks_like_signature(signature));
  if (!swapped && args.paths.size() == 2 && name_is_taken(signature + ".sig") &&
      !looks_like_signature(signature))
    return "; verify takes one FILE at a time, and " + signature +
           " stands in the place of its SIG";
  return swapped
             ? "; the arguments look swapped, or one is left out: the order is PUBKEY FILE [SIG]"
             : "";
}

bool holds_signature_and_message(const std::string& path, const hbs::public_key& key) {
  return file_passes(path, [&](hbs::byte_view file) {
    return hbs::diagnose(key, file).cause == hbs::near_miss::message_appended;
  });
}

/// Returns nothing if the signature is valid.
std::optional<std::string> check_one(const verify_arguments& args, const hbs::public_key& key,
                                     const std::string& signature) {
  const std::string& file = args.paths.front();
  try {
    if (args.paths.size() == 1 && !name_is_taken(signature) &&
        holds_signature_and_message(file, key)) {
      throw failure(file +
                    ": it is a signature with its message appended; split it into SIG and FILE, at "
                    "the size that `hbs inspect PUBKEY` gives");
    }
    if (args.paths.size() == 1 && !name_is_taken(signature) && looks_like_container(file))
      throw failure("there is no signature " + signature + "; to check the one inside " + file +
                    ", give --attached");
    return why_invalid(key, file, signature, args);
  } catch (const failure& error) {
    if (args.json) print_verdict(file, error.what());
    throw;
  }
}

}  // namespace

exit_status verify(const verify_arguments& args) {
  if (args.all) return verify_all(args);
  if (args.attached) return verify_attached(args);
  if (args.paths.size() > 2)
    throw failure("'" + args.paths[2] +
                  "' was not expected: verify takes one FILE and its SIG, unless it has --all");
  const std::string& file = args.paths.front();
  const bool names_signature = args.paths.size() == 2;
  if (file == "-" && !names_signature) throw failure("verifying standard input needs SIG");
  const std::string signature = names_signature ? args.paths.back() : file + ".sig";
  if (int{args.key == "-"} + int{file == "-"} + int{signature == "-"} + int{args.external == "-"} >
      1)
    throw failure("only one of PUBKEY, FILE, SIG and --aad can be standard input");
  try {
    const auto why_not = check_one(args, load_public_key(args.key, args.scheme), signature);
    if (args.json) {
      print_verdict(file, why_not);
    } else {
      print(file + (why_not ? ": INVALID" : ": valid"));
    }
    if (why_not) throw failure(*why_not, exit_status::invalid_signature);
    return exit_status::done;
  } catch (const failure& error) {
    throw failure(error.what() + order_hint(args, signature), error.code());
  }
}

}  // namespace cli
