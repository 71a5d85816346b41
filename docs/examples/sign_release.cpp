// Signs with the key file release.key, which it makes the first time.

#include <filesystem>
#include <hbs/host.hpp>
#include <iostream>

namespace {

template <class Outcome>
int fail(const Outcome& outcome) {
  std::cerr << to_string(outcome) << '\n';
  return 1;
}

}  // namespace

int main() {
  using scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;
  if (!std::filesystem::exists("release.key")) {
    const auto made = hbs::create_key_file<scheme>("release.key");
    if (!made) return fail(made);
  }

  auto signer = hbs::file_signer<scheme>::open("release.key");
  if (!signer) return fail(signer);
  const hbs::byte_view image = hbs::bytes_of("firmware 1.0");
  const auto signature = signer->sign(image);
  if (!signature) return fail(signature);

  const hbs::verdict answer = hbs::verify<scheme>(signer->public_key(), image, signature->bytes);
  std::cout << "index " << signature->index << ": " << to_string(answer) << '\n';
  return answer == hbs::verdict::valid ? 0 : 1;
}
