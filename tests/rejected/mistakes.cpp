// This compiles as it is. With one of the macros defined it must not, and CMakeLists.txt has the
// message that it must give.

#include <utility>

#include "hbs/hbs.hpp"

namespace {

using scheme = hbs::lms_sha256_m32_h5_w4;
using cache = hbs::tree_cache<scheme>;
using signer = hbs::signer<scheme, hbs::volatile_store>;

[[maybe_unused]] signer open(hbs::private_key key, cache trees) {
#if defined(SIGNER_WITHOUT_A_STORE)
  return signer(std::move(key), trees);
#elif defined(NUMBER_AS_A_STORE)
  return hbs::signer<scheme, int>(std::move(key), 0, trees);
#elif defined(COPIED_KEY)
  return signer(key, hbs::volatile_store({0, 32}), trees);
#else
  return {std::move(key), hbs::volatile_store({0, 32}), trees};
#endif
}

[[maybe_unused]] signer pass_on(signer& first) {
#if defined(COPIED_SIGNER)
  return first;
#else
  return std::move(first);
#endif
}

[[maybe_unused]] bool boots(hbs::verdict answer) {
#if defined(VERDICT_AS_BOOL)
  if (answer) return true;
#endif
  return answer == hbs::verdict::valid;
}

[[maybe_unused]] bool fills(hbs::byte_span seed) {
#if defined(GENERATOR_THAT_RETURNS_A_NUMBER)
  const auto generator = [](hbs::byte_span /*out*/) { return -1; };
#else
  const auto generator = [](hbs::byte_span /*out*/) { return false; };
#endif
  return hbs::random_source(generator)(seed);
}

[[maybe_unused]] hbs::verifier<scheme, hbs::small_profile> begin(hbs::byte_view key,
                                                                 hbs::byte_span signature) {
#if defined(TEMPORARY_SIGNATURE)
  return {key, hbs::bytes<scheme::signature_size>{}};
#else
  return {key, signature.first(scheme::signature_size)};
#endif
}

struct own_hash {
  void update(hbs::byte_view data);
#if defined(HASH_THAT_RETURNS_A_NUMBER)
  int finish(hbs::byte_span out);
#elif !defined(HASH_WITHOUT_FINISH)
  void finish(hbs::byte_span out);
#endif
};

static_assert(scheme::with_hash<own_hash>::signature_size == scheme::signature_size);

#if defined(NUMBER_AS_A_TRAVERSAL)
static_assert(hbs::tree_cache<scheme, int>::size() != 0);
#elif defined(XMSS_AS_AN_HSS_LEVEL)
static_assert(hbs::hss<hbs::xmss_sha2_10_256>::signature_size != 0);
#elif defined(LMS_WITH_WIDE_DIGITS)
static_assert(hbs::basic_lms<hbs::sha256, 32, 5, 9>::signature_size != 0);
#endif

}  // namespace
