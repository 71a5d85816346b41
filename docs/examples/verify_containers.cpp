// Writes the payload of a COSE message, and then verifies a file by its detached CMS.
// Usage: verify_containers RAW_KEY COSE CMS FILE

#include <fstream>
#include <iostream>

#include "read_file.hpp"

#include <hbs/container.hpp>

using scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;

namespace {

void install(hbs::byte_view image) {
  std::cout.write(reinterpret_cast<const char*>(image.data()), std::ssize(image));
}

bool install_if_genuine(hbs::byte_view key, hbs::byte_view update) {
  const auto checked = hbs::verify_cose_sign1<scheme>(key, update);
  if (checked.answer != hbs::verdict::valid) return false;
  install(checked.content.payload);
  return true;
}

bool is_genuine(hbs::byte_view key, hbs::byte_view cms, const char* path) {
  const auto feed = [path](hbs::message_sink sink) {
    std::ifstream file(path, std::ios::binary);
    hbs::bytes<4096> piece;
    while (file) {
      file.read(reinterpret_cast<char*>(piece.data()), piece.size());
      sink(hbs::byte_view(piece).first(static_cast<std::size_t>(file.gcount())));
    }
    return file.eof();
  };
  return hbs::verify_cms<scheme>(key, cms, {feed, 0}).answer == hbs::verdict::valid;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  const auto key = read_file(argv[1]);
  const bool both =
      install_if_genuine(key, read_file(argv[2])) && is_genuine(key, read_file(argv[3]), argv[4]);
  return both ? 0 : 1;
}
