// A device that keeps a key's state in simulated flash, and an observer of what it releases.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hbs/hbs.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/simulated_flash.hpp"

namespace test {

/// A store needs only a key's seed, root and capacity, so this one has no trees.
inline hbs::private_key treeless_key(std::uint8_t seed = 1) {
  hbs::private_key key(hbs::detail::blank_key{});
  hbs::detail::key_access::of(key).params = hbs::lms_sha256_m32_h20_w4::params;
  hbs::detail::key_access::of(key).seed_bytes.fill(seed);
  return key;
}

/// A copy of it is another history from the same point on.
template <class Flash>
struct flash_device {
  using store_type = hbs::flash_store<Flash>;

  hbs::status provision(hbs::index_range range = {0, 1U << 20U}) {
    return store_type::provision(flash, treeless_key(), range);
  }

  hbs::result<store_type> open() { return store_type::open(flash, treeless_key()); }

  /// Fails the test if an index comes out again, or if the flash is misused.
  hbs::status commit(store_type& store, std::uint64_t count = 1) {
    const auto taken = store.commit(count);
    if (flash.misused) FAIL("the store broke a rule of the flash");
    if (!taken) return taken.error();
    if (taken->next < released) FAIL("index " << taken->next << " was released twice");
    released = taken->end;
    return hbs::status::ok;
  }

  /// Starts, and commits until done or until power fails; true if done. The key must open.
  bool run(std::size_t commits) {
    auto store = open();
    if (!store) FAIL("the key is locked out: " << to_string(store));
    for (std::size_t i = 0; i < commits && flash.powered(); ++i) {
      const hbs::status done = commit(*store, 1 + i % 2);
      if (flash.powered() != (done == hbs::status::ok)) FAIL("commit gave: " << to_string(done));
    }
    const bool finished = flash.powered();
    flash.power_on();
    return finished;
  }

  /// Calls `then` on what each tear of each step of `run` leaves, and returns their number.
  template <class Then>
  std::size_t for_each_cut(std::size_t commits, const Then& then) const {
    for (std::size_t step = 0;; ++step) {
      for (const tear how : tears) {
        INFO("step " << step << ", tear " << static_cast<int>(how));
        flash_device after = *this;
        after.flash.cut_after(step, how);
        if (after.run(commits)) return step * tears.size();
        then(after);
      }
    }
  }

  void rot(unsigned sector, std::size_t offset) { flash.cells[sector][offset].value ^= 0x10U; }

  Flash flash;
  std::uint64_t released = 0;  ///< No index below this may come out.
};

}  // namespace test
