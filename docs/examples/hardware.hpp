// Verifying and signing through the hardware cores. `Bus` is hbs::fpga::mapped_bus on a device, and
// a simulated bus in the tests.
#pragma once

#include <hbs/fpga/signer.hpp>
#include <hbs/fpga/verify.hpp>

template <class Bus>
bool is_genuine(Bus& bus, hbs::byte_view key, hbs::byte_view image, hbs::byte_view signature) {
  return hbs::fpga::verify(bus, hbs::family::xmss, key, image, signature) == hbs::verdict::valid;
}

template <class Scheme, class Bus, class Store>
hbs::status sign_once(Bus bus, hbs::byte_view seed, Store store, hbs::byte_view image,
                      hbs::byte_span signature) {
  auto signer = hbs::fpga::signer<Scheme, Store, Bus>::load(bus, seed, std::move(store));
  if (!signer) return signer.error();
  return signer->sign(image, signature).error();
}
