// hbs_fpga_measure BUILD: prints the cycles of one build of builds.txt as JSON, for h = 10 and
// messages of 32 bytes. It fails unless every key, signature and verdict is the library's.

#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

#include "library_key.hpp"
#include "lms_xmss_verifier_1.h"
#include "lms_xmss_verifier_4.h"
#include "signer_bench.hpp"
#include "verifier_bench.hpp"
#include "xmss_signer_1.h"
#include "xmss_signer_4.h"
#include "xmss_signer_w4_1.h"
#include "xmss_verifier_1.h"
#include "xmss_verifier_4.h"
#include "xmss_verifier_w4_1.h"

namespace fpga {
namespace {

using nlohmann::json;
using w16 = hbs::xmss_sha2_10_256;
using w4 = hbs::basic_xmss<hbs::sha256, 32, 10, 1, hbs::bitmask_tweak, hbs::l_tree, 2>;

constexpr unsigned signatures = 270;

blob message_at(std::uint32_t index) {
  blob message(32);
  hbs::detail::store_be(message.data(), index);
  return message;
}

void require(bool agrees) {
  if (!agrees) throw std::runtime_error("the core and the library disagree");
}

template <class Model, class Scheme>
json verifying() {
  library_key<Scheme> key;
  verifier_bench<Model> core;
  const scheme which = Scheme::params.scheme == hbs::family::xmss ? scheme::xmss : scheme::lms;
  std::uint64_t cycles = 0;
  for (unsigned i = 0; i < signatures; ++i) {
    const verification found =
        core.verify(which, key.public_key(), message_at(i), key.sign(message_at(i)));
    require(found.verdict == verification::valid);
    cycles += found.cycles;
  }
  return {{"verify", cycles / signatures}};
}

template <class Model, class Scheme>
json signing() {
  library_key<Scheme> key;
  signer_bench<Model> core;
  const reply made = core.load(blob(96));
  require(made.bytes == key.public_key());
  std::uint64_t first = 0;
  std::uint64_t later = 0;
  for (unsigned i = 0; i < signatures; ++i) {
    const reply signature = core.sign(message_at(i));
    require(signature.bytes == key.sign(message_at(i)));
    if (i < 16) first += signature.cycles;
    if (i >= 254) later += signature.cycles;
  }
  return {{"keygen", made.cycles}, {"sign_0_to_15", first / 16}, {"sign_254_to_269", later / 16}};
}

const std::map<std::string, json (*)()> builds{
    {"xmss_verifier_1", verifying<xmss_verifier_1, w16>},
    {"xmss_verifier_4", verifying<xmss_verifier_4, w16>},
    {"xmss_verifier_w4_1", verifying<xmss_verifier_w4_1, w4>},
    {"lms_xmss_verifier_1", verifying<lms_xmss_verifier_1, hbs::lms_sha256_m32_h10_w4>},
    {"lms_xmss_verifier_4", verifying<lms_xmss_verifier_4, hbs::lms_sha256_m32_h10_w4>},
    {"xmss_signer_1", signing<xmss_signer_1, w16>},
    {"xmss_signer_4", signing<xmss_signer_4, w16>},
    {"xmss_signer_w4_1", signing<xmss_signer_w4_1, w4>}};

}  // namespace
}  // namespace fpga

int main(int argc, char** argv) try {
  if (argc != 2 || !fpga::builds.contains(argv[1])) throw std::runtime_error("name one build");
  std::cout << fpga::builds.at(argv[1])() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << "hbs_fpga_measure: " << error.what() << '\n';
  return 1;
}
