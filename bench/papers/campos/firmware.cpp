// Measures one operation of the design HBS_DESIGN on the hash HBS_HASH. The estimator loads the
// job, and the signatures to verify, into flash.

#include <cstdint>
#include <new>
#include <tuple>
#include <utility>

#include "board.h"
#include "designs.hpp"

namespace campos {
namespace {

struct cycle_counter {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): DWT CYCCNT
  static std::uint32_t now() { return *reinterpret_cast<volatile std::uint32_t*>(0xE0001004); }
};

using counted = ex::counting<sha256, cycle_counter>;
using shapes = HBS_DESIGN<HBS_HASH>;

struct job {
  enum : std::uint8_t { keygen, keygen_and_sign, verify } operation;
  std::uint8_t shape;
  std::uint8_t tree_height;
  std::uint8_t samples;
};

constexpr std::uintptr_t job_address = 0x08000000;
constexpr std::uintptr_t samples_address = 0x08001000;

template <class Record>
const Record* at(std::uintptr_t address) {
  return reinterpret_cast<const Record*>(address);  // NOLINT(performance-no-int-to-ptr): in flash
}

/// Prints cycles, stack, calls, blocks and cycles in hashing. Only `counted` has the last three.
template <class Work>
void measure(Work work) {
  counted::counts = {};
  const board_cost cost = board_measure([](void* it) { (*static_cast<Work*>(it))(); }, &work);
  const ex::hash_counts counts = counted::counts;
  for (const std::uint64_t figure : {std::uint64_t{cost.cycles}, std::uint64_t{cost.stack},
                                     counts.calls, counts.blocks, counts.ticks}) {
    board_print_number(figure);
    board_print(" ");
  }
  board_print("\n");
}

template <class Scheme>
bool measure_verify(const hbs::byte_view& key, const hbs::byte_view& message,
                    const hbs::byte_view& signature) {
  hbs::verdict answer = hbs::verdict::invalid;
  measure([&] { answer = hbs::verify<Scheme>(key, message, signature); });
  return answer == hbs::verdict::valid;
}

using verifier = bool (*)(const hbs::byte_view&, const hbs::byte_view&, const hbs::byte_view&);

/// As in the paper: no traversal state, and no self-checks.
template <class Scheme>
bool measure_signer(const hbs::parameters& params, bool signs, verifier check) {
  using made = hbs::result<hbs::private_key>;
  using no_cache = hbs::tree_cache<up_to<Scheme>, hbs::recompute>;
  // The key is made where the caller keeps it, as a returned value is.
  alignas(made) static hbs::bytes<sizeof(made)> place;
  const hbs::byte_view own_seed = hbs::byte_view(seed).first(seed_size(params));
  made* key = nullptr;
  measure([&] { key = new (place.data()) made(hbs::key_from_seed(params, no_cache(), own_seed)); });
  if (!*key || !signs) return static_cast<bool>(*key);

  static constexpr hbs::sign_options options{.self_check = false, .confirm_roots = false};
  static constexpr hbs::bytes<32> message{};
  static hbs::bytes<8192> signature;
  hbs::signer signer(std::move(**key), hbs::volatile_store({0, 1}), no_cache());
  bool done = false;
  measure([&] { done = static_cast<bool>(signer.sign(message, signature, options)); });
  return done &&
         (check == nullptr || check(signer.public_key().raw(), message,
                                    hbs::byte_view(signature).first(signature_size(params))));
}

/// Two layers of height 5 sign with the code of one.
template <std::size_t Shape>
bool run(const job& given) {
  using scheme = std::tuple_element_t<Shape, shapes>;
  if (given.operation != job::verify) {
    const hbs::parameters params = with_tree_height(scheme::params, given.tree_height);
    return measure_signer<std::tuple_element_t<Shape % 2, shapes>>(
        params, given.operation == job::keygen_and_sign,
        params == scheme::params ? measure_verify<scheme> : nullptr);
  }
  bool valid = true;
  for (const auto& one : std::span(at<sample<scheme>>(samples_address), given.samples)) {
    valid = valid && measure_verify<scheme>(one.public_key, one.message, one.signature);
  }
  return valid;
}

bool run_job() {
  const job& given = *at<job>(job_address);
  if (given.shape == 0) return run<0>(given);
  return given.shape == 1 ? run<1>(given) : given.shape == 2 && run<2>(given);
}

}  // namespace
}  // namespace campos

int main() { return campos::run_job() ? 0 : 1; }
