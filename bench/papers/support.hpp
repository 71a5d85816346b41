// What the measuring programs share: seeded bytes, and CSV on standard output.
#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <hbs/base/bytes.hpp>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "../support.hpp"

namespace papers {

using bench::require;
using bench::seconds_for;

/// The same bytes on every platform, so that counts can be reproduced. Not for real keys.
class seeded_bytes {
 public:
  explicit seeded_bytes(std::uint64_t seed) : generator_(seed) {}

  bool operator()(hbs::byte_span out) {
    for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(generator_());
    return true;
  }

  template <std::size_t N = 32>
  hbs::bytes<N> next() {
    hbs::bytes<N> out;
    (*this)(out);
    return out;
  }

 private:
  std::mt19937_64 generator_;
};

/// One line of CSV. No cell may hold a comma.
template <class... Cells>
void print_row(const Cells&... cells) {
  std::string line;
  const auto add = [&]<class Cell>(const Cell& cell) {
    if constexpr (std::is_arithmetic_v<Cell>) {
      line += std::to_string(cell);
    } else {
      line += cell;
    }
    line += ',';
  };
  (add(cells), ...);
  line.pop_back();
  std::puts(line.c_str());
}

/// A verb, and the numbers after it.
struct command {
  std::string_view verb;
  std::vector<unsigned> numbers;

  [[nodiscard]] bool is(std::string_view name, std::size_t count) const {
    return verb == name && numbers.size() == count;
  }
};

/// `run` returns false for a command that it does not know.
inline int run_program(int argc, char** argv, const char* usage, bool (*run)(const command&)) {
  try {
    command asked{argc > 1 ? argv[1] : "", {}};
    for (int i = 2; i < argc; ++i) {
      asked.numbers.push_back(static_cast<unsigned>(std::stoul(argv[i])));
    }
    if (run(asked)) return 0;
    std::fputs(usage, stderr);
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return 1;
  }
}

}  // namespace papers
