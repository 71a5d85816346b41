#pragma once

#include "hbs/hbs.hpp"

/// Each makes keys, signs and verifies, and leaves a key's fingerprint in `name`.
bool wide_unit(hbs::bytes<32>& name);
bool baseline_unit(hbs::bytes<32>& name);

/// Signs an empty message with the first index of `range`.
/// Its arguments and its result cross between files with different flags.
using signing_function = hbs::result<hbs::public_key>(const hbs::parameters& set,
                                                      hbs::index_range range,
                                                      hbs::byte_span signature,
                                                      const hbs::keygen_options& keygen,
                                                      const hbs::sign_options& signing);
signing_function wide_sign;
signing_function baseline_sign;
