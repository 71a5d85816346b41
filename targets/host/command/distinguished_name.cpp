#include "distinguished_name.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>
#include <string_view>

#include "console.hpp"

namespace cli {
namespace {

constexpr std::size_t longest_name = 4096;
constexpr std::uint8_t utf8_string = 0x0C;
constexpr std::uint8_t printable_string = 0x13;
constexpr std::uint8_t ia5_string = 0x16;
/// What must be escaped wherever it stands in a value (RFC 4514 section 2.4).
constexpr std::string_view special_characters = R"("+,;<>\)";

struct attribute_type {
  std::string_view keyword;
  std::string_view oid;
  std::uint8_t tag = utf8_string;
  std::size_t longest = longest_name;
};

/// Those of RFC 4514 section 3, and two more that are common. RFC 5280 appendix A gives the rest.
constexpr std::array<attribute_type, 11> attribute_types{{
    {"CN", "2.5.4.3", utf8_string, 64},
    {"L", "2.5.4.7", utf8_string, 128},
    {"ST", "2.5.4.8", utf8_string, 128},
    {"O", "2.5.4.10", utf8_string, 64},
    {"OU", "2.5.4.11", utf8_string, 64},
    {"C", "2.5.4.6", printable_string},
    {"STREET", "2.5.4.9"},
    {"DC", "0.9.2342.19200300.100.1.25", ia5_string},
    {"UID", "0.9.2342.19200300.100.1.1"},
    {"serialNumber", "2.5.4.5", printable_string, 64},
    {"emailAddress", "1.2.840.113549.1.9.1", ia5_string, 255},
}};

[[noreturn]] void refuse_name(const std::string& why) { throw failure("--subject: " + why); }

/// X.690 section 8.19.
hbs::byte_vector oid_from(std::string_view dotted) {
  std::vector<std::uint64_t> arcs;
  bool is_good = true;
  for (const auto part : std::views::split(dotted, '.')) {
    const auto [end, error] =
        std::from_chars(part.data(), part.data() + part.size(), arcs.emplace_back());
    is_good = is_good && error == std::errc{} && end == part.data() + part.size();
  }
  if (!is_good || arcs.size() < 2 || arcs[0] > 2 || arcs[1] >= (arcs[0] < 2 ? 40 : 1U << 31U)) {
    refuse_name(
        "'" + std::string(dotted) +
        "' is not CN, O, OU, C, L, ST, STREET, DC, UID, serialNumber, emailAddress or an OID");
  }
  arcs[1] += 40 * arcs[0];
  hbs::byte_vector oid;
  for (const std::uint64_t arc : std::span(arcs).subspan(1)) {
    for (unsigned shift = 63; shift > 0; shift -= 7) {
      if (arc >> shift != 0) oid.push_back(static_cast<std::uint8_t>(0x80U | arc >> shift));
    }
    oid.push_back(static_cast<std::uint8_t>(arc & 0x7FU));
  }
  return oid;
}

std::string dotted_form_of(hbs::byte_view oid) {
  std::string text;
  std::uint64_t arc = 0;
  for (const std::uint8_t byte : oid) {
    arc = arc << 7U | (byte & 0x7FU);
    if (byte >= 0x80) continue;
    if (text.empty()) {
      const std::uint64_t first = std::min<std::uint64_t>(arc / 40, 2);
      text = std::to_string(first);
      arc -= 40 * first;
    }
    text += '.' + std::to_string(std::exchange(arc, 0));
  }
  return text;
}

/// Takes two hex digits off the front of `text`, if it has them.
std::optional<char> take_hex_pair(std::string_view& text) {
  unsigned value = 0;
  if (text.size() < 2) return std::nullopt;
  const char* const end = &text[1] + 1;
  if (std::from_chars(&text.front(), end, value, 16).ptr != end) return std::nullopt;
  text.remove_prefix(2);
  return static_cast<char>(value);
}

void skip_spaces(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
}

bool ends_value(std::string_view text) {
  return text.empty() || text.front() == ',' || text.front() == '+';
}

/// Takes what follows a backslash.
char take_escaped(std::string_view& text) {
  if (const auto byte = take_hex_pair(text)) return *byte;
  const char next = text.empty() ? '\0' : text.front();
  if (special_characters.find(next) == std::string_view::npos && next != ' ' && next != '#' &&
      next != '=')
    refuse_name(
        R"(a backslash must stand before a special character or two hex digits. Write \\ for a backslash itself)");
  text.remove_prefix(1);
  return next;
}

/// Takes a value, without the spaces after it that are not escaped.
std::string take_text_value(std::string_view& text) {
  std::string value;
  std::size_t kept = 0;
  while (!ends_value(text)) {
    const char next = text.front();
    text.remove_prefix(1);
    if (next != '\\' && special_characters.find(next) != std::string_view::npos)
      refuse_name(std::string("write \\") + next + " for the character " + next +
                  R"(. A value is never in quotes: write O=Acme\, Inc. for one with a comma)");
    value += next == '\\' ? take_escaped(text) : next;
    if (next != ' ') kept = value.size();
  }
  return value.substr(0, kept);
}

void check_value(const attribute_type& type, const std::string& value) {
  constexpr std::string_view printable_set =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 '()+,-./:=?";
  const std::string whose = "the value of " + std::string(type.keyword);
  if (value.empty()) refuse_name(whose + " is empty");
  if (!is_valid_text(value)) refuse_name(whose + " is not UTF-8");
  if (printable(value) != value) refuse_name(whose + " has a control character");
  if (type.keyword == "C" && (value.size() != 2 || value.find_first_not_of(printable_set.substr(
                                                       0, 26)) != std::string::npos))
    refuse_name(whose + " must be a country's two capital letters, such as DE");
  if (type.tag == printable_string && value.find_first_not_of(printable_set) != std::string::npos)
    refuse_name(whose + " may have only plain letters, digits, spaces and '()+,-./:=?");
  if (type.tag == ia5_string &&
      std::ranges::any_of(hbs::bytes_of(value), [](std::uint8_t c) { return c >= 0x80; }))
    refuse_name(whose + " must be ASCII");
}

/// Null for a type that has no keyword.
const attribute_type* known_type(hbs::byte_view oid) {
  const auto* const found =
      std::ranges::find(attribute_types, dotted_form_of(oid), &attribute_type::oid);
  return found != attribute_types.end() ? found : nullptr;
}

/// The result may point into `word`.
attribute_type type_named(const std::string& word) {
  for (const attribute_type& type : attribute_types) {
    if (lower_case(std::string(type.keyword)) == lower_case(word)) return type;
  }
  const attribute_type* const known = known_type(oid_from(word));
  return known != nullptr ? *known : attribute_type{word, word};
}

bool is_text_tag(std::uint8_t tag) {
  return tag == utf8_string || tag == printable_string || tag == ia5_string;
}

hbs::name_attribute take_attribute(std::string_view& text) {
  skip_spaces(text);
  const std::size_t equals = text.find_first_of("=,+");
  if (equals == std::string_view::npos || text[equals] != '=') {
    refuse_name(
        "'" + std::string(text.substr(0, equals)) +
        R"(' is not TYPE=VALUE, as in CN=Root,O=Example. Inside a value, write \, for a comma and \+ for a plus)");
  }
  const std::string word(text.substr(0, text.substr(0, equals).find_last_not_of(' ') + 1));
  text.remove_prefix(equals + 1);
  skip_spaces(text);
  attribute_type type = type_named(word);
  const hbs::byte_vector oid = oid_from(type.oid);
  if (!text.starts_with('#')) {
    const std::string value = take_text_value(text);
    check_value(type, value);
    return {oid, type.tag, {value.begin(), value.end()}};
  }
  text.remove_prefix(1);
  std::string der;
  while (const auto byte = take_hex_pair(text)) der += *byte;
  skip_spaces(text);
  const auto found = hbs::name_attribute::with_der(oid, hbs::bytes_of(der));
  if (!found || !ends_value(text) || !is_text_tag(found->tag) ||
      (type.tag != utf8_string && found->tag != type.tag))
    refuse_name(
        R"(a value that starts with # is the DER of a string of the right type, in hex. Write \# for the character itself)");
  type.tag = found->tag;
  check_value(type, {found->value.begin(), found->value.end()});
  return *found;
}

std::string attribute_text(const hbs::name_attribute& one) {
  const attribute_type* const known = known_type(one.type);
  const std::string value(one.value.begin(), one.value.end());
  std::string text =
      (known != nullptr ? std::string(known->keyword) : dotted_form_of(one.type)) + '=';
  if (known == nullptr || !is_text_tag(one.tag) || value.empty() || printable(value) != value)
    return text + '#' + hbs::detail::in_hex(one.value_in_der());
  for (std::size_t i = 0; i < value.size(); ++i) {
    const bool is_special = special_characters.find(value[i]) != std::string_view::npos ||
                            (value[i] == '#' && i == 0) ||
                            (value[i] == ' ' && (i == 0 || i + 1 == value.size()));
    if (is_special) text += '\\';
    text += value[i];
  }
  return text;
}

}  // namespace

hbs::byte_vector parse_distinguished_name(const std::string& text) {
  if (text.size() > longest_name)
    refuse_name("it is over " + std::to_string(longest_name) + " bytes");
  if (text.starts_with('/'))
    refuse_name(
        "write CN=Root,O=Example as RFC 4514 does, and not /O=Example/CN=Root as OpenSSL does");
  hbs::x509_name name(1);
  for (std::string_view rest = text;; rest.remove_prefix(1)) {
    hbs::name_attribute next = take_attribute(rest);
    if (std::ranges::count(name.back(), next.type, &hbs::name_attribute::type) != 0)
      refuse_name(R"(a + joins two values of one type. Inside a value, write \+ for a plus)");
    name.back().push_back(std::move(next));
    if (rest.empty()) break;
    if (rest.front() == ',') name.emplace_back();
  }
  std::ranges::reverse(name);  // The text starts with the last step.
  return hbs::write_x509_name(name);
}

std::optional<std::string> overlong_attribute_in(hbs::byte_view der) {
  for (const auto& step : hbs::read_x509_name(der).value_or(hbs::x509_name())) {
    for (const hbs::name_attribute& one : step) {
      const attribute_type* const type = known_type(one.type);
      const auto characters =
          std::ranges::count_if(one.value, [](std::uint8_t byte) { return byte / 64 != 2; });
      if (type != nullptr && std::cmp_greater(characters, type->longest))
        return std::string(type->keyword);
    }
  }
  return std::nullopt;
}

std::string distinguished_name_text(hbs::byte_view der) {
  auto name = hbs::read_x509_name(der);
  if (!name) return "(malformed)";
  std::ranges::reverse(*name);
  std::string text;
  for (const std::vector<hbs::name_attribute>& step : *name) {
    for (const hbs::name_attribute& one : step) text += attribute_text(one) + '+';
    text.back() = ',';
  }
  return text.substr(0, text.size() - 1);
}

}  // namespace cli
