// For every hash, the engine's work on secrets leaves the same dead stack whatever the seed is. So
// each wipe reaches as deep as the hash did.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "board.h"
#include "hbs/hbs.hpp"

namespace {

using namespace hbs::detail;
using dead_stack = std::array<std::uint32_t, 2048>;

/// Registers are not wiped, and the call that wipes saves a few of them below its work.
constexpr unsigned saved_registers = 4;

hbs::bytes<192> seed;
dead_stack first;
dead_stack dead;

template <class Work>
HBS_NOINLINE void run_and_save(const Work& work) {
  wipe_stack<sizeof dead>();
  work();
  const volatile std::uint32_t* sp = nullptr;
  __asm__ volatile("mov %0, sp" : "=r"(sp));
  for (std::uint32_t& word : dead) word = *--sp;
}

HBS_NOINLINE void set_seed(std::size_t secret_size, std::size_t change) {
  for (std::size_t i = 0; i < seed.size(); ++i)
    seed[i] = static_cast<std::uint8_t>(i * i * 31 + i * 57 + (i < secret_size ? change : 0));
}

/// Runs `work` with two seeds that differ in their first `secret_size` bytes, and counts the words
/// of the dead stack that differ.
template <class Work>
unsigned words_left_by(std::size_t secret_size, const Work& work) {
  set_seed(secret_size, 0);
  run_and_save(work);
  first = dead;
  set_seed(secret_size, 77);
  run_and_save(work);
  unsigned count = 0;
  for (std::size_t i = 0; i < dead.size(); ++i) count += first[i] != dead[i] ? 1U : 0U;
  return count;
}

template <class Scheme>
bool is_clean(const char* name) {
  using tree = tree_of<Scheme, hbs::default_profile>;
  using linking = linking_of<tree>;
  static constexpr hbs::parameters params = Scheme::params;
  static constexpr typename tree::node digest{0x12, 0x34};
  static std::array<typename tree::node, params.trees[0].chains()> out;
  const auto is_wiped = [](const auto& use) {
    const auto work = [&]() HBS_NOINLINE_LAMBDA {
      auto at = linking::template derive_tree<tree>(params, seed, 0, 0);
      use(at);
      return true;
    };
    const std::size_t secret_size = params.scheme == hbs::family::xmss ? 2 * tree::n : tree::n;
    return words_left_by(secret_size, [&] { then_wipe<tree>(work); }) <= saved_registers;
  };
  const bool clean =
      is_wiped([](auto& at) { make_leaves(at.tree, *at.key, 0, std::span(out).first(1)); }) &&
      is_wiped([](auto& at) { sign_digest(at.tree, *at.key, 0, digest, std::span(out)); }) &&
      is_wiped([](auto& at) {
        linking::write_bottom(at, params, seed, 0, flatten(std::span(out).subspan(1)), out[0]);
        wipe_hash_stack<tree>();
      });
  board_print(name);
  board_print(clean ? ": clean\n" : ": FAILED\n");
  return clean;
}

HBS_NOINLINE void leak_the_seed() {
  std::array<volatile std::uint32_t, 8> copy;
  for (std::size_t i = 0; i < copy.size(); ++i) copy[i] = load_be<std::uint32_t>(&seed[4 * i]);
}

}  // namespace

int main() {
  if (words_left_by(32, leak_the_seed) <= saved_registers) return 1;
  const std::array clean{is_clean<hbs::lms_sha256_m32_h5_w4>("LMS, SHA-256"),
                         is_clean<hbs::lms_shake_m32_h5_w4>("LMS, SHAKE256"),
                         is_clean<hbs::lms_shake_m24_h5_w4>("LMS, SHAKE256/192"),
                         is_clean<hbs::xmss_sha2_10_256>("XMSS, SHA-256"),
                         is_clean<hbs::xmss_sha2_10_192>("XMSS, SHA-256/192"),
                         is_clean<hbs::xmss_sha2_10_512>("XMSS, SHA-512"),
                         is_clean<hbs::xmss_shake_10_256>("XMSS, SHAKE128"),
                         is_clean<hbs::xmss_shake_10_512>("XMSS, SHAKE256/512")};
  return std::ranges::count(clean, false) == 0 ? 0 : 1;
}
