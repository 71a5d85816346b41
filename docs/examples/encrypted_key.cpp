// Makes a key file under a passphrase, and signs with it.

#include <cstdio>
#include <hbs/host.hpp>
#include <hbs/passphrase.hpp>

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  using scheme = hbs::hss<hbs::lms_sha256_m32_h5_w4>;
  const char* const path = argv[1];
  const std::string_view passphrase = "ask the operator for it";

  hbs::key_options options;
  options.cipher = std::make_shared<hbs::passphrase_cipher>(passphrase);
  const auto public_key = hbs::create_key_file<scheme>(path, options);
  auto signer = hbs::file_signer<scheme>::open(path, options);

  if (!public_key || !signer) return 1;
  const auto signature = signer->sign(hbs::bytes_of("firmware"));
  const bool is_locked = !hbs::file_signer<scheme>::open(path);
  std::puts(to_string(signature).c_str());
  return signature && is_locked ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
