#include "seed.hpp"

#include <cctype>
#include <string>
#include <utility>

#include "load.hpp"

namespace cli {
namespace {

[[noreturn]] void refuse_seed(const whole_file& file, const std::string& why) {
  throw failure(file.path() + ": " + why);
}

[[noreturn]] void refuse_seed_size(const whole_file& file, const hbs::parameters& set,
                                   const std::string& found) {
  const bool is_lms = set.scheme == hbs::family::lms || set.scheme == hbs::family::hss;
  refuse_seed(file, std::string(to_string(hbs::status::wrong_seed_length)) + ": " + found +
                        ", where " + name_of(set).c_str() + " takes " +
                        std::to_string(seed_size(set)) +
                        (is_lms ? " bytes (SEED || I)" : " bytes (SK_SEED || SK_PRF || PUB_SEED)"));
}

/// A key can have the size of a seed.
void refuse_keys_as_seeds(const whole_file& file) {
  const content given(file.contents());
  if (given.belongs_to_a_key())
    refuse_seed(file, "this is " + to_string(given.kind()) + ", and not a seed");
  if (given.is_public_key()) refuse_seed(file, "this is a public key, and not a seed");
}

/// How many of a text's characters pass `test`.
template <class Test>
std::size_t count_of(const hbs::detail::text_view& text, const Test& test) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) count += test(text[i]) ? 1U : 0U;
  return count;
}

/// Random bytes of a seed's length pass for text less than once in 10^10 times.
bool is_mostly_text(const hbs::detail::text_view& text) {
  const std::size_t typed =
      count_of(text, [](std::uint8_t c) { return std::isprint(c) != 0 || std::isspace(c) != 0; });
  return text.size() != 0 && (text.is_printable() || 10 * typed >= 9 * text.size());
}

/// Mistyped hex and a row of words are both valid base64, and neither is meant as that.
bool is_meant_as_base64(const hbs::detail::text_view& text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == ' ' && std::isalnum(text[i - 1]) != 0 && std::isalnum(text[i + 1]) != 0)
      return false;
  }
  return 8 * count_of(text, [](std::uint8_t c) { return std::isxdigit(c) != 0; }) <
         7 * count_of(text, [](std::uint8_t c) { return std::isalnum(c) != 0; });
}

hbs::byte_view decode_seed(const whole_file& file, const hbs::parameters& set,
                           hbs::byte_span room) {
  const hbs::detail::text_view text(file.contents());
  auto spelled = hbs::detail::decode_bare_text(text);
  const bool is_hex = spelled && spelled->encoding == hbs::file_encoding::hex;
  if (spelled && !is_hex && !is_meant_as_base64(text)) spelled.reset();
  const bool fits = spelled && spelled->contents.size() == seed_size(set);
  if (is_hex && spelled->contents.has_words()) {
    refuse_seed(file,
                "its hex digits are in groups, and a dump of words may have their bytes swapped. "
                "Give the raw file, or plain hex as `xxd -p` prints it");
  }
  if (fits) return spelled->contents.read(room);
  if (content(file.contents()).is_hex_dump()) refuse_seed(file, unread_hex_dump);
  if (spelled) {
    refuse_seed_size(file, set,
                     std::string("it is ") + to_string(spelled->encoding) + " for " +
                         std::to_string(spelled->contents.size()) + " bytes");
  }
  refuse_seed(file, text.skip(0, "0123456789abcdefABCDEFx") >= text.size()
                        ? "it has an odd number of hex digits, so one is lost or extra"
                        : "it is text, but neither plain hex nor base64");
}

}  // namespace

hbs::foreign_key read_seed(const whole_file& file, const hbs::parameters& set, std::uint64_t next) {
  refuse_keys_as_seeds(file);
  const secret_buffer room(seed_size(set));
  const bool is_text = is_mostly_text(hbs::detail::text_view(file.contents()));
  const hbs::byte_view seed = is_text ? decode_seed(file, set, room.bytes()) : file.contents();
  auto key = hbs::foreign_key::from_seed(set, seed, next);
  if (key) return *std::move(key);
  const bool has_newline = seed.size() == seed_size(set) + 1 && seed.back() == '\n';
  refuse_seed_size(file, set,
                   (has_newline ? "with a newline at its end, it has " : "") +
                       std::to_string(seed.size()) + " bytes");
}

}  // namespace cli
