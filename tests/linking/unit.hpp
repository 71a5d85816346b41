#pragma once

#include "hbs/base/bytes.hpp"

/// Each makes keys, signs and verifies, and leaves a key's fingerprint in `name`.
bool wide_unit(hbs::bytes<32>& name);
bool baseline_unit(hbs::bytes<32>& name);
