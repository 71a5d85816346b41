// Runs on the host, and writes the files of samples.hpp into the current folder.

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "hbs/host/containers.hpp"
#include "samples.hpp"

namespace samples {
namespace {

/// A hash that counts its calls. Without lanes, the sets also compile in a fraction of the time.
template <class Hash>
struct counted {
  static constexpr hbs::hash_id id = Hash::id;
  static inline std::uint64_t calls = 0;

  void update(hbs::byte_view in) { context.update(in); }
  void finish(hbs::byte_span out) {
    ++calls;
    context.finish(out);
  }

  hbs::hash_context<Hash> context;
};

template <class Record>
void save(const std::string& name, const Record& record) {
  std::ofstream file(name + ".bin", std::ios::binary);
  if (!file.write(reinterpret_cast<const char*>(&record), sizeof record).flush()) std::abort();
}

number encode(std::uint64_t value) {
  number out;
  hbs::detail::store_be(out.data(), value);
  return out;
}

message message_at(std::uint64_t index) {
  message text{};
  hbs::detail::store_be(text.data(), index);
  return text;
}

template <class Scheme, class Traversal>
hbs::private_key make_key(hbs::tree_cache<Scheme, Traversal> cache) {
  auto key = hbs::key_from_seed(Scheme::params, cache, seed<Scheme>);
  if (!key) std::abort();
  return *std::move(key);
}

template <class Scheme>
void make_for_verify(const std::string& name, std::uint32_t tries = 1) {
  using cache = hbs::tree_cache<Scheme, hbs::cached<0>>;
  std::vector<std::uint8_t> storage(cache::size());
  hbs::signer signer(make_key(cache(storage)), hbs::volatile_store({0, 1024}), cache(storage));
  const auto out = std::make_unique<for_verify<Scheme>>();
  hbs::detail::copy(signer.public_key().raw(), out->public_key);
  for (auto& sample : out->signed_messages) {
    sample.text = message_at(signer.remaining());
    if (!signer.sign_searching(sample.text, sample.signature, {tries})) std::abort();
  }
  save(name, *out);
}

template <class Scheme>
void make_for_cose() {
  using cache = hbs::tree_cache<Scheme, hbs::cached<0>>;
  std::vector<std::uint8_t> storage(cache::size());
  hbs::signer signer(make_key(cache(storage)), hbs::volatile_store({0, 1024}), cache(storage));
  const auto out = std::make_unique<for_cose<Scheme>>();
  hbs::detail::copy(signer.public_key().raw(), out->public_key);
  for (auto& sample : out->signed_messages) {
    using hbs::detail::concatenated;
    sample.text = message_at(signer.remaining());
    hbs::bytes<Scheme::signature_size> signature;
    const hbs::byte_vector start = hbs::cose_signed_start(sample.text.size());
    if (!signer.sign(concatenated({start, sample.text}), signature)) std::abort();
    const hbs::container_frame frame = hbs::cose_frame(signature, sample.text.size());
    hbs::detail::copy(concatenated({frame.before, sample.text, frame.after}), sample.cose);
  }
  save("cose", *out);
}

void make_for_keygen() {
  const hbs::tree_cache<keygen_scheme::with_hash<counted<hbs::sha256>>, hbs::recompute> nothing;
  for_keygen out;
  hbs::detail::copy(make_key(nothing).public_key().raw(), out);
  save("keygen", out);
}

void make_for_sign() {
  using cache = hbs::tree_cache<sign_scheme::with_hash<counted<hbs::sha256>>, hbs::bds<4>>;
  hbs::bytes<cache::size()> storage{};
  hbs::private_key key = make_key(cache(storage));
  const auto out = std::make_unique<for_sign>();
  write_private_key(key, out->key);
  hbs::signer signer(std::move(key), hbs::volatile_store({0, 1024}), cache(storage));
  std::uint64_t all = 0;
  for (std::uint32_t index = 0; index < 1024; ++index) {
    for_sign::sample sample{encode(index), {}, storage, message_at(index), {}};
    counted<hbs::sha256>::calls = 0;
    if (!signer.sign(sample.text, sample.signature, {.self_check = false})) std::abort();
    sample.hash_calls = encode(counted<hbs::sha256>::calls);
    all += counted<hbs::sha256>::calls;
    if (index + 1 < out->signed_messages.size()) out->signed_messages[index] = sample;
    if (sample.hash_calls > out->signed_messages.back().hash_calls)
      out->signed_messages.back() = sample;
  }
  out->all_hash_calls = encode(all);
  save("sign", *out);
}

}  // namespace
}  // namespace samples

#define MAKE_FOR_VERIFY(set, hash) \
  samples::make_for_verify<hbs::set::with_hash<samples::counted<hbs::hash>>>(#set)

int main() {
  MAKE_FOR_VERIFY(lms_sha256_m32_h10_w1, sha256);
  MAKE_FOR_VERIFY(lms_sha256_m32_h10_w2, sha256);
  MAKE_FOR_VERIFY(lms_sha256_m32_h10_w4, sha256);
  MAKE_FOR_VERIFY(lms_sha256_m32_h10_w8, sha256);
  MAKE_FOR_VERIFY(lms_sha256_m24_h10_w1, sha256);
  MAKE_FOR_VERIFY(lms_sha256_m24_h10_w2, sha256);
  MAKE_FOR_VERIFY(lms_sha256_m24_h10_w4, sha256);
  MAKE_FOR_VERIFY(lms_sha256_m24_h10_w8, sha256);
  MAKE_FOR_VERIFY(lms_shake_m32_h10_w4, shake256);
  MAKE_FOR_VERIFY(xmss_sha2_10_256, sha256);
  MAKE_FOR_VERIFY(xmss_sha2_10_192, sha256);
  // Here lanes repay their compiling.
  samples::make_for_verify<hbs::lms_sha256_m32_h10_w4>("searched", 1U << 20U);
  samples::make_for_verify<hbs::hss<hbs::lms_sha256_m32_h15_w4>>("default_set");
  samples::make_for_cose<hbs::hss<hbs::lms_sha256_m32_h15_w4>>();
  samples::make_for_keygen();
  samples::make_for_sign();
}
