// Signing on a device, across resets. An array stands in for its flash.

#include <algorithm>
#include <array>
#include <cstddef>
#include <hbs/host.hpp>  // for os_random; <hbs/hbs.hpp> has all the rest
#include <utility>

namespace {

struct my_flash {  // an hbs::flash_driver: sectors 0 to 3, which erase to FF
  static constexpr std::size_t sector_size = 16 * 1024;
  static constexpr std::size_t program_unit = 4;
  bool read(unsigned sector, std::size_t offset, hbs::byte_span out);
  bool program(unsigned sector, std::size_t offset, hbs::byte_view data);  // whole units
  bool erase(unsigned sector);

  std::array<hbs::bytes<sector_size>, 4> cells;  // stands in for the chip
};

bool my_flash::read(unsigned sector, std::size_t offset, hbs::byte_span out) {
  std::copy_n(&cells.at(sector).at(offset), out.size(), out.begin());
  return true;
}

bool my_flash::program(unsigned sector, std::size_t offset, hbs::byte_view data) {
  std::ranges::copy(data, &cells.at(sector).at(offset));
  return true;
}

bool my_flash::erase(unsigned sector) {
  cells.at(sector).fill(0xFF);
  return true;
}

using scheme = hbs::lms_sha256_m32_h10_w4;
using signer = hbs::flash_signer<scheme, my_flash, hbs::bds<4>>;
my_flash flash;
hbs::bytes<signer::cache_type::size()> storage;
hbs::bytes<hbs::private_key_size> stored_key;  // secret, and for you to keep across resets

// Once, at the factory. Publish the public key only after this has succeeded.
hbs::status provision(hbs::random_source random) {
  const auto key = hbs::generate_key(signer::cache_type(storage), random);
  if (!key) return key.error();
  hbs::write_private_key(*key, stored_key);
  return signer::provision(flash, *key, signer::cache_type(storage));
}

// After each reset. To sign many times, keep the signer open.
hbs::result<hbs::signature_info> sign(hbs::byte_view message, hbs::byte_span signature) {
  auto key = hbs::read_private_key(stored_key);
  if (!key) return key.error();
  auto opened = signer::open(flash, std::move(*key), signer::cache_type(storage));
  if (!opened) return opened.error();
  return opened->sign(message, signature);
}

}  // namespace

int main() {
  for (unsigned sector = 0; sector < 4; ++sector) flash.erase(sector);
  if (provision(hbs::os_random) != hbs::status::ok) return 1;
  for (unsigned index = 0; index < 3; ++index) {
    storage = {};  // A reset.
    hbs::bytes<scheme::signature_size> signature;
    const auto made = sign(hbs::bytes_of("reading"), signature);
    if (!made || made->index != index || made->cache_rebuilt) return 1;
  }
}
