// Why a signature was rejected, in words that lead to the remedy.
#pragma once

#include <string>

#include "load.hpp"

namespace cli {

std::string explain(hbs::verdict answer, const hbs::public_key& key, const loaded_signature& file);

}  // namespace cli
