#include "hbs/store/mirrored_range.hpp"

#include <string>

#include "support/catch.hpp"
#include "support/data.hpp"

namespace test::mirrored_range_test {
namespace {

using hbs::index_range;
using hbs::detail::block;

/// Logs its steps. The step `fail_at` fails, and a write that fails is torn.
struct logging_device {
  bool step(const std::string& name) {
    log += name;
    return ++steps != fail_at;
  }
  bool read(unsigned copy, block& out) {
    out = copies.at(copy);
    log += "r";
    return true;
  }
  bool write(unsigned copy, const block& in) {
    copies.at(copy) = in;
    if (step("w" + std::to_string(copy))) return true;
    copies.at(copy).data[20] ^= 1U;
    return false;
  }
  bool sync() { return step("s"); }

  hbs::result<index_range> commit() {
    const auto before = settle_mirror(*this, codec);
    if (!before) return before.error();
    index_range after = before->range;
    const index_range taken = after.take(1);
    const hbs::status written = write_mirror(*this, codec, *before, after);
    return written == hbs::status::ok ? hbs::result<index_range>(taken) : written;
  }

  logging_device(index_range a, index_range b) {
    codec.write(a, copies[0].data);
    codec.write(b, copies[1].data);
  }

  std::array<block, 2> copies{};
  hbs::detail::range_codec codec{blob(hbs::private_key_size, 7)};
  std::string log;
  unsigned steps = 0;
  unsigned fail_at = 0;
};

}  // namespace

TEST_CASE("a commit syncs and reads and then writes the older or damaged copy first") {
  logging_device older_second({5, 9}, {4, 9});
  CHECK(*older_second.commit() == index_range{5, 6});
  CHECK(older_second.log == "srrw1sw0s");

  logging_device older_first({4, 9}, {5, 9});
  CHECK(*older_first.commit() == index_range{5, 6});
  CHECK(older_first.log == "srrw0sw1s");

  logging_device damaged_second({5, 9}, {5, 9});
  damaged_second.copies[1].data.back() = 1;
  CHECK(*damaged_second.commit() == index_range{5, 6});
  CHECK(damaged_second.log == "srrw1sw0s");
}

TEST_CASE("two copies are intersected and none is a refusal") {
  logging_device device({5, 9}, {3, 7});
  CHECK(read_mirror(device, device.codec)->range == index_range{5, 7});
  const hbs::detail::range_codec of_another_key(blob(hbs::private_key_size, 8));
  CHECK(read_mirror(device, of_another_key).error() == hbs::status::key_damaged);
}

TEST_CASE("three failed commits in a row neither repeat an index nor lock the key") {
  for (unsigned plan = 0; plan < 6 * 6 * 6; ++plan) {
    logging_device device({0, 100}, {0, 100});
    std::uint64_t released_below = 0;
    for (const unsigned fail_at : {0U, plan % 6, plan / 6 % 6, plan / 36, 0U}) {
      device.steps = 0;
      device.fail_at = fail_at;
      const auto taken = device.commit();
      REQUIRE(taken.error() == (fail_at == 0 ? hbs::status::ok : hbs::status::store_failed));
      if (!taken) continue;
      REQUIRE(taken->next >= released_below);
      released_below = taken->end;
    }
  }
}

}  // namespace test::mirrored_range_test
