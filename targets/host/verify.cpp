#include <string>

#include "commands.hpp"
#include "engine.hpp"
#include "load.hpp"

namespace cli {
namespace {

/// Of a public key, which names only its top level.
std::string key_set_name(hbs::parameters set) {
  if (is_registered(set)) return std::string(to_string(set.scheme)) + ", " + name_of(set).c_str();
  const std::string levels = std::to_string(set.levels);
  set.levels = 1;
  return "hss with " + levels + " levels under " + name_of(set).c_str();
}

std::string advice(const hbs::diagnosis& found, const hbs::parameters& set, std::size_t size) {
  switch (found.cause) {
    case hbs::near_miss::lacks_hss_framing: return "; put four zero bytes before the signature";
    case hbs::near_miss::has_hss_framing: return "; remove the signature's first four bytes";
    case hbs::near_miss::other_xmss_family:
    case hbs::near_miss::other_set:
      return ": it has the form of " + key_set_name(found.params) + ", and the key is " +
             key_set_name(set);
    case hbs::near_miss::message_appended:
    case hbs::near_miss::bytes_appended:
      return ": of its " + std::to_string(size) + " bytes, the signature is the first " +
             std::to_string(signature_size(found.params));
    default: return {};
  }
}

std::string explain(hbs::verdict answer, const hbs::public_key& key, hbs::byte_view signature) {
  const hbs::parameters set = *hbs::detail::parameters_of(key.scheme(), key.raw());
  const hbs::diagnosis found = diagnose_signature(key, signature);
  const std::string reason = to_string(answer);
  if (found.cause != hbs::near_miss::none) {
    // Any other verdict is only the first thing that the verifier tripped over.
    return (answer == hbs::verdict::wrong_signature_length ? reason + "; " : "") +
           to_string(found.cause) + advice(found, set, signature.size());
  }
  if (answer == hbs::verdict::wrong_signature_length) {
    return reason + ": " + std::to_string(signature.size()) + " bytes" +
           (is_registered(set) ? ", where " + std::string(name_of(set).view()) + " has " +
                                     std::to_string(signature_size(set))
                               : "");
  }
  const bool disputed = hbs::detail::is_xmss(set.scheme) && set.trees[0].n == 24;
  return reason +
         (disputed
              ? " (if it is from Bouncy Castle 1.87: that departs from SP 800-208 for this set)"
              : "");
}

std::string order_hint(const arguments& args, const std::string& signature) {
  const bool swapped = (!looks_like_public_key(args.key) && !is_key_file(args.key) &&
                        (looks_like_public_key(args.file) || looks_like_public_key(signature))) ||
                       (looks_like_signature(args.file) && !looks_like_signature(signature));
  return swapped
             ? "; the arguments look swapped, or one is left out: the order is PUBKEY FILE [SIG]"
             : "";
}

exit_status verify_with(const arguments& args, const std::string& signature_path) {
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
    throw failure(signature_path + ": " + explain(answer, key, signature.raw),
                  exit_status::invalid_signature);
  }
  print(args.file + ": valid");
  return exit_status::done;
}

}  // namespace

exit_status verify(const arguments& args) {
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
