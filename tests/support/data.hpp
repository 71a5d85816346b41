// Byte strings for tests.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace test {

using blob = std::vector<std::uint8_t>;
using view = std::span<const std::uint8_t>;

inline blob to_blob(view data) { return {data.begin(), data.end()}; }
inline blob text(const std::string& s) { return {s.begin(), s.end()}; }

inline blob operator+(blob a, view b) {
  for (const std::uint8_t byte : b) a.push_back(byte);
  return a;
}

inline blob big_endian(std::uint64_t value, std::size_t size) {
  blob out(size);
  for (; size > 0; value >>= 8U) out[--size] = static_cast<std::uint8_t>(value);
  return out;
}

inline std::uint64_t number_at(view data, std::size_t offset, std::size_t size = 4) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : data.subspan(offset, size)) value = value << 8U | byte;
  return value;
}

inline blob with_word(blob data, std::size_t offset, std::uint32_t word) {
  for (const std::uint8_t byte : big_endian(word, 4)) data.at(offset++) = byte;
  return data;
}

inline blob flipped(blob data, std::size_t offset) {
  data.at(offset) ^= 1U;
  return data;
}

inline blob from_hex(const std::string& hex) {
  blob out;
  for (std::size_t i = 0; i + 1 < hex.size(); i += 2) {
    out.push_back(static_cast<std::uint8_t>(std::stoul(hex.substr(i, 2), nullptr, 16)));
  }
  return out;
}

/// The same on every run.
class seeded {
 public:
  explicit seeded(std::uint64_t seed = 1) : engine_(seed) {}

  std::uint64_t index_below(std::uint64_t limit) { return engine_() % limit; }
  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(index_below(limit)); }

  blob bytes(std::size_t size) {
    blob out(size);
    for (std::uint8_t& byte : out) byte = static_cast<std::uint8_t>(engine_());
    return out;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace test
