// Moves the last 4,096 indexes of release.key into backup.key, and skips to index 1,000.

#include <hbs/host.hpp>
#include <iostream>

namespace {

hbs::host_error split_and_skip() {
  auto key = hbs::key_file::open("release.key");
  if (!key) return key.error();
  const auto moved = hbs::split_key_file(*key, "backup.key", 4096);
  if (!moved) return moved.error();
  return key->store.advance(1000);
}

}  // namespace

int main() {
  const hbs::host_error failed = split_and_skip();
  std::cout << to_string(failed) << '\n';
  return failed ? 1 : 0;
}
