// The library's operations on any set, compiled once for all the verbs.
#pragma once

#include <string>

#include "hbs/host.hpp"
#include "input.hpp"

namespace cli {

hbs::public_key create_key(const std::string& path, const hbs::parameters& params,
                           const hbs::key_options& options, const hbs::build_options& build);

hbs::host_result<hbs::public_key> rebuild_key(const std::string& path, const hbs::foreign_key& from,
                                              const hbs::key_options& options,
                                              const hbs::build_options& build);

hbs::host_result<hbs::file_signature> sign_file(hbs::file_signer<>& signer, input_file& message,
                                                const hbs::search_options& search,
                                                const hbs::sign_options& options);

hbs::verdict verify_file(const hbs::public_key& key, input_file& message, hbs::byte_view signature);

hbs::diagnosis diagnose_signature(const hbs::public_key& key, hbs::byte_view signature);

}  // namespace cli
