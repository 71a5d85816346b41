// The hardware signer, at its own ports.

#include "short_signer_1__Syms.h"
#include "short_signer_4__Syms.h"
#include "short_signer_w4__Syms.h"
#include "signer_bench.hpp"
#include "software.hpp"
#include "xmss_signer_1.h"
#include "xmss_signer_4.h"

namespace test::signer_test {
namespace {

using fpga::command;
using fpga::signer_bench;

/// Signs from `first` to the key's end, and expects the library's bytes. Returns all the cycles.
template <class Model, class Scheme>
std::uint64_t check_key(fpga::conditions given, std::uint32_t first = 0) {
  software_key<Scheme> key;
  signer_bench<Model> core(given);
  const fpga::reply made = core.load(key.seed, first);
  REQUIRE(made.bytes == key.public_key);
  std::uint64_t cycles = made.cycles;
  for (auto library = key.open(first); library.remaining() != 0;) {
    CAPTURE(library.remaining());
    const blob message = seeded().bytes((library.remaining() * 13) % 131);
    const fpga::reply signature = core.sign(message);
    REQUIRE(signature.bytes == sign_with(library, message).signature);
    cycles += signature.cycles;
  }
  for (const fpga::reply& spent : {core.sign({}), core.skip(), core.load(key.seed)})
    CHECK((spent.refused && spent.bytes.empty()));
  return cycles;
}

/// Stops two keys at the same cycle of a command, and compares all that the simulator holds.
template <class Model>
void check_wipe(command stopped, std::uint64_t cycle) {
  CAPTURE(cycle);
  signer_bench<Model> signer;
  auto& core = signer.core();
  const auto state = [&] {
    const auto* const all = core->rootp->vlSymsp;
    return to_blob({reinterpret_cast<const std::uint8_t*>(all), sizeof *all});
  };
  std::array<blob, 2> before;
  std::array<blob, 2> after;
  for (const unsigned key : {0U, 1U, 0U}) {
    const blob seed = seeded(key).bytes(96);
    if (stopped == command::sign) signer.load(seed);
    signer.begin(stopped);
    signer.finish(stopped == command::load ? seed : blob(), cycle);
    before.at(key) = state();
    core.pulse(core->wipe_i);
    signer.finish({});
    after.at(key) = state();
  }
  CHECK((before[0] != before[1]));
  CHECK((after[0] == after[1]));
}

using tiny = short_xmss<3, 2>;

}  // namespace

TEST_CASE("one core makes the library's key and signatures") {
  check_cycles(check_key<short_signer_1, short_xmss<4>>(rough()), 11'144'493);
}

TEST_CASE("four cores make the library's key and signatures") {
  check_cycles(check_key<short_signer_4, short_xmss<6>>(rough()), 19'128'185);
}

TEST_CASE("a signer resumes at any index") {
  for (std::uint32_t first = 0; first < 8; ++first) {
    CAPTURE(first);
    check_key<short_signer_w4, tiny>(rough(static_cast<int>(first) + 1), first);
  }
  check_key<short_signer_4, short_xmss<6>>(rough(), 37);
}

TEST_CASE("a skip gives up an index and sends nothing") {
  software_key<tiny> key;
  signer_bench<short_signer_w4> core(rough());
  core.load(key.seed);
  for (const std::uint32_t index : {2U, 3U, 6U}) {
    while (core.core()->next_index_o < index) CHECK(core.skip().bytes.empty());
    CHECK(core.sign({}).bytes == sign_with(key.open(index), {}).signature);
  }
  CHECK_FALSE(core.skip().refused);
  CHECK(core.sign({}).refused);
}

TEST_CASE("nothing leaves until the host has stored the next index") {
  software_key<tiny> key;
  signer_bench<short_signer_w4> signer(rough());
  signer.load(key.seed, 5);
  auto& core = signer.core();
  // Neither an acknowledgement that comes early nor one of an older index counts.
  core->index_i = 6;
  core.pulse(core->stored_i);
  signer.begin(command::sign);
  core->index_i = 5;
  core->stored_i = 1;
  core->out_ready_i = 1;
  for (int i = 0; i < 1000; ++i) {
    REQUIRE((core->out_valid_o == 0 && core->out_data_o == 0 && core->store_o == 1));
    core.tick();
  }
  CHECK(core->next_index_o == 6);
  CHECK(signer.finish({}).bytes == sign_with(key.open(5), {}).signature);
}

TEST_CASE("a signer refuses what would be wrong and stays usable") {
  software_key<tiny> key;
  signer_bench<short_signer_w4> core(rough());
  CHECK(core.sign({}).refused);
  CHECK(core.load(key.seed, 8).refused);
  for (const std::size_t size : {0U, 31U, 92U, 95U, 97U, 100U}) {
    const fpga::reply made = core.load(blob(size, 1));
    CHECK((made.refused && made.bytes.empty() && core.core()->loaded_o == 0));
  }
  CHECK(core.load(key.seed, 3).bytes == key.public_key);
  CHECK(core.load(key.seed, 0).refused);
  CHECK(core.sign({}).bytes == sign_with(key.open(3), {}).signature);
}

TEST_CASE("a wipe ends a signature at once and leaves no key") {
  software_key<tiny> key;
  signer_bench<short_signer_w4> signer(rough());
  signer.load(key.seed);
  signer.begin(command::sign);
  REQUIRE_FALSE(signer.finish({}, 9000).bytes.empty());
  signer.core().pulse(signer.core()->wipe_i);
  CHECK(signer.finish({}).bytes.empty());
  CHECK(signer.sign({}).refused);
  CHECK(signer.load(key.seed, 1).bytes == key.public_key);
  CHECK(signer.sign({}).bytes == sign_with(key.open(1), {}).signature);
}

TEST_CASE("after a wipe no bit of the core depends on the key") {
  check_wipe<short_signer_1>(command::load, 700'001);
  check_wipe<short_signer_4>(command::load, 700'001);
  check_wipe<short_signer_w4>(command::load, 700'001);
  for (const unsigned cycle : {100U, 2'000U, 20'000U})
    check_wipe<short_signer_w4>(command::sign, cycle);
}

TEST_CASE("one core makes a whole key of height 10 and all its signatures", "[.][whole]") {
  std::cout << check_key<xmss_signer_1, hbs::xmss_sha2_10_256>({.seed = 1}) << " cycles\n";
}

TEST_CASE("four cores make a whole key of height 10 and all its signatures", "[.][whole]") {
  std::cout << check_key<xmss_signer_4, hbs::xmss_sha2_10_256>({.seed = 1}) << " cycles\n";
}

}  // namespace test::signer_test
