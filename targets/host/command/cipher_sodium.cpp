#include "cipher.hpp"
#include "hbs/passphrase.hpp"

namespace cli {

bool has_libsodium() { return true; }

std::shared_ptr<hbs::key_cipher> cipher_for(std::string_view passphrase) {
  return std::make_shared<hbs::passphrase_cipher>(passphrase);
}

}  // namespace cli
