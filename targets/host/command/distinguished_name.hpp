// The names in certificates, as RFC 4514 spells them: "CN=Root,O=Example".
#pragma once

#include <optional>
#include <string>

#include "hbs/host/containers.hpp"

namespace cli {

/// Returns the DER of a name. It throws if the text could be meant in two ways.
hbs::byte_vector parse_distinguished_name(const std::string& text);

/// The type of an attribute that has more characters than RFC 5280 appendix A allows, if any has.
std::optional<std::string> overlong_attribute_in(hbs::byte_view der);

/// The text of a name in DER.
std::string distinguished_name_text(hbs::byte_view der);

}  // namespace cli
