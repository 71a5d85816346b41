// The four ways to put a hardware engine under a scheme, on a simulated one.

#include <algorithm>
#include <atomic>
#include <utility>

#include "support/named_key.hpp"
#include "support/plain.hpp"

namespace test::hardware_test {
namespace {

using software = hbs::hash_context<hbs::sha256, hbs::small_profile>;

/// When it fails it has still done its work, as if the last good answer were left in its registers.
struct device {
  static inline std::uint64_t operations = 0;
  static inline std::uint64_t fail_at = 0;
  static inline unsigned open_contexts = 0;
  static inline unsigned most_contexts = 0;

  static bool operate() { return ++operations != fail_at; }
};

struct block_device {
  static bool compress(std::array<std::uint32_t, 8>& state,
                       std::span<const std::uint8_t, 64> block) {
    software context({state, {}}, 0);
    context.update(block);
    state = context.save().state;
    return device::operate();
  }
};

/// Cannot save or load a state, like the HASH unit of many microcontrollers.
class one_context_device {
 public:
  static constexpr hbs::hash_id id = hbs::hash_id::sha256;
  using leaf_hash = software;

  void update(hbs::byte_view in) {
    if (!std::exchange(started_, true))
      device::most_contexts = std::max(device::most_contexts, ++device::open_contexts);
    context_.update(in);
  }

  bool finish(hbs::byte_span out) {
    --device::open_contexts;
    context_.finish(out);
    return device::operate();
  }

 private:
  software context_;
  bool started_ = false;
};

/// Walks whole chains, and leaves the rest to software.
struct chain_device : software {
  static constexpr hbs::hash_id id = hbs::hash_id::sha256;
  using software::software;

  static blob hash(view in) { return plain::hash("SHA256", 24, in); }

  static bool lms_chain(const hbs::lms_chain_job& job, hbs::bytes<24>& value) {
    for (std::uint32_t step = job.from; step < job.to; ++step) {
      const blob prefix = to_blob(job.id) + big_endian(job.leaf, 4) + big_endian(job.chain, 2) +
                          big_endian(step, 1);
      std::ranges::copy(hash(prefix + value), value.begin());
    }
    return device::operate();
  }

  static bool xmss_chain(const hbs::xmss_chain_job& job, hbs::bytes<24>& value) {
    const blob prf = big_endian(3, 4) + job.pub_seed + big_endian(job.layer, 4) +
                     big_endian(job.tree, 8) + blob(4) + big_endian(job.leaf, 4) +
                     big_endian(job.chain, 4);
    for (std::uint64_t step = job.from; step < job.to; ++step) {
      const blob mask = hash(prf + big_endian(step << 32U | 1U, 8));
      for (std::size_t i = 0; i < value.size(); ++i) value[i] ^= mask[i];
      std::ranges::copy(hash(blob(4) + hash(prf + big_endian(step << 32U, 8)) + value),
                        value.begin());
    }
    return device::operate();
  }
};

/// Takes up to `Most` chains at once. It has the hooks for one chain too, which must stay unused.
template <unsigned Most>
struct batch_device : chain_device {
  static constexpr unsigned chains_at_once = Most;
  static inline std::size_t largest_batch = 0;
  using chain_device::chain_device;

  template <class Batch, class Walk>
  static bool walk_all(const Batch& batch, std::span<hbs::bytes<24>> values, const Walk& walk) {
    if (batch.stretches.size() != values.size()) FAIL("each stretch needs a value");
    largest_batch = std::max(largest_batch, values.size());
    // The whole batch counts as one operation.
    const std::uint64_t before = device::operations;
    for (std::uint32_t i = 0; i < values.size(); ++i)
      walk(batch.first_chain + i, batch.stretches[i], values[i]);
    device::operations = before;
    return device::operate();
  }

  static bool lms_chains(const hbs::lms_chain_batch& batch, std::span<hbs::bytes<24>> values) {
    return walk_all(batch, values, [&](std::uint32_t chain, hbs::chain_stretch steps, auto& value) {
      lms_chain({batch.id, batch.leaf, chain, steps.from, steps.to}, value);
    });
  }

  static bool xmss_chains(const hbs::xmss_chain_batch& batch, std::span<hbs::bytes<24>> values) {
    return walk_all(batch, values, [&](std::uint32_t chain, hbs::chain_stretch steps, auto& value) {
      xmss_chain({batch.pub_seed, batch.tree, batch.layer, batch.leaf, chain, steps.from, steps.to},
                 value);
    });
  }
};

using fast_software = hbs::hash_context<hbs::sha256, hbs::fast_profile>;

/// A chain hook on the context that has lanes. It counts steps, and leaves each value as it is.
template <bool ThreadSafe>
struct hook_on_lanes : fast_software {
  static constexpr hbs::hash_id id = hbs::hash_id::sha256;
  static constexpr bool thread_safe = ThreadSafe;
  static inline std::atomic<std::uint64_t> steps = 0;
  static inline bool works = true;
  using fast_software::fast_software;

  static bool lms_chain(const hbs::lms_chain_job& job, hbs::bytes<24>& /*value*/) {
    steps += job.to - job.from;
    return works;
  }

  static bool xmss_chain(const hbs::xmss_chain_job& job, hbs::bytes<24>& /*value*/) {
    steps += job.to - job.from;
    return works;
  }
};

/// Takes over `update` from the context that has lanes.
struct update_on_lanes : fast_software {
  static constexpr hbs::hash_id id = hbs::hash_id::sha256;
  static inline std::uint64_t bytes = 0;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): that is the point
  void update(hbs::byte_view in) {
    bytes += in.size();
    fast_software::update(in);
  }
};

/// Returns the status, and whether tasks were handed out for threads.
template <class Scheme>
std::pair<hbs::status, bool> make_key_on_threads() {
  bool asked = false;
  const auto parallel = [&](unsigned tasks, hbs::function_ref<void(unsigned)> task) {
    asked = true;
    for (unsigned i = 0; i < tasks; ++i) task(i);
  };
  const auto key = hbs::key_from_seed<hbs::fast_profile>(
      Scheme::params, hbs::tree_cache<Scheme, hbs::recompute>(),
      seeded().bytes(seed_size(Scheme::params)), {.build = {.parallel = parallel}});
  return {key.error(), asked};
}

template <class Scheme>
void fail_each_operation(const std::string& aliases, std::uint64_t least_operations = 41) {
  const blob message = seeded().bytes(200);
  const auto [key, signature] = plain::sign(aliases, seeded().bytes(seed_size(Scheme::params)), 5,
                                            message, plain::paths::invented);
  device::operations = device::fail_at = device::most_contexts = 0;
  REQUIRE(hbs::verify<Scheme>(key, message, signature) == hbs::verdict::valid);
  const std::uint64_t operations = device::operations;
  REQUIRE(operations >= least_operations);
  for (device::fail_at = 1; device::fail_at <= operations; ++device::fail_at) {
    device::operations = 0;
    REQUIRE(hbs::verify<Scheme>(key, message, signature) == hbs::verdict::hash_failed);
    REQUIRE(device::open_contexts == 0);
  }
  device::fail_at = 0;
  CHECK(hbs::verify<Scheme>(key, flipped(message, 0), signature) == hbs::verdict::invalid);
  CHECK(device::most_contexts <= 1);
}

template <class Policy>
void check_device(std::uint64_t least_operations = 41) {
  using level = hbs::lms_sha256_m24_h5_w2::with_hash<Policy>;
  const std::string aliases = "lms_sha256_m24_h5_w2,lms_sha256_m24_h5_w2";
  fail_each_operation<hbs::hss<level, level>>(aliases, least_operations);
  fail_each_operation<hbs::xmss_sha2_10_192::with_hash<Policy>>("xmss_sha2_10_192",
                                                                least_operations);

  named_key<hbs::hss<level, level>, hbs::bds<>> key(31);
  auto signer = key.open(31);
  for (const std::uint64_t index : {31U, 32U}) {
    CHECK(sign_with(signer, {}).signature ==
          plain::sign(aliases, key.seed, index, {}, plain::paths::real).signature);
  }
  CHECK(device::most_contexts <= 1);

  // A failure while the cache is checked only costs a rebuild.
  const blob good = sign_with(key.open(33), {}).signature;
  unsigned refused = 0;
  for (unsigned operation = 1; operation <= 150; operation += 7) {
    device::fail_at = device::operations + operation;
    const outcome made = sign_with(key.open(33), {}, {.self_check = false});
    refused += made.status == hbs::status::hash_failed ? 1 : 0;
    CHECK((made.signature == (made.status == hbs::status::ok ? good : blob(good.size()))));
  }
  CHECK(refused > 0);
  device::fail_at = 0;
}

}  // namespace

TEST_CASE("an engine that takes blocks fails closed") {
  check_device<hbs::sha256_by_block<block_device>>();
  // This set keeps a midstate, which must remember a failure.
  fail_each_operation<hbs::xmss_sha2_10_256::with_hash<hbs::sha256_by_block<block_device>>>(
      "xmss_sha2_10_256");
}

TEST_CASE("an engine with one context is never asked for two and fails closed") {
  check_device<one_context_device>();
  CHECK(device::most_contexts == 1);
}

TEST_CASE("an engine that takes chains fails closed") { check_device<chain_device>(); }

TEST_CASE("an engine that takes batches of chains fails closed") {
  // A batch that is not a whole key has a power of two.
  check_device<batch_device<20>>(4);
  CHECK(batch_device<20>::largest_batch == 16);
}

TEST_CASE("a batch hook gets a whole key at once if it has room and signs XMSS") {
  using engine = batch_device<64>;
  using scheme = hbs::xmssmt_sha2_20_4_192::with_hash<engine>;
  named_key<scheme, hbs::recompute> key;
  const outcome made = sign_with(key.open(33), {});
  CHECK(made.signature ==
        plain::sign("xmssmt_sha2_20_4_192", key.seed, 33, {}, plain::paths::real).signature);
  CHECK(engine::largest_batch == 51);

  // The operations are one batch for each layer, and so none is of a single chain.
  device::operations = 0;
  CHECK(key.verify({}, made.signature) == hbs::verdict::valid);
  CHECK(device::operations == 4);
}

TEST_CASE("a policy's chain hook outranks the lanes and stays on one thread") {
  using hook = hook_on_lanes<false>;
  CHECK(make_key_on_threads<hbs::lms_sha256_m24_h10_w2::with_hash<hook>>() ==
        std::pair{hbs::status::ok, false});
  CHECK(hook::steps.exchange(0) == 1024 * 101 * (1 + 3));
  CHECK(make_key_on_threads<hbs::xmss_sha2_10_192::with_hash<hook>>() ==
        std::pair{hbs::status::ok, false});
  CHECK(hook::steps.exchange(0) == 1024 * 51 * 15);

  const auto made =
      plain::sign("xmss_sha2_10_192", seeded().bytes(72), 5, {}, plain::paths::invented);
  CHECK(hbs::verify<hbs::xmss_sha2_10_192::with_hash<hook>, hbs::fast_profile>(
            made.public_key, {}, made.signature) == hbs::verdict::invalid);
  CHECK(hook::steps > 0);
}

TEST_CASE("a chain hook that says so is shared by threads and its failure is still seen") {
  using hook = hook_on_lanes<true>;
  using scheme = hbs::lms_sha256_m24_h10_w2::with_hash<hook>;
  CHECK(make_key_on_threads<scheme>() == std::pair{hbs::status::ok, true});
  hook::works = false;
  CHECK(make_key_on_threads<scheme>() == std::pair{hbs::status::hash_failed, true});
}

TEST_CASE("a policy that takes over update is given every input") {
  CHECK(make_key_on_threads<hbs::lms_sha256_m24_h5_w2::with_hash<update_on_lanes>>().first ==
        hbs::status::ok);
  CHECK(update_on_lanes::bytes > 32 * 101 * 4 * 47);
}

}  // namespace test::hardware_test
