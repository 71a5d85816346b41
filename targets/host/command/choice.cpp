#include "choice.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <numeric>
#include <sstream>
#include <utility>

#include "console.hpp"

namespace cli {
namespace {

std::string letters_and_digits(const std::string& text) {
  std::string kept;
  for (const char c : text) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0)
      kept += static_cast<char>(std::tolower(c));
  }
  return kept;
}

/// Levenshtein's.
std::size_t distance(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replace = diagonal + (c == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// Both spellings of each set. The usual digit width comes first, so that it wins a tie.
std::vector<std::string> set_names() {
  std::vector<std::string> names;
  for (const bool usual : {true, false}) {
    hbs::for_each_registered([&](const hbs::parameters& set) {
      if ((set.trees[0].digit_bits == 4) != usual) return;
      names.emplace_back(name_of(set).view());
      names.emplace_back(type_name_of(set).view().substr(std::string("hbs::").size()));
    });
  }
  return names;
}

std::string explain_unknown(const std::string& name) {
  std::istringstream levels(name + ",");
  for (std::string level; std::getline(levels, level, ',');) {
    if (hbs::find_parameters(level)) continue;
    return (level == name ? "" : " '" + level + "'") + suggestion(level, set_names()) +
           " (`hbs params` lists them)";
  }
  return "; only LMS sets can be joined by commas";
}

}  // namespace

std::string suggestion(const std::string& typed, const std::vector<std::string>& names) {
  const std::string plain = letters_and_digits(typed.substr(0, 100));
  std::size_t best = plain.size() / 2 + 1;
  std::string found;
  for (const std::string& name : names) {
    const std::size_t apart = distance(plain, letters_and_digits(name));
    if (apart < best) found = "; did you mean " + name + "?";
    best = std::min(best, apart);
  }
  return found;
}

hbs::parameters signing_parameters(const std::string& name, std::optional<hbs::family> scheme) {
  const auto found = hbs::find_parameters(name, scheme);
  if (found && hbs::can_sign_with(*found)) return *found;
  const hbs::status problem = found ? hbs::status::mixed_hashes : found.error();
  throw failure("--params '" + name + "': " + to_string(problem) +
                (problem == hbs::status::unknown_parameters ? explain_unknown(name) : ""));
}

}  // namespace cli
