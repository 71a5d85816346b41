// Verifies a file against the kind of key that `hbs keygen` makes by default.
// Usage: verify_image RAW_PUBLIC_KEY FILE SIGNATURE

#include <cstdint>
#include <fstream>
#include <hbs/verify.hpp>
#include <iostream>
#include <iterator>
#include <vector>

using image_scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;

namespace {

std::vector<std::uint8_t> read(const char* path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const hbs::verdict answer =
      hbs::verify<image_scheme>(read(argv[1]), read(argv[2]), read(argv[3]));
  std::cout << to_string(answer) << '\n';
  return answer == hbs::verdict::valid ? 0 : 1;
}
