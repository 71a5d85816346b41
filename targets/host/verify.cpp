#include <string>

#include "commands.hpp"
#include "engine.hpp"

namespace cli {
namespace {

std::string explain(hbs::verdict answer, const hbs::public_key& key, std::size_t size) {
  std::string reason = to_string(answer);
  if (answer != hbs::verdict::wrong_signature_length) return reason;
  reason += ": " + std::to_string(size) + " bytes";
  // The lower levels of an HSS key are known only from its signatures.
  const auto set = hbs::detail::parameters_of(key.scheme(), key.raw());
  if (set && is_registered(*set)) {
    reason += ", where " + std::string(name_of(*set).view()) + " has " +
              std::to_string(signature_size(*set));
  }
  return reason;
}

}  // namespace

exit_status verify(const arguments& args) {
  if (args.file == "-" && !args.signature) throw failure("verifying standard input needs SIG");
  const std::string signature_path = args.signature.value_or(args.file + ".sig");
  if (int{args.key == "-"} + int{args.file == "-"} + int{signature_path == "-"} > 1) {
    throw failure("only one of PUBKEY, FILE and SIG can be standard input");
  }
  const hbs::public_key key = load_public_key(args.key, args.scheme);
  input_file message(args.file);
  const auto signature = read_small_file(signature_path);
  const hbs::verdict answer = verify_file(key, message, signature);
  if (answer == hbs::verdict::valid) {
    print(args.file + ": valid");
    return exit_status::done;
  }
  print(args.file + ": INVALID");
  complain(signature_path + ": " + explain(answer, key, signature.size()));
  return exit_status::invalid_signature;
}

}  // namespace cli
