// The command's one use of libsodium. cipher_sodium.cpp has it, and cipher_none.cpp stands in for
// it in a build without that library.
#pragma once

#include <memory>
#include <string_view>

#include "hbs/host/key_cipher.hpp"

namespace cli {

bool has_libsodium();

/// Returns null in a build without libsodium.
std::shared_ptr<hbs::key_cipher> cipher_for(std::string_view passphrase);

}  // namespace cli
