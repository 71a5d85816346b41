// The Thumb-2 kernels of the experimental hashes, against the portable code that the host checks.

#include "board.h"
#include "hbs/experimental.hpp"

namespace {

template <class Hash, class Profile>
hbs::bytes<32> digest_of(hbs::byte_view message) {
  hbs::hash_context<Hash, Profile> context;
  context.update(message);
  hbs::bytes<32> out;
  context.finish(out);
  return out;
}

template <class Hash>
bool profiles_agree(const char* name) {
  hbs::bytes<200> message{};
  for (std::size_t size = 0; size < message.size(); ++size) {
    const hbs::byte_view start = hbs::byte_view(message).first(size);
    const hbs::bytes<32> digest = digest_of<Hash, hbs::small_profile>(start);
    if (digest != digest_of<Hash, hbs::fast_profile>(start)) {
      board_print(name);
      board_print(" FAILED\n");
      return false;
    }
    message[size] = digest[0];
  }
  return true;
}

}  // namespace

int main() {
  using namespace hbs::experimental;
  return profiles_agree<keccak_p800<22>>("Keccak-p[800, 22]") &&
                 profiles_agree<keccak_p800<12, 64>>("Keccak-p[800, 12]") &&
                 profiles_agree<gimli_hash>("Gimli-Hash")
             ? 0
             : 1;
}
