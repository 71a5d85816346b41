// Makes release.key and its public key, moves its last 4,096 indexes into backup.key, and skips to
// index 1,000.

#include <hbs/host.hpp>

#include "output.hpp"

int main() {
  using scheme = hbs::hss<hbs::lms_sha256_m32_h15_w4>;
  const auto made = hbs::create_key_file<scheme>("release.key");  // never over another
  if (!made) return fail(made);
  const auto pem = hbs::write_public_key(*made, hbs::key_format::pem);
  if (!pem || !write_file("release.key.pub", pem->view())) return 1;

  auto key = hbs::key_file::open("release.key");
  if (!key) return fail(key);
  const auto moved = hbs::split_key_file(*key, "backup.key", 4096);
  if (!moved) return fail(moved);

  const auto left = key->store.advance(1000);
  return left ? 0 : fail(left);
}
