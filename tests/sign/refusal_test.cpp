// Stores, counters and records that only a fault or a forger could produce.

#include <optional>

#include "hbs/sign/mirrored_range.hpp"
#include "support/flash_device.hpp"
#include "support/named_key.hpp"

namespace test::refusal_test {
namespace {

using hbs::index_range;
using hbs::status;

struct unreliable_counter {
  [[nodiscard]] hbs::result<std::uint64_t> read() const {
    return readable ? hbs::result<std::uint64_t>(value) : status::io_failed;
  }
  bool raise_to(std::uint64_t to) { return (value = to) == to; }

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

}  // namespace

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
