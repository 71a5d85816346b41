// Gets a passphrase, from a file or from the terminal.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "commands.hpp"

namespace cli {

/// Returns the cipher for a key that is about to be encrypted. Without a `file` it asks twice.
/// `option` is the one that names such a file.
std::shared_ptr<hbs::key_cipher> new_cipher(const std::string& key,
                                            const std::optional<std::string>& file,
                                            const std::string& option = "--passphrase-file");

/// Returns the options of `args`, with a cipher if the key is to be encrypted.
hbs::key_options options_for_new_key(const keygen_arguments& args);

/// Decodes a key's secret, with its passphrase if it is encrypted.
hbs::opened_key unlock(hbs::key_file key, const secret_arguments& args);

/// Refuses a passphrase file that is also the input `other`.
void check_apart(const std::optional<std::string>& passphrase_file, const std::string& other);

/// Refuses two names for the descriptor of one regular file, which would give its first line twice.
void check_two_lines(const std::optional<std::string>& old_file,
                     const std::optional<std::string>& new_file);

}  // namespace cli
