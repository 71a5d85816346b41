// Verifies a file under a key that is built in. Usage: verify_image IMAGE SIGNATURE

#include <iostream>

#include "read_file.hpp"

#include <hbs/verify.hpp>
#include "release_key.h"  // from `hbs pubkey release.key --format c`

using scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;  // what `hbs keygen` makes

bool is_genuine(hbs::byte_view image, hbs::byte_view signature) {
  return hbs::verify<scheme>(hbs_public_key, image, signature) == hbs::verdict::valid;
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const bool genuine = is_genuine(read_file(argv[1]), read_file(argv[2]));
  std::cout << (genuine ? "genuine\n" : "REJECTED\n");
  return genuine ? 0 : 1;
}
