#include "key.hpp"

#include <optional>

#include "blocks.hpp"
#include "hbs/hbs.hpp"
#include "hbs/host/threads.hpp"
#include "support.hpp"

namespace bench {
namespace {

template <class Scheme, class Traversal>
class key_of final : public key {
  using cache = hbs::tree_cache<Scheme, Traversal>;

 public:
  explicit key_of(const hbs::parameters& params) : params_(params), storage_(cache::size(params)) {}

  [[nodiscard]] const hbs::parameters& params() const override { return params_; }
  [[nodiscard]] buffer public_key() const override { return public_key_; }

  void generate(unsigned threads) override {
    const hbs::worker_threads workers(threads);
    hbs::keygen_options options;
    if (threads > 1) options.build.parallel = workers;
    const auto made =
        hbs::key_from_seed(params_, cache(storage_), buffer(seed_size(params_), 1), options);
    require(made.error() == hbs::status::ok, "key generation failed");
    write_private_key(*made, stored_);
    const hbs::public_key public_part = made->public_key();
    public_key_.assign(public_part.raw().begin(), public_part.raw().end());
  }

  void rewind() override {
    signer_.emplace(*hbs::read_private_key(stored_), hbs::volatile_store({0, params_.capacity()}),
                    cache(storage_));
  }

  void sign(hbs::byte_view message, hbs::byte_span out, bool self_check) override {
    require(signer_ && signer_->sign(message, out, {.self_check = self_check}), "signing failed");
  }

 private:
  hbs::parameters params_;
  buffer storage_;
  hbs::bytes<hbs::private_key_size> stored_{};
  buffer public_key_;
  std::optional<hbs::signer<Scheme, hbs::volatile_store, Traversal>> signer_;
};

template <class Scheme>
std::unique_ptr<key> default_key() {
  return std::make_unique<key_of<Scheme, hbs::cached<>>>(Scheme::params);
}

}  // namespace

hbs::parameters single_tree(std::string_view alias) {
  const auto found =
      hbs::find_parameters(alias, alias.starts_with("lms") ? hbs::family::lms : hbs::family::xmss);
  require(found.error() == hbs::status::ok, "no such set of one tree");
  return *found;
}

std::unique_ptr<key> whole_tree_key(const hbs::parameters& params) {
  return std::make_unique<key_of<hbs::any_scheme, hbs::cached<0>>>(params);
}

std::unique_ptr<key> hss_key() {
  return default_key<hbs::hss<hbs::lms_sha256_m32_h10_w4, hbs::lms_sha256_m32_h10_w4>>();
}

std::unique_ptr<key> xmssmt_key() { return default_key<hbs::xmssmt_sha2_20_2_256>(); }

std::vector<sample> blank_samples(const hbs::parameters& params, std::uint32_t count) {
  std::vector<sample> samples(count, {buffer(message_size), buffer(signature_size(params))});
  for (std::uint32_t i = 0; i < count; ++i) {
    for (unsigned k = 0; k < 4; ++k) samples[i].message[k] = static_cast<std::uint8_t>(i >> 8 * k);
  }
  return samples;
}

double time_singly(const key& signer, const std::vector<sample>& samples) {
  const hbs::parameters& params = signer.params();
  const buffer public_key = signer.public_key();
  return seconds_for([&] {
    for (const auto& [message, signature] : samples) {
      require(hbs::verify(params, public_key, message, signature) == hbs::verdict::valid,
              "a signature did not verify");
    }
  });
}

double time_batch(const key& signer, const std::vector<sample>& samples) {
  const buffer public_key = signer.public_key();
  std::vector<hbs::signed_message> batch;
  batch.reserve(samples.size());
  for (const auto& [message, signature] : samples) batch.push_back({message, signature});
  std::vector<hbs::verdict> verdicts(batch.size());
  return seconds_for([&] {
    require(hbs::verify_batch(signer.params(), public_key, batch, verdicts) == hbs::verdict::valid,
            "a signature did not verify in a batch");
  });
}

}  // namespace bench
