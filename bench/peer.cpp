#include "peer.hpp"

#include <string_view>

#include "support.hpp"

namespace bench {
namespace {

std::string hex(const buffer& bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned byte : bytes) text += {digits[byte >> 4U], digits[byte & 15U]};
  return text;
}

}  // namespace

peer::peer(const std::string& program, const std::string& alias, const workload& work)
    : process_({program, alias}) {
  require(process_.ask("key " + hex(work.public_key())) == "ok", program + " refused our key");
  for (const sample& genuine : work.samples()) {
    require(verdict_on(genuine) == "valid", program + " rejected a signature of ours");
  }
  for (buffer sample::* const part : {&sample::message, &sample::signature}) {
    sample changed = work.samples().back();
    (changed.*part).back() ^= 1U;
    require(verdict_on(changed) == "invalid", program + " accepted a changed signature or message");
  }
}

double peer::pass(operation what) { return std::stod(process_.ask(to_string(what))); }

std::string peer::verdict_on(const sample& offered) {
  return process_.ask("offer " + hex(offered.message) + " " + hex(offered.signature));
}

}  // namespace bench
