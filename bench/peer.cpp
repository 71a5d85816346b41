#include "peer.hpp"

#include "hbs/host/wording.hpp"
#include "support.hpp"

namespace bench {

using hbs::detail::in_hex;

peer::peer(const std::string& program, const std::string& alias, const workload& work)
    : process_({program, alias}) {
  require(process_.ask("key " + in_hex(work.public_key())) == "ok", program + " refused our key");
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
  return process_.ask("offer " + in_hex(offered.message) + " " + in_hex(offered.signature));
}

}  // namespace bench
