#include <cstddef>
#include <cstdint>
#include <utility>

#include "support/flash_device.hpp"
#include "support/named_key.hpp"

namespace test::flash_store_test {
namespace {

using hbs::status;

constexpr std::size_t copy_size = 48;
constexpr std::size_t entry_size = 2 * copy_size;
/// Three entries to a sector, so that a few commits reach an erase.
using device = flash_device<simulated_flash<3 * entry_size, 16>>;
static_assert(hbs::state_store<device::store_type>);

template <class Device = device>
Device used_for(std::size_t commits) {
  Device made;
  REQUIRE(made.provision() == status::ok);
  REQUIRE(made.run(commits));
  return made;
}

void rot_entry(device& d, unsigned sector, std::size_t entry) {
  d.rot(sector, entry * entry_size + 7);
  d.rot(sector, entry * entry_size + copy_size + 7);
}

template <std::size_t Unit>
void survive_each_cut() {
  using narrow = flash_device<simulated_flash<384, Unit>>;
  CHECK(used_for<narrow>(2).for_each_cut(6, [](narrow& d) { REQUIRE(d.run(2)); }) > 400);
}

/// As on the LPC55: a unit is 512 bytes, and one that is erased cannot be read.
struct flash_with_ecc : simulated_flash<4096, 512, 4> {
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): that is the point
  bool read(unsigned sector, std::size_t offset, hbs::byte_span out) {
    const bool fine = simulated_flash::read(sector, offset, out);
    return fine && count_erased(sector, offset, out.size()) == 0;
  }

  [[nodiscard]] std::size_t count_erased(unsigned sector, std::size_t offset,
                                         std::size_t size) const {
    std::size_t count = 0;
    for (std::size_t i = offset; i < offset + size; ++i)
      count += cells[sector][i].programmable ? 1U : 0U;
    return count;
  }
};

struct flash_with_blank_check : flash_with_ecc {
  [[nodiscard]] bool is_erased(unsigned sector, std::size_t offset, std::size_t size) const {
    return powered() && count_erased(sector, offset, size) == size;
  }
};

template <class Scheme, class Flash = simulated_flash<4096, 32, 4>>
struct signing_device {
  using flash_type = Flash;
  using signer = hbs::flash_signer<Scheme, flash_type, hbs::bds<2>, hbs::small_profile>;
  using cache_type = typename signer::cache_type;

  signing_device() {
    REQUIRE(signer::provision(flash, *hbs::read_private_key(key.stored), cache_type(key.storage)) ==
            status::ok);
  }

  /// RAM does not survive.
  signer reset() {
    flash.power_on();
    key.storage.assign(key.storage.size(), 0xA5);
    auto opened = signer::open(flash, *hbs::read_private_key(key.stored), cache_type(key.storage));
    REQUIRE(opened.error() == status::ok);
    return *std::move(opened);
  }

  /// Returns whether it took a rebuild.
  bool sign(signer& with) {
    const outcome made = sign_with(with, text("reading"));
    REQUIRE(made.status == status::ok);
    REQUIRE(key.verify(text("reading"), made.signature) == hbs::verdict::valid);
    REQUIRE_FALSE(flash.misused);
    return made.rebuilt;
  }

  named_key<Scheme, hbs::bds<2>, hbs::small_profile> key;
  flash_type flash;
};

using one_tree = hbs::basic_lms<watched_hash, 16, 6, 2>;
using two_levels =
    hbs::hss<hbs::basic_lms<watched_hash, 16, 2, 2>, hbs::basic_lms<watched_hash, 16, 3, 2>>;

}  // namespace

TEST_CASE("a flash store survives a power cut at every step") {
  survive_each_cut<1>();
  survive_each_cut<4>();
  survive_each_cut<32>();
}

TEST_CASE("a flash store survives a second cut at every step of its recovery") {
  std::size_t histories = 0;
  used_for(2).for_each_cut(4, [&](const device& once) {
    histories += once.for_each_cut(1, [](device& twice) { twice.run(1); });
  });
  CHECK(histories > 50000);
}

TEST_CASE("a flash store survives long runs of power cuts") {
  seeded random;
  device d = used_for(1);
  for (int i = 0; i < 50000; ++i) {
    d.flash.cut_after(random.below(i % 8 == 0 ? 60 : 15), tears[random.below(tears.size())]);
    d.run(4);
  }
  CHECK(d.released > 2000);
}

TEST_CASE("one rotten byte of flash loses nothing, even after a power cut") {
  used_for(2).for_each_cut(4, [](const device& cut) {
    for (unsigned sector = 0; sector < 2; ++sector) {
      for (std::size_t offset = 7; offset < 3 * entry_size; offset += copy_size) {
        device d = cut;
        d.rot(sector, offset);
        REQUIRE(d.run(1));
      }
    }
  });
}

TEST_CASE("an older record is not believed when the newest is lost in one sector") {
  const device before = used_for(3);
  for (unsigned sector = 0; sector < 2; ++sector) {
    // Rotten, then blank, and then blank together with the one before.
    for (std::size_t blank = 0; blank <= 3; ++blank) {
      device d = before;
      rot_entry(d, sector, 2);
      for (std::size_t i = (3 - blank) * entry_size; i < 3 * entry_size; ++i) {
        d.flash.cells[sector][i].value = 0xFF;
      }
      const auto store = d.open();
      REQUIRE(store);
      CHECK(store->range().next == d.released);
      d.for_each_cut(1, [](device& cut) { REQUIRE(cut.run(1)); });
    }
  }
}

TEST_CASE("a sector that has lost records is never the one that is kept") {
  device d = used_for(3);
  d.rot(0, 2 * entry_size + copy_size);
  for (std::size_t i = entry_size; i < 3 * entry_size; ++i) d.flash.cells[1][i].value = 0xFF;
  d.for_each_cut(1, [](device& cut) { REQUIRE(cut.run(1)); });
}

TEST_CASE("a sector whose erase had barely begun is not the one that is kept") {
  device before = used_for(2);
  for (const std::size_t offset : {entry_size, entry_size + copy_size}) {
    before.flash.cells[1][offset].flickering = 1;
  }
  for (int i = 0; i < 200; ++i) {
    REQUIRE(before.open());  // Its reads make the next ones differ.
    device d = before;
    d.flash.cut_after(0, tear::half);
    REQUIRE_FALSE(d.run(1));
    REQUIRE(d.run(1));
  }
}

TEST_CASE("a key refuses when its newest record is lost in both sectors") {
  device d = used_for(3);
  rot_entry(d, 0, 2);
  rot_entry(d, 1, 2);
  CHECK(d.open().error() == status::key_damaged);
  CHECK(d.provision() == status::already_exists);
}

TEST_CASE("blank flash does not open, and provisioning never overwrites a state") {
  device d;
  CHECK(d.open().error() == status::not_a_key);
  CHECK(d.provision({5, 5}) == status::exhausted);
  CHECK(d.provision({0, 1U << 21U}) == status::wrong_parameters);
  REQUIRE(d.provision() == status::ok);
  CHECK(device::store_type::open(d.flash, treeless_key(2)).error() == status::key_damaged);
  CHECK(device::store_type::provision(d.flash, treeless_key(2), {0, 9}) == status::already_exists);
  d.for_each_cut(4, [](device& cut) { REQUIRE(cut.provision() == status::already_exists); });

  // One copy of one record is all that is left.
  REQUIRE(d.run(1));
  REQUIRE(d.flash.erase(1));
  for (std::size_t i = copy_size; i < entry_size; ++i) d.flash.cells[0][i].value = 0xFF;
  CHECK(d.provision() == status::already_exists);
}

TEST_CASE("provisioning that was cut short has either worked or can be done again") {
  for (std::size_t step = 0; step < 14; ++step) {
    for (const tear how : tears) {
      device d;
      d.flash.cut_after(step, how);
      REQUIRE(d.provision({7, 99}) == status::store_failed);
      d.flash.power_on();
      const status again = d.provision({7, 99});
      CHECK((again == status::ok || again == status::already_exists));
      const auto store = d.open();
      // A whole sector that cannot be read might be a used key's.
      const bool refuses = step == 0 && how == tear::unreadable;
      REQUIRE(store.error() == (refuses ? status::key_damaged : status::ok));
      if (store) CHECK(store->range() == hbs::index_range{7, 99});
    }
  }
}

TEST_CASE("a flash store gives out its whole range, and erases only when a sector is full") {
  device d;
  REQUIRE(d.provision({10, 40}) == status::ok);
  auto store = d.open();
  for (std::uint64_t index = 10; index < 40; ++index) {
    REQUIRE(d.commit(*store) == status::ok);
    CHECK(d.released == index + 1);
  }
  CHECK(d.commit(*store) == status::exhausted);
  CHECK(d.open()->commit(1).error() == status::exhausted);
  CHECK(d.flash.erases == std::array{11U, 11U});
}

TEST_CASE("two flash stores on the same sectors never share an index") {
  device d = used_for(1);
  auto first = d.open();
  auto second = d.open();
  seeded random;
  for (int i = 0; i < 100; ++i) {
    REQUIRE(d.commit(random.below(2) == 0 ? *first : *second) == status::ok);
  }
}

TEST_CASE("a flash store ends when its flash is worn out or rolled back") {
  device d = used_for(1);
  const auto earlier = d.flash;
  auto store = d.open();
  REQUIRE(d.commit(*store) == status::ok);
  SECTION("worn out") {
    d.flash.drops_writes = true;
    CHECK(d.commit(*store) == status::store_failed);
  }
  SECTION("rolled back") {
    d.flash = earlier;
    CHECK(d.commit(*store) == status::rolled_back);
  }
  CHECK(store->owns() == status::signer_dead);
  CHECK(d.commit(*store) == status::signer_dead);
}

TEST_CASE("a reset costs a flash signer no hash call") {
  const auto calls_to_spend = [](bool resets) {
    signing_device<one_tree> d;
    watched_hash::reset();
    for (int done = 0; done < 64;) {
      auto signer = d.reset();
      do {
        CHECK_FALSE(d.sign(signer));
      } while (++done < 64 && !resets);
    }
    CHECK(sign_with(d.reset(), text("more")).status == status::exhausted);
    return watched_hash::calls;
  };
  CHECK(calls_to_spend(true) == calls_to_spend(false));
}

TEST_CASE("a power cut at any step costs a flash signer no rebuild") {
  signing_device<two_levels> before;
  auto first = before.reset();
  for (int i = 0; i < 6; ++i) before.sign(first);
  bool cut = true;
  for (std::size_t step = 0; cut; ++step) {
    INFO("step " << step);
    signing_device<two_levels> d = before;
    auto signer = d.reset();
    d.flash.cut_after(step, tears[step % tears.size()]);
    for (int i = 0; i < 4 && d.flash.powered(); ++i) {
      if (sign_with(signer, text("reading")).status != status::ok) break;
      CHECK(signer.cache_saved() == d.flash.powered());
    }
    cut = !d.flash.powered();
    auto recovered = d.reset();
    CHECK_FALSE(d.sign(recovered));
  }
}

TEST_CASE("a flash signer that has lost its snapshots rebuilds once") {
  signing_device<one_tree> d;
  REQUIRE((d.flash.erase(2) && d.flash.erase(3)));
  auto first = d.reset();
  CHECK(d.sign(first));
  auto second = d.reset();
  CHECK_FALSE(d.sign(second));
  CHECK(second.remaining() == 62);
}

TEST_CASE(
    "flash with units of 512 bytes whose erased cells fail ECC signs across resets and cuts") {
  signing_device<hbs::lms_sha256_m32_h5_w2, flash_with_blank_check> d;
  for (unsigned start = 0; start < 3; ++start) {
    auto signer = d.reset();
    for (unsigned i = 0; i < 6; ++i) CHECK(!d.sign(signer));
  }
  CHECK(d.reset().remaining() == 32 - 18);
  CHECK(!d.flash.misused);

  using narrow = flash_device<flash_with_blank_check>;
  CHECK(used_for<narrow>(2).for_each_cut(6, [](narrow& cut) { REQUIRE(cut.run(2)); }) > 100);
}

}  // namespace test::flash_store_test
