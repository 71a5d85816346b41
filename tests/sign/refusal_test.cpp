// Stores, counters and records that only a fault or a forger could produce.

#include <optional>

#include "hbs/store/mirrored_range.hpp"
#include "support/flash_device.hpp"
#include "support/flash_image.hpp"
#include "support/named_key.hpp"

namespace test::refusal_test {
namespace {

using hbs::index_range;
using hbs::status;

struct unreliable_counter {
  [[nodiscard]] hbs::result<std::uint64_t> read() const {
    return readable ? hbs::result<std::uint64_t>(value) : status::io_failed;
  }
  bool raise_to(std::uint64_t to) {
    value = to;
    return true;
  }

  std::uint64_t value = 0;
  bool readable = true;
};

/// Its medium was restored after it last looked.
struct restored_store {
  static hbs::result<index_range> commit(std::uint64_t count) { return index_range{0, count}; }
  static status owns() { return status::ok; }
  static index_range range() { return {9, 20}; }
};

/// It reports a failure with the right bytes in place.
struct failing_device {
  bool read(unsigned /*copy*/, hbs::detail::block& out) const {
    out = {};
    codec.write({0, 9}, out.data);
    return works;
  }

  hbs::detail::range_codec codec{{}};
  bool works = true;
};

struct flash_reports {
  bool read_blank = true;
  bool read_record = true;
  bool program = true;
  unsigned erase_but = 4;
};

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the store takes this very type
/// Likewise: each call does its work, whatever it reports.
struct complaining_flash : flash_image<512, 8> {
  bool read(unsigned sector, std::size_t offset, hbs::byte_span out) {
    return flash_image::read(sector, offset, out) &&
           (out[0] == 0xFF ? works.read_blank : works.read_record);
  }
  bool program(unsigned sector, std::size_t offset, hbs::byte_view data) {
    return flash_image::program(sector, offset, data) && works.program;
  }
  bool erase(unsigned sector) { return flash_image::erase(sector) && sector != works.erase_but; }

  flash_reports works;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

}  // namespace

TEST_CASE("flash that reports a failure is believed even if it did the work") {
  using store = hbs::flash_store<complaining_flash>;
  const auto provision = [](complaining_flash& flash) {
    return store::provision(flash, treeless_key(), {0, 9});
  };
  for (const flash_reports works : {flash_reports{.read_record = false},
                                    {.program = false},
                                    {.erase_but = 0},
                                    {.erase_but = 1}}) {
    complaining_flash flash;
    flash.works = works;
    CHECK(provision(flash) == status::store_failed);
  }
  complaining_flash flash;
  flash.works.read_blank = false;
  CHECK(provision(flash) == status::already_exists);
  flash.works.read_blank = true;
  REQUIRE(provision(flash) == status::ok);
  flash.works.read_record = false;
  CHECK(store::open(flash, treeless_key()).error() == status::key_damaged);
}

TEST_CASE("a counter that cannot be read or is ahead of a commit refuses") {
  unreliable_counter counter{9, false};
  hbs::witnessed_store store(restored_store{}, counter);
  CHECK(store.commit(1).error() == status::witness_failed);
  CHECK(store.advance_to_witness() == status::witness_failed);
  counter.readable = true;
  CHECK(store.commit(1).error() == status::stale_copy);
  CHECK(counter.value == 9);
}

TEST_CASE("a copy of the range whose read failed is not believed") {
  failing_device device;
  CHECK(read_mirror(device, device.codec).error() == status::ok);
  device.works = false;
  CHECK(read_mirror(device, device.codec).error() == status::key_damaged);
}

TEST_CASE("a stored key with a good checksum and impossible parameters is damaged") {
  for (const hbs::tree_shape tree : {hbs::tree_shape{hbs::hash_id::sha256, 72, 5, 4},
                                     {hbs::hash_id::sha256, 32, 26, 4},
                                     {hbs::hash_id::sha256, 32, 5, 0}}) {
    hbs::private_key key = treeless_key();
    hbs::detail::key_access::of(key).params.trees[0] = tree;
    hbs::bytes<hbs::private_key_size> stored;
    write_private_key(key, stored);
    CHECK(hbs::read_private_key(stored).error() == status::key_damaged);
  }
}

TEST_CASE("a hash that fails while BDS makes its leaves is reported") {
  named_key<hbs::lms_sha256_m32_h5_w4::with_hash<watched_hash>, hbs::bds<>> key;
  auto signer = key.open();
  for (int i = 0; i < 4; ++i) {
    REQUIRE(sign_with(signer, {}).status == status::ok);
    watched_hash::fail_at = watched_hash::calls + 1;
    CHECK(sign_with(signer, {}).status == status::hash_failed);
    watched_hash::reset();
  }
}

TEST_CASE("a signer that is spent or has no room builds no cache") {
  using scheme = hbs::basic_lms<watched_hash, 16, 2, 2>;
  named_key<scheme> key;
  watched_hash::reset();
  CHECK(key.open(4).fill_cache() == status::ok);
  hbs::signer<scheme, hbs::volatile_store> cramped(
      *hbs::read_private_key(key.stored), hbs::volatile_store({0, 4}),
      hbs::tree_cache<scheme>(hbs::byte_span(key.storage).first(1)));
  CHECK(cramped.fill_cache() == status::buffer_too_small);
  CHECK(watched_hash::calls == 0);
}

}  // namespace test::refusal_test
