// Signs a file, and writes the signature beside it. Usage: sign_release KEY IMAGE

#include <hbs/host.hpp>
#include <iostream>
#include <string>

#include "output.hpp"
#include "read_file.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  using scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;  // what `hbs keygen` makes
  auto signer = hbs::file_signer<scheme>::open(argv[1]);
  if (!signer) return fail(signer);
  const auto image = read_file(argv[2]);
  const auto signature = signer->sign(image);
  if (!signature) return fail(signature);
  if (!write_file(std::string(argv[2]) + ".sig", signature->bytes)) return 1;

  const hbs::verdict answer = hbs::verify<scheme>(signer->public_key(), image, signature->bytes);
  std::cout << "index " << signature->index << ": " << to_string(answer) << '\n';
  return answer == hbs::verdict::valid ? 0 : 1;
}
