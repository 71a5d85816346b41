// Runs the library's search and digit code, for the comparison with Perin et al.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <hbs/experimental.hpp>
#include <hbs/hbs.hpp>
#include <limits>
#include <utility>
#include <vector>

#include "support.hpp"

namespace papers {
namespace {

namespace detail = hbs::detail;

constexpr const char* usage = R"(usage: hbs_perin VERB NUMBERS
  field W M                              the checksum's field, for a digest of M bits
  steps MESSAGES CASE                    the verifier's steps for each message
  passes MESSAGES CASE                   its passes on 16 and 32 lanes
  time PORTABLE MESSAGES PASSES CASE...  XMSS signing and verifying, at W = 4 or 8
  search TRIES PASSES                    one signature, searching the randomizer
A CASE is W ONES TRIES AIM LANES. ONES is 1 for WOTS-B, and AIM numbers an hbs::search_aim.
)";

using hbs::standard_digits;
using hbs::experimental::ones_padded_digits;
using node = hbs::bytes<32>;

struct search_case {
  static constexpr std::size_t numbers = 5;

  explicit search_case(std::span<const unsigned> n)
      : w(n[0]), ones(n[1] != 0), search{n[2], static_cast<hbs::search_aim>(n[3]), n[4]} {
    require(w >= 4 && w <= 16 && n[3] <= 2, "W must be 4 to 16, and AIM 0 to 2");
  }

  unsigned w;
  bool ones;
  hbs::search_options search;
};

/// Its digits have 4 bits or more, as the shape says at run time.
template <class Digits>
using tree_of = detail::xmss_tree<hbs::sha256, 32, hbs::default_profile, 4, hbs::bitmask_tweak,
                                  hbs::l_tree, Digits>;

void print_field(unsigned w, unsigned m) {
  require(w >= 1 && w <= 16 && m >= 8, "W must be 1 to 16, and M at least 8");
  const detail::digit_counts counts(m / 8, w);
  const unsigned digits = counts.total - counts.message;
  const std::uint32_t padding = ones_padded_digits::checksum_field(0, m / 8, w);
  unsigned spared = 0;
  for (unsigned i = 0; i < digits; ++i) spared += padding >> i * w & ((1U << w) - 1);
  print_row("checksum_bits,field_bits,spared_steps");
  print_row(counts.checksum_bits, digits * w, spared);
}

/// The digest that the signer would sign, after its search for a nonce.
template <class Tree>
node searched_digest(Tree& tree, const hbs::search_options& search, const node& message,
                     const node& randomizer) {
  const auto begin = [&](auto& stream) {
    tree.inputs.start_message(stream, randomizer, node{}, 0);
    stream.update(message);
  };
  hbs::search_nonce nonce{};
  require(detail::nonce_search::find(tree, search, nonce, begin) == hbs::status::ok,
          "the search failed");
  detail::serial_stream<typename Tree::context> stream;
  begin(stream);
  stream.absorb(nonce);
  node digest;
  tree.inputs.hash.finish(stream, digest);
  return digest;
}

using chain_jobs = std::span<const hbs::chain_stretch>;

/// Gives `report` the verifier's chains for each message. Every case sees the same messages.
template <class Digits>
void walk_messages(const search_case& asked, unsigned messages,
                   const std::function<void(chain_jobs)>& report) {
  tree_of<Digits> tree({hbs::hash_id::sha256, 32, 10, static_cast<std::uint8_t>(asked.w)}, node{});
  seeded_bytes random(1);
  std::vector<hbs::chain_stretch> jobs(tree.chains);
  for (unsigned i = 0; i < messages; ++i) {
    const node message = random.next();
    const node digest = searched_digest(tree, asked.search, message, random.next());
    const detail::digit_string digits(tree, digest);
    for (unsigned chain = 0; chain < tree.chains; ++chain) {
      jobs[chain] = {digits[chain], static_cast<std::uint16_t>(tree.chain_end())};
    }
    report(jobs);
  }
}

unsigned steps_of(chain_jobs jobs) {
  unsigned steps = 0;
  for (const hbs::chain_stretch& job : jobs) steps += job.length();
  return steps;
}

/// Stands in for both the tree and the lanes, so that the library's own scheduler is counted.
template <std::size_t Width>
struct pass_counter {
  struct lanes {
    static constexpr std::size_t width = Width;
    static constexpr std::size_t crews = 1;
    template <std::size_t N>
    struct node {};
  };

  static constexpr std::size_t n = 32;

  void step(const auto&... /*position and value*/) { ++passes; }

  static unsigned count(chain_jobs jobs) {
    unsigned longest = 1;
    for (const hbs::chain_stretch& job : jobs) longest = std::max(longest, job.length());
    detail::job_queue queue(jobs, longest);
    pass_counter counter;
    const auto no_value = [](const auto&... /*job and lane*/) { return detail::chain_place{}; };
    detail::walk_on_lanes<lanes>(counter, jobs, queue, no_value, no_value);
    return counter.passes;
  }

  unsigned passes = 0;
};

void print_work(const search_case& asked, unsigned messages, bool as_passes) {
  const unsigned digest_chains = detail::digit_counts(32, asked.w).message;
  print_row(as_passes ? "steps,passes_16,passes_32" : "digest_steps,checksum_steps");
  const auto report = [&](chain_jobs jobs) {
    if (as_passes) {
      print_row(steps_of(jobs), pass_counter<16>::count(jobs), pass_counter<32>::count(jobs));
    } else {
      print_row(steps_of(jobs.first(digest_chains)), steps_of(jobs.subspan(digest_chains)));
    }
  };
  const auto walk = asked.ones ? walk_messages<ones_padded_digits> : walk_messages<standard_digits>;
  walk(asked, messages, report);
}

/// A throwaway key with its whole tree kept, so that a signature is little but its one-time part.
template <class Scheme>
class timed_key {
  using cache = hbs::tree_cache<Scheme, hbs::cached<0>>;

 public:
  timed_key() {
    seeded_bytes random(2);
    const auto key = hbs::generate_key(cache(storage_), random);
    require(static_cast<bool>(key), "key generation failed");
    material_ = detail::key_access::of(*key);
  }

  /// Each pass signs the same message at the same index again.
  auto signer_at(std::uint32_t index) {
    hbs::private_key key(detail::blank_key{});
    detail::key_access::of(key) = material_;
    return hbs::signer(std::move(key), hbs::volatile_store({index, index + 1}), cache(storage_));
  }

 private:
  std::vector<std::uint8_t> storage_ = std::vector<std::uint8_t>(cache::size());
  detail::key_material material_{};
};

struct timing {
  double sign = std::numeric_limits<double>::infinity();
  double verify = std::numeric_limits<double>::infinity();
};

template <class Scheme>
double time_verify(const hbs::public_key& key, hbs::byte_view message, hbs::byte_view signature) {
  return seconds_for([&] {
    require(hbs::verify<Scheme>(key.raw(), message, signature) == hbs::verdict::valid,
            "a signature does not verify");
  });
}

/// Signs 1,024 bytes and a nonce, as the paper does, and so without the self-check.
template <unsigned W, class Digits>
timing time_one(const hbs::search_options& search, std::uint32_t index, hbs::backend kernels) {
  using scheme =
      hbs::basic_xmss<hbs::sha256, 32, 10, 1, hbs::bitmask_tweak, hbs::l_tree, W, Digits>;
  require(hbs::use_backend(hbs::backend::automatic), "no backend");
  static timed_key<scheme> key;
  require(hbs::use_backend(kernels), "no backend");
  auto signer = key.signer_at(index % scheme::params.capacity());
  hbs::search_nonce nonce{};
  auto sent = seeded_bytes(3 + index).next<1024 + sizeof nonce>();
  hbs::bytes<scheme::signature_size> signature;
  const double signing = seconds_for([&] {
    const auto made = signer.sign_with_nonce(hbs::byte_view(sent).first(1024), nonce, signature,
                                             search, {.self_check = false});
    require(made && !made->cache_rebuilt, "signing failed");
  });
  detail::copy(nonce, hbs::byte_span(sent).last(nonce.size()));
  return {signing, time_verify<scheme>(signer.public_key(), sent, signature)};
}

auto timer_for(const search_case& asked) {
  require(asked.w == 4 || asked.w == 8, "W must be 4 or 8");
  if (asked.ones) {
    return asked.w == 4 ? time_one<4, ones_padded_digits> : time_one<8, ones_padded_digits>;
  }
  return asked.w == 4 ? time_one<4, standard_digits> : time_one<8, standard_digits>;
}

/// The mean over messages of each one's best pass. Cases take turns, so noise falls on all alike.
void print_times(hbs::backend kernels, unsigned messages, unsigned passes,
                 std::span<const unsigned> numbers) {
  std::vector<search_case> cases;
  for (; !numbers.empty(); numbers = numbers.subspan(search_case::numbers)) {
    cases.emplace_back(numbers);
  }
  std::vector best(cases.size(), std::vector<timing>(messages));
  for (unsigned turn = 0; turn < passes * messages; ++turn) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const timing now = timer_for(cases[i])(cases[i].search, turn % messages, kernels);
      timing& least = best[i][turn % messages];
      least = {std::min(least.sign, now.sign), std::min(least.verify, now.verify)};
    }
  }
  print_row("backend,sign_us,verify_us");
  for (const std::vector<timing>& each : best) {
    timing sum{0, 0};
    for (const timing& one : each) sum = {sum.sign + one.sign, sum.verify + one.verify};
    print_row(hbs::to_string(hbs::active_backend()), 1e6 * sum.sign / messages,
              1e6 * sum.verify / messages);
  }
}

template <class Scheme>
void print_search(const char* name, std::uint32_t tries, unsigned passes) {
  timed_key<Scheme> key;
  const node message = seeded_bytes(3).next();
  hbs::bytes<Scheme::signature_size> signature;
  double best = std::numeric_limits<double>::infinity();
  for (unsigned pass = 0; pass < passes; ++pass) {
    auto signer = key.signer_at(pass);
    const auto sign = [&] {
      const auto made = signer.sign_searching(hbs::byte_view(message), signature, {.tries = tries});
      require(made && !made->cache_rebuilt, "signing failed");
    };
    best = std::min(best, seconds_for(sign));
  }
  print_row(name, hbs::to_string(hbs::active_backend()), 1e3 * best);
}

bool run(const command& asked) {
  const std::span<const unsigned> n = asked.numbers;
  if (asked.is("field", 2)) {
    print_field(n[0], n[1]);
  } else if (asked.is("steps", 6) || asked.is("passes", 6)) {
    print_work(search_case(n.subspan(1)), n[0], asked.verb == "passes");
  } else if (asked.verb == "time" && n.size() % search_case::numbers == 3) {
    print_times(n[0] != 0 ? hbs::backend::portable : hbs::backend::automatic, n[1], n[2],
                n.subspan(3));
  } else if (asked.is("search", 2)) {
    print_row("set,backend,sign_ms");
    print_search<hbs::lms_sha256_m32_h10_w4>("lms_sha256_m32_h10_w4", n[0], n[1]);
    print_search<hbs::xmss_sha2_10_256>("xmss_sha2_10_256", n[0], n[1]);
  } else {
    return false;
  }
  return true;
}

}  // namespace
}  // namespace papers

int main(int argc, char** argv) {
  return papers::run_program(argc, argv, papers::usage, papers::run);
}
