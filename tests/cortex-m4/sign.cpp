// Signs with BDS over simulated flash, across resets, in the profile that the flags select. It
// prints each public key, message and signature for the host to verify.

#include "hbs/hbs.hpp"
#include "runner.hpp"
#include "support/simulated_flash.hpp"

namespace test {
namespace {

using flash_type = simulated_flash<16 * 1024, 4, 4>;
flash_type flash;

void print_hex(hbs::byte_view data) {
  board_print(" ");
  for (const std::uint8_t byte : data) {
    const char* const digits = "0123456789abcdef";
    board_print(std::array{digits[byte / 16], digits[byte % 16], '\0'}.data());
  }
}

template <class Set>
class device {
  using signer = hbs::flash_signer<Set, flash_type, hbs::bds<signing_k>>;
  using cache_type = typename signer::cache_type;

 public:
  explicit device(const device_case& c)
      : case_(&c), first_(hbs::detail::load_be<std::uint64_t>(c.index.data())), next_(first_) {}

  failure run() {
    failure found = provision();
    if (found == nullptr) found = start_and_sign(2);
    if (found == nullptr) found = start_and_sign(1);
    if (found != nullptr) return found;
    // In the second sector's record, so the first has spent an index and BDS must catch up.
    flash.cut_after(30, tear::half);
    if (start_and_sign(1) == nullptr) return "it signed without power";
    flash.power_on();
    ++next_;
    found = start_and_sign(1);
    return flash.misused ? "the flash was misused" : found;
  }

 private:
  failure provision() {
    for (unsigned sector = 0; sector < 4; ++sector) flash.erase(sector);
    hbs::detail::copy(case_->cache, storage_);
    const auto key = case_->cache.empty() ? hbs::key_from_seed(Set::params, cache_type(storage_),
                                                               case_->secret, {first_, false})
                                          : hbs::read_private_key(case_->secret);
    if (!key) return to_string(key);
    const bool expected =
        case_->public_key.empty() || hbs::detail::equal(key->public_key().raw(), case_->public_key);
    if (!expected) return "another key";
    write_private_key(*key, stored_key_);
    const hbs::status done =
        signer::provision(flash, *key, cache_type(storage_), {first_, Set::params.capacity()});
    return done == hbs::status::ok ? nullptr : to_string(done);
  }

  /// As after a reset: only the flash and the stored key are left.
  failure start_and_sign(unsigned count) {
    storage_.fill(0xA5);
    auto opened = signer::open(flash, *hbs::read_private_key(stored_key_), cache_type(storage_));
    failure found = opened ? nullptr : to_string(opened);
    for (; count > 0 && found == nullptr; --count) found = sign(*opened);
    return found;
  }

  failure sign(signer& with) {
    const auto made = with.sign(case_->message, signature_, {.confirm_roots = false});
    if (!made) return to_string(made);
    if (made->index != next_++) return "another index";
    if (made->cache_rebuilt || !with.cache_saved()) return "the traversal's state was lost";
    const bool known = made->index == first_ && !case_->signature.empty();
    if (known && !hbs::detail::equal(hbs::detail::tag_of({}, signature_), case_->signature)) {
      return "another signature";
    }
    board_print("\nsigned ");
    board_print(to_string(Set::params.scheme));
    print_hex(with.public_key().raw());
    print_hex(signature_);
    print_hex(case_->message);
    board_print("\n");
    return nullptr;
  }

  const device_case* case_;
  std::uint64_t first_;
  std::uint64_t next_;
  hbs::bytes<hbs::private_key_size> stored_key_{};
  hbs::bytes<cache_type::size()> storage_{};
  hbs::bytes<Set::signature_size> signature_{};
};

failure check(const device_case& c) {
  return with_set<signing_sets>(c, [&]<class Set>(Set) { return device<Set>(c).run(); });
}

}  // namespace
}  // namespace test

int main() {
  return test::run_cases(hbs::default_profile::fast ? "fast" : "small", test::check) ? 0 : 1;
}
