// What `hbs inspect` shows of a signature or a container.
#pragma once

#include <optional>

#include "fields.hpp"
#include "hbs/container.hpp"

namespace cli {

/// The sets that a raw signature may be of, its scheme, its size and its index.
struct signature_facts {
  std::string params;
  hbs::family scheme;
  field index;
};

/// Nothing if these bytes are no whole signature.
std::optional<signature_facts> facts_of_signature(hbs::byte_view raw);

/// Its type, for the field of that name.
const char* type_of(const hbs::container_outline& outline);

/// All but the key that it may hold.
fields about_container(const hbs::container_outline& outline);

}  // namespace cli
