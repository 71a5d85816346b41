#include <string>

#include "commands.hpp"
#include "load.hpp"
#include "rejection.hpp"

namespace cli {
namespace {

std::string order_hint(const verify_arguments& args, const std::string& signature) {
  const bool swapped = (!looks_like_public_key(args.key) && !is_key_file(args.key) &&
                        (looks_like_public_key(args.file) || looks_like_public_key(signature))) ||
                       (looks_like_signature(args.file) && !looks_like_signature(signature));
  if (!swapped && args.signature && name_is_taken(signature + ".sig") &&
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

exit_status verify_with(const verify_arguments& args, const std::string& signature_path) {
  const hbs::public_key key = load_public_key(args.key, args.scheme);
  if (!args.signature && !name_is_taken(signature_path) &&
      holds_signature_and_message(args.file, key)) {
    throw failure(args.file +
                  ": it is a signature with its message appended; split it into SIG and FILE, at "
                  "the size that `hbs inspect PUBKEY` gives");
  }
  input_file message(args.file);
  const loaded_signature signature{small_file(signature_path)};
  const hbs::verdict answer = verify_file(key, message, signature.raw);
  if (answer != hbs::verdict::valid) {
    print(args.file + ": INVALID");
    throw failure(signature_path + ": " + explain(answer, key, signature),
                  exit_status::invalid_signature);
  }
  print(args.file + ": valid");
  return exit_status::done;
}

}  // namespace

exit_status verify(const verify_arguments& args) {
  if (args.file == "-" && !args.signature) throw failure("verifying standard input needs SIG");
  const std::string signature_path = args.signature.value_or(args.file + ".sig");
  if (int{args.key == "-"} + int{args.file == "-"} + int{signature_path == "-"} > 1) {
    throw failure("only one of PUBKEY, FILE and SIG can be standard input");
  }
  try {
    return verify_with(args, signature_path);
  } catch (const failure& error) {
    throw failure(error.what() + order_hint(args, signature_path), error.code());
  }
}

}  // namespace cli
