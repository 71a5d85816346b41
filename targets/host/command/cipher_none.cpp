#include "cipher.hpp"

namespace cli {

bool has_libsodium() { return false; }

std::shared_ptr<hbs::key_cipher> cipher_for(std::string_view /*passphrase*/) { return nullptr; }

}  // namespace cli
