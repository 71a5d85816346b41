#include "verdict.hpp"

#include "json.hpp"
#include "load.hpp"
#include "rejection.hpp"

namespace cli {

std::optional<std::string> why_invalid(const hbs::public_key& key, const std::string& file,
                                       const std::string& signature,
                                       std::optional<digest_kind> prehash) {
  input_file message(file);
  const loaded_signature loaded{small_file(signature)};
  const hbs::verdict answer = prehash ? hbs::verify(key, digest_of(message, *prehash), loaded.raw)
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
