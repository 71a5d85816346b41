// Keccak-p[800] and Gimli-Hash, byte by byte from their specifications, since OpenSSL has neither.

#include <array>
#include <bit>

#include "support/plain.hpp"

namespace plain {
namespace {

using words = std::vector<std::uint32_t>;

/// FIPS 202 algorithm 5.
std::uint32_t rc(unsigned t) {
  unsigned r = 1;
  for (; t > 0; --t) r = (r & 0x80U) != 0 ? (r << 1U) ^ 0x171U : r << 1U;
  return r & 1U;
}

void keccak_round(words& a, unsigned index) {
  static const auto constants = [] {
    std::array<std::uint32_t, 22> all{};
    for (unsigned i = 0; i < 22 * 6; ++i)
      all[i / 6] |= rc(i % 6 + 7 * (i / 6)) << ((1U << i % 6) - 1);
    return all;
  }();
  std::array<std::uint32_t, 5> c{};
  std::array<std::uint32_t, 25> b{};
  for (unsigned i = 0; i < 25; ++i) c[i % 5] ^= a[i];
  for (unsigned i = 0; i < 25; ++i) a[i] ^= c[(i + 4) % 5] ^ std::rotl(c[(i + 1) % 5], 1);
  b[0] = a[0];
  for (unsigned t = 0, x = 1, y = 0; t < 24; ++t) {
    const unsigned next_y = (2 * x + 3 * y) % 5;
    b[y + 5 * next_y] = std::rotl(a[x + 5 * y], static_cast<int>((t + 1) * (t + 2) / 2));
    x = y;
    y = next_y;
  }
  for (unsigned i = 0; i < 25; ++i)
    a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);
  a[0] ^= constants.at(index);
}

void gimli_round(words& s, unsigned r) {
  std::array<std::uint32_t, 4> top{};
  for (unsigned j = 0; j < 4; ++j) {
    const std::uint32_t x = std::rotl(s[j], 24);
    const std::uint32_t y = std::rotl(s[4 + j], 9);
    top[j] = s[8 + j] ^ y ^ ((x & y) * 8);
    s[4 + j] = y ^ x ^ ((x | s[8 + j]) * 2);
    s[8 + j] = x ^ (s[8 + j] * 2) ^ ((y & s[8 + j]) * 4);
  }
  for (unsigned j = 0; j < 4; ++j) s[j] = top[j ^ std::array{1U, 0U, 2U, 0U}[r % 4]];
  if (r % 4 == 0) s[0] ^= 0x9E377900 + r;
}

}  // namespace

blob sponge(const std::string& algorithm, std::size_t size, view data) {
  const auto parts = split(algorithm, '/');
  const bool is_gimli = parts.at(0) == "gimli";
  const std::size_t rate = is_gimli ? 16 : std::stoul(parts.at(2));
  const auto rounds = static_cast<unsigned>(is_gimli ? 24 : std::stoul(parts.at(1)));
  words state(is_gimli ? 12 : 25);
  const auto add = [&](std::size_t at, std::uint32_t byte) {
    state[at / 4] ^= byte << 8 * (at % 4);
  };
  const auto permute = [&] {
    for (unsigned r = rounds; r > 0; --r)
      is_gimli ? gimli_round(state, r) : keccak_round(state, 22 - r);
  };
  for (std::size_t i = 0; i < data.size(); ++i) {
    add(i % rate, data[i]);
    if (i % rate == rate - 1) permute();
  }
  add(data.size() % rate, is_gimli ? 0x01 : 0x1F);
  add(is_gimli ? 47 : rate - 1, is_gimli ? 0x01 : 0x80);
  blob out;
  for (std::size_t i = 0; i < size; ++i) {
    if (i % rate == 0) permute();
    out.push_back(static_cast<std::uint8_t>(state[i % rate / 4] >> 8 * (i % 4)));
  }
  return out;
}

}  // namespace plain
