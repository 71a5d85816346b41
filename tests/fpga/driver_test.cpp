// The library's drivers, on the simulated APB wrapper.

#include <functional>

#include "../../docs/examples/hardware.hpp"
#include "apb_bench.hpp"
#include "apb_verifier.h"
#include "hbs/fpga/signer.hpp"
#include "hbs/fpga/verify.hpp"
#include "short_apb_signer.h"
#include "software.hpp"
#include "support/plain.hpp"

namespace test::driver_test {
namespace {

using hbs::status;
using hbs::verdict;
namespace apb = hbs::detail::apb;
using set = short_xmss<3>;

/// A store that a test can move, or break.
struct open_store {
  hbs::result<hbs::index_range> commit(std::uint64_t count) const {
    if (*fails) return status::store_failed;
    if (left->size() == 0) return status::exhausted;
    return left->take(count);
  }
  [[nodiscard]] status owns() const { return *owned; }
  [[nodiscard]] hbs::index_range range() const { return *left; }
  [[nodiscard]] bool belongs_to(const hbs::private_key& key) const {
    return to_blob(key.public_key().raw()) == *public_key;
  }

  hbs::index_range* left;
  const bool* fails;
  const blob* public_key;
  const status* owned;
};

/// The wires to a core, on which one word of a signature can be spoiled.
struct wires {
  [[nodiscard]] std::uint32_t read(std::uint32_t offset) const {
    const bool spoils = offset == apb::output && --*words_to_glitch == 0;
    return core->read(offset) ^ (spoils ? 1U : 0U);
  }
  void write(std::uint32_t offset, std::uint32_t value) const { core->write(offset, value); }

  fpga::apb_bench<short_apb_signer>* core;
  int* words_to_glitch;
};

struct board {
  using signer = hbs::fpga::signer<set, open_store, wires, hbs::small_profile>;

  template <class Secret>
  hbs::result<signer> load(const Secret& secret) {
    return signer::load({&core, &words_to_glitch}, secret,
                        {&left, &store_fails, &key.public_key, &owned});
  }

  static outcome sign(signer& with) {
    blob signature(set::signature_size, 0xFF);
    return {with.sign(text("image"), signature).error(), signature, false};
  }

  blob expected(std::uint64_t index) { return sign_with(key.open(index), text("image")).signature; }
  bool has_key() { return (core.read(apb::flags) & apb::has_key) != 0; }

  software_key<set> key;
  fpga::apb_bench<short_apb_signer> core{rough()};
  hbs::index_range left{1, 8};
  bool store_fails = false;
  status owned = status::ok;
  int words_to_glitch = 0;
};

}  // namespace

TEST_CASE("the driver returns the core's verdict") {
  fpga::apb_bench<apb_verifier> core(rough());
  for (const std::size_t size : {0U, 1U, 2U, 1003U}) {
    const blob message = seeded().bytes(size);
    const auto [key, signature] =
        plain::sign("lms_sha256_m32_h5_w4", blob(48), 7, message, plain::paths::invented);
    const auto verify = [&](hbs::family scheme, view public_key, view signed_as) {
      return hbs::fpga::verify(core, scheme, public_key, message, signed_as);
    };
    CHECK(verify(hbs::family::hss, key, signature) == verdict::valid);
    CHECK(verify(hbs::family::hss, key, flipped(signature, 99)) == verdict::invalid);
    CHECK(verify(hbs::family::lms, view(key).subspan(4), view(signature).subspan(4)) ==
          verdict::valid);
    CHECK(verify(hbs::family::hss, key, view(signature).first(99)) ==
          verdict::wrong_signature_length);
    CHECK(verify(hbs::family::xmssmt, key, signature) == verdict::wrong_key_type);
  }
  const auto [key, signature] =
      plain::sign("xmss_sha2_10_256", blob(96), 7, {}, plain::paths::invented);
  CHECK(hbs::fpga::verify(core, hbs::family::xmss, key, {}, signature) == verdict::valid);
  CHECK(core.errors() == 0);

  // A bus that loses writes must not pass that verdict on to another signature.
  struct deaf {
    [[nodiscard]] std::uint32_t read(std::uint32_t offset) const { return core->read(offset); }
    static void write(std::uint32_t /*offset*/, std::uint32_t /*value*/) {}
    fpga::apb_bench<apb_verifier>* core;
  };
  CHECK(hbs::fpga::verify(deaf{&core}, hbs::family::xmss, key, {}, {}) == verdict::hash_failed);
}

TEST_CASE("the manual's samples for the hardware sign and verify") {
  board at;
  blob signature(set::signature_size);
  CHECK(sign_once<set>(wires{&at.core, &at.words_to_glitch}, at.key.seed,
                       hbs::volatile_store({5, 8}), text("image"), signature) == status::ok);
  CHECK(signature == at.expected(5));
  fpga::apb_bench<apb_verifier> core;
  const auto made = plain::sign("xmss_sha2_10_256", blob(96), 7, {}, plain::paths::invented);
  CHECK(is_genuine(core, made.public_key, {}, made.signature));
  CHECK_FALSE(is_genuine(core, made.public_key, text("image"), made.signature));
}

TEST_CASE("the driver says so if there is no verifier, or if it is stuck") {
  std::array<std::uint32_t, 8> memory{};
  const hbs::fpga::mapped_bus bus{memory.data()};
  CHECK(hbs::fpga::verify(bus, hbs::family::xmss, {}, {}, {}) == verdict::hash_failed);
  memory[0] = fpga::apb_bench<apb_verifier>().read(apb::info);
  CHECK(hbs::fpga::verify(bus, hbs::family::xmss, {}, {}, {}) == verdict::hash_failed);
  memory[apb::flags / 4] = apb::wants_input;
  CHECK(hbs::fpga::verify(bus, hbs::family::xmss, blob(68), {}, {}) == verdict::hash_failed);
  CHECK(hbs::fpga::verify(board().core, hbs::family::xmss, {}, {}, {}) == verdict::hash_failed);
}

TEST_CASE("the driver signs from the store's index, and skips what others took") {
  board at;
  {
    auto signer = at.load(*hbs::read_private_key(at.key.stored));
    REQUIRE(signer.error() == status::ok);
    CHECK(to_blob(signer->public_key().raw()) == at.key.public_key);
    CHECK(signer->sign({}, {}).error() == status::buffer_too_small);
    CHECK(board::sign(*signer).signature == at.expected(1));
    at.left.next = 7;
    CHECK(board::sign(*signer).signature == at.expected(7));
    CHECK(board::sign(*signer).status == status::exhausted);
    CHECK(at.has_key());
  }
  CHECK_FALSE(at.has_key());
  CHECK(at.core.errors() == 0);
}

TEST_CASE("after a fault the driver releases nothing, and wipes the core") {
  const std::array<std::pair<status, std::function<void(board&)>>, 3> faults{
      {{status::fault_detected, [](board& at) { at.words_to_glitch = 300; }},
       {status::rolled_back, [](board& at) { at.left.next = 0; }},
       {status::store_failed, [](board& at) { at.store_fails = true; }}}};
  for (const auto& [expected, strike] : faults) {
    board at;
    auto signer = at.load(at.key.seed);
    REQUIRE(signer.error() == status::ok);
    strike(at);
    const outcome made = board::sign(*signer);
    CHECK(made.status == expected);
    CHECK(made.signature == blob(set::signature_size, made.signature[0]));
    CHECK_FALSE(at.has_key());
    CHECK(board::sign(*signer).status == status::signer_dead);
  }
}

TEST_CASE("the driver loads no key that does not fit its store or its core") {
  board at;
  CHECK(at.load(blob(95)).error() == status::wrong_seed_length);
  CHECK(at.load(blob(96)).error() == status::wrong_store);
  CHECK_FALSE(at.has_key());
  using taller =
      hbs::fpga::signer<hbs::xmss_sha2_10_256, hbs::volatile_store, wires, hbs::small_profile>;
  CHECK(taller::load({&at.core, &at.words_to_glitch}, blob(96), hbs::volatile_store({0, 1}))
            .error() == status::wrong_parameters);
  at.left = {8, 8};
  CHECK(at.load(at.key.seed).error() == status::exhausted);
}

TEST_CASE("neither a second signer nor a forked child disturbs the key in a core") {
  board at;
  {
    auto signer = at.load(at.key.seed);
    REQUIRE(signer.error() == status::ok);
    CHECK(at.load(at.key.seed).error() == status::already_exists);
    CHECK(board::sign(*signer).signature == at.expected(1));
    at.owned = status::forked;
    CHECK(board::sign(*signer).status == status::forked);
  }
  CHECK(at.has_key());
  hbs::fpga::wipe(at.core);
  CHECK(at.load(at.key.seed).error() == status::ok);
}

TEST_CASE("no register shows the seed, and an access out of turn is an error") {
  fpga::apb_bench<short_apb_signer> core(rough());
  core.write(apb::input, 1);
  core.write(apb::command, apb::stored);
  core.write(apb::command, 6);
  core.write(apb::flags, 0);
  CHECK(core.read(apb::output) == 0);
  CHECK(core.read(2) == 0);
  CHECK(core.errors() == 6);

  core.write(apb::command, apb::load);
  const blob seed(96, 0xA7);
  view rest = seed;
  for (int turn = 0; turn < 2000; ++turn) {
    if ((core.read(apb::flags) & apb::wants_input) != 0) apb::send_word(core, rest);
    for (std::uint32_t offset = 0; offset < 32; offset += 4)
      REQUIRE(core.read(offset) != 0xA7A7A7A7);
    REQUIRE(core.read(apb::output) == 0);
  }
  CHECK(rest.empty());
}

}  // namespace test::driver_test
