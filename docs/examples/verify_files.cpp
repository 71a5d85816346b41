// Each way to verify, under a key of the default set in a file.
// Usage: verify_files PUBLIC_KEY MESSAGE SIGNATURE

#include <algorithm>
#include <array>
#include <cstddef>
#include <hbs/verify.hpp>
#include <iostream>

#include "read_file.hpp"

namespace {

using scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;

hbs::verdict in_pieces(const hbs::public_key& key, hbs::byte_view message,
                       hbs::byte_view signature) {
  hbs::verifier<scheme> check(key.raw(), signature);
  check.update(message.first(message.size() / 2));
  check.update(message.subspan(message.size() / 2));
  return check.finish();
}

hbs::verdict in_a_batch(const hbs::public_key& key, hbs::byte_view message,
                        hbs::byte_view signature) {
  const std::array<hbs::signed_message, 2> batch{{{message, signature}, {message, signature}}};
  std::array<hbs::verdict, 2> verdicts{};
  return hbs::verify_batch<scheme>(key.raw(), batch, verdicts);
}

struct flash_region {   // an hbs::byte_source
  hbs::byte_view chip;  // stands in for a driver

  [[nodiscard]] std::size_t size() const { return chip.size(); }
  [[nodiscard]] bool read(std::size_t offset, hbs::byte_span out) const {
    std::ranges::copy(chip.subspan(offset, out.size()), out.begin());
    return true;
  }
};

hbs::verdict from_flash(hbs::byte_view public_key, flash_region image, flash_region signature) {
  return hbs::verify_from<scheme>(public_key, image, signature);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const auto message = read_file(argv[2]);
  const auto signature = read_file(argv[3]);

  const auto key = hbs::read_public_key(read_file(argv[1]));  // PEM, DER, hex or raw
  if (!key) {
    std::cerr << to_string(key) << '\n';
    return 2;
  }
  const hbs::verdict answer = hbs::verify(*key, message, signature);  // whichever set it names
  std::cout << to_string(answer) << '\n';

  const bool all_agree = in_pieces(*key, message, signature) == answer &&
                         in_a_batch(*key, message, signature) == answer &&
                         from_flash(key->raw(), {message}, {signature}) == answer;
  if (!all_agree) return 3;
  return answer == hbs::verdict::valid ? 0 : 1;
}
