#include "verdict.hpp"

#include "container_check.hpp"
#include "json.hpp"
#include "load.hpp"
#include "rejection.hpp"

namespace cli {

std::optional<std::string> why_invalid(const hbs::public_key& key, const std::string& file,
                                       const std::string& signature, const verify_arguments& args) {
  input_file message(file);
  const whole_file signature_file(signature, whole_file::or_container);
  const loaded_signature loaded(signature_file);
  if (!loaded.containers.empty()) {
    if (args.prehash)
      return signature + ": it is a container, and --prehash is only for a raw signature";
    const auto external = load_external(args.external);
    const container_check check(key, loaded.only_container(), &message, external);
    return check.why_not() ? std::optional(signature + ": " + *check.why_not()) : std::nullopt;
  }
  if (args.external)
    return signature + ": it is not COSE, and only that has the external data of --aad";
  const hbs::verdict answer = args.prehash
                                  ? hbs::verify(key, digest_of(message, *args.prehash), loaded.raw)
                                  : verify_file(key, message, loaded.raw);
  if (answer == hbs::verdict::valid) return std::nullopt;
  return signature + ": " + explain(answer, key, loaded);
}

void print_verdict(const std::string& file, const std::optional<std::string>& why_not) {
  json line;
  line["name"] = valid_text(file);
  line["valid"] = !why_not;
  if (why_not) line["reason"] = valid_text(*why_not);
  print_verbatim(line_of(line));
}

}  // namespace cli
