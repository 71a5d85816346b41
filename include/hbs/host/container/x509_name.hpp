// The name of a subject or an issuer (RFC 5280 section 4.1.2.4).
#pragma once

#include <optional>

#include "hbs/host/container/der_builder.hpp"

namespace hbs::inline HBS_ISA {

/// One attribute of a name, such as its common name.
struct name_attribute {
  byte_vector type;   ///< The OID, without tag or length.
  std::uint8_t tag;   ///< The ASN.1 type of the value, such as 0x0C for UTF8String.
  byte_vector value;  ///< The value, without tag or length.

  /// Makes an attribute from an OID, and a value that still has its tag and length. It returns
  /// nothing unless `value` is exactly one DER element.
  static std::optional<name_attribute> with_der(byte_view type, byte_view value) {
    container_fault fault = container_fault::none;
    const detail::der_element found = detail::der_reader(value, fault).next();
    if (found.whole.empty() || found.whole.size() != value.size()) return std::nullopt;
    return {{detail::concatenated({type}), found.tag, detail::concatenated({found.contents})}};
  }

  /// Returns the value with its tag and length.
  [[nodiscard]] byte_vector value_in_der() const { return detail::der_of(tag, {value}); }
};

/// The name of a subject or an issuer, as a list of steps with the most general first. Each step is
/// a set of attributes, and nearly always has just one.
using x509_name = std::vector<std::vector<name_attribute>>;

/// Returns a name in DER, as `certificate_terms` and `request_signed_part` take it.
inline byte_vector write_x509_name(const x509_name& name) {
  using namespace detail;
  byte_vector steps;
  for (const std::vector<name_attribute>& step : name) {
    std::vector<byte_vector> members;
    members.reserve(step.size());
    for (const name_attribute& one : step)
      members.push_back(der_of(der_sequence, {der_of(der_oid, {one.type}), one.value_in_der()}));
    append(steps, der_set_of(der_set, members));
  }
  return der_of(der_sequence, {steps});
}

/// Reads a name from DER. It returns nothing if the name is malformed.
inline std::optional<x509_name> read_x509_name(byte_view der) {
  using namespace detail;
  container_fault fault = container_fault::none;
  x509_name name;
  for (der_reader steps = enter_file(der, fault, asn1_rules::der); !steps.at_end();) {
    der_reader members = steps.enter(der_set);
    name.emplace_back();
    do {
      der_reader pair = members.enter(der_sequence);
      const byte_view type = pair.take(der_oid).contents;
      const der_element value = pair.next();
      pair.require(pair.at_end() && !type.empty() && type.back() < 0x80);
      name.back().push_back({concatenated({type}), value.tag, concatenated({value.contents})});
    } while (!members.at_end());
  }
  return fault == container_fault::none ? std::optional(name) : std::nullopt;
}

}  // namespace hbs::inline HBS_ISA
