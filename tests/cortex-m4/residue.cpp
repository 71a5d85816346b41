// After key generation and after each signature, the dead stack holds no word of a hash that took
// the seed. A SHA-256 schedule can be run backwards, so its words count too.

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "board.h"
#include "hbs/hbs.hpp"

namespace {

using namespace hbs::detail;
using schedule = std::array<std::uint32_t, 64>;

std::array<std::uint32_t, 1024> dead;
hbs::bytes<96> seed;

HBS_INLINE void save_dead_stack() {
  const volatile std::uint32_t* sp = nullptr;
  __asm__ volatile("mov %0, sp" : "=r"(sp));
  for (std::uint32_t& word : dead) word = *--sp;
}

/// Whether any word of the block's schedule from `first_secret` on, but for padding, was saved.
bool left_behind(const hbs::bytes<64>& block, std::size_t first_secret) {
  schedule w;
  for (std::size_t t = 0; t < w.size(); ++t) {
    w[t] = t < 16 ? load_be<std::uint32_t>(&block[4 * t])
                  : w[t - 16] + sha2_sigma<sha256_spec::sigma0>(w[t - 15]) + w[t - 7] +
                        sha2_sigma<sha256_spec::sigma1>(w[t - 2]);
    if (t < first_secret || w[t] < 0x10000) continue;
    for (const std::uint32_t word : dead) {
      if (word == w[t] || word == __builtin_bswap32(w[t])) return true;
    }
  }
  return false;
}

bool lms_left_behind(std::uint32_t q) {
  for (const std::uint32_t i : {0U, 64U, 65U, 66U, 0xFFFDU}) {
    hbs::bytes<64> block{};
    writer out(block);
    out.write(hbs::byte_view(seed).subspan(32, 16));
    out.u32(q);
    out.number(i << 8U | 0xFFU, 3);
    out.write(hbs::byte_view(seed).first(32));
    out.number(0x80, 1);
    out.number(8 * 55, 8);
    if (left_behind(block, 6)) return true;
  }
  return false;
}

bool xmss_left_behind(std::uint32_t /*q*/) {
  for (const std::uint32_t domain : {4U, 3U}) {
    hbs::bytes<64> block{};
    block[31] = static_cast<std::uint8_t>(domain);
    copy(hbs::byte_view(seed).subspan(domain == 4 ? 0 : 32, 32), hbs::byte_span(block).last(32));
    if (left_behind(block, 8)) return true;
  }
  return false;
}

HBS_NOINLINE void leak_the_seed() {
  std::array<volatile std::uint32_t, 16> copy;
  // LMS hashes the seed from byte 23 of a block, so its words start one byte later than XMSS's.
  for (std::size_t i = 0; i < copy.size(); ++i)
    copy[i] = load_be<std::uint32_t>(&seed[4 * (i / 2) + i % 2]);
}

/// Each scan must find words that are left on purpose.
HBS_NOINLINE bool notices_a_leak() {
  leak_the_seed();
  save_dead_stack();
  return lms_left_behind(0) && xmss_left_behind(0);
}

template <class Scheme>
HBS_NOINLINE bool is_clean(bool (*found)(std::uint32_t q)) {
  using cache = hbs::tree_cache<Scheme, hbs::bds<>>;
  static hbs::bytes<cache::size()> storage;
  static hbs::bytes<Scheme::signature_size> signature;
  const auto forget_the_scan = wipe_stack<sizeof dead>;
  forget_the_scan();
  auto key = hbs::key_from_seed(Scheme::params, cache(storage),
                                hbs::byte_view(seed).first(seed_size(Scheme::params)));
  save_dead_stack();
  if (!key || found(31)) return false;
  hbs::signer signer(*std::move(key), hbs::volatile_store({0, 32}), cache(storage));
  for (std::uint32_t q = 0; q < 32; ++q) {
    forget_the_scan();
    const bool made = static_cast<bool>(signer.sign({}, signature, {.self_check = false}));
    save_dead_stack();
    if (!made || found(q)) return false;
  }
  return true;
}

}  // namespace

int main() {
  for (std::size_t i = 0; i < seed.size(); ++i)
    seed[i] = static_cast<std::uint8_t>(i * i * 31 + i * 57 + 11);
  if (!notices_a_leak()) return 1;
  const bool lms = is_clean<hbs::lms_sha256_m32_h5_w4>(lms_left_behind);
  const bool xmss = is_clean<hbs::basic_xmss<hbs::sha256, 32, 5>>(xmss_left_behind);
  board_print(lms ? "LMS: clean\n" : "LMS: FAILED\n");
  board_print(xmss ? "XMSS: clean\n" : "XMSS: FAILED\n");
  return lms && xmss ? 0 : 1;
}
