// A large message through the library's hashes and OpenSSL's, in turn.
//
// The counters are bytes a second in the best pass; `x_openssl` above 1 means that hbs is faster.

#include <openssl/evp.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"
#include "suites.hpp"
#include "support.hpp"

namespace bench {
namespace {

constexpr std::size_t large = std::size_t{64} << 20U;

void openssl_hash(const EVP_MD* function, hbs::byte_view message, hbs::byte_span out) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const bool extendable = (EVP_MD_get_flags(function) & EVP_MD_FLAG_XOF) != 0;
  require(hash && EVP_DigestInit_ex(hash.get(), function, nullptr) == 1 &&
              EVP_DigestUpdate(hash.get(), message.data(), message.size()) == 1 &&
              (extendable ? EVP_DigestFinalXOF(hash.get(), out.data(), out.size())
                          : EVP_DigestFinal_ex(hash.get(), out.data(), nullptr)) == 1,
          "OpenSSL could not hash");
}

template <class Hash, std::size_t DigestSize, const EVP_MD* (*Function)()>
void compare(benchmark::State& state) {
  std::vector<std::uint8_t> message(large);
  std::iota(message.begin(), message.end(), std::uint8_t{0});
  double ours = never;
  double theirs = never;
  while (state.KeepRunning()) {
    hbs::bytes<DigestSize> digest{};
    hbs::bytes<DigestSize> expected{};
    const double took = seconds_for([&] {
      hbs::hash_context<Hash, hbs::fast_profile> hash;
      hash.update(message);
      hash.finish(digest);
    });
    keep_best(theirs, seconds_for([&] { openssl_hash(Function(), message, expected); }));
    require(digest == expected, "OpenSSL's digest differs");
    state.SetIterationTime(took);
    keep_best(ours, took);
  }
  state.counters = {
      {"hbs", large / ours}, {"openssl", large / theirs}, {"x_openssl", theirs / ours}};
}

}  // namespace

void add_hashing() {
  add("hashing/sha256", compare<hbs::sha256, 32, EVP_sha256>, 10);
  add("hashing/sha512", compare<hbs::sha512, 64, EVP_sha512>, 10);
  add("hashing/shake256", compare<hbs::shake256, 32, EVP_shake256>, 10);
}

}  // namespace bench
