#include "support/plain.hpp"

#include <openssl/evp.h>

#include <bit>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace plain {

blob hash(const std::string& algorithm, std::size_t size, view data) {
  if (algorithm.find('/') != std::string::npos) return sponge(algorithm, size, data);
  // First, so that OpenSSL shuts down after the two below are freed.
  static const int started = OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_DIGESTS, nullptr);
  static std::map<std::string, std::shared_ptr<EVP_MD>> fetched;
  static const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(),
                                                                          EVP_MD_CTX_free);
  std::shared_ptr<EVP_MD>& md = fetched[algorithm];
  if (!md) md.reset(EVP_MD_fetch(nullptr, algorithm.c_str(), nullptr), EVP_MD_free);
  blob out(size + EVP_MAX_MD_SIZE);
  const bool done = started == 1 && EVP_DigestInit_ex(context.get(), md.get(), nullptr) == 1 &&
                    EVP_DigestUpdate(context.get(), data.data(), data.size()) == 1 &&
                    (algorithm.starts_with("SHAKE")
                         ? EVP_DigestFinalXOF(context.get(), out.data(), size)
                         : EVP_DigestFinal_ex(context.get(), out.data(), nullptr)) == 1;
  if (!done) throw std::runtime_error("OpenSSL cannot compute " + algorithm);
  out.resize(size);
  return out;
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream in(text);
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<unsigned> digits(view digest, unsigned bits, bool ones) {
  const unsigned top = (1U << bits) - 1;
  std::vector<unsigned> out;
  unsigned checksum = 0;
  for (std::size_t at = 0; at < 8 * digest.size();) {
    unsigned digit = 0;
    for (unsigned i = 0; i < bits; ++i, ++at) {
      digit = 2 * digit + (at / 8 < digest.size() ? digest[at / 8] >> (7 - at % 8) & 1U : 0);
    }
    out.push_back(digit);
    checksum += top - digit;
  }
  if (ones) checksum -= std::bit_ceil(static_cast<unsigned>(out.size()) * top + 1);
  const auto count = static_cast<std::ptrdiff_t>(out.size());
  for (std::size_t largest = out.size() * top; largest != 0; largest >>= bits, checksum >>= bits) {
    out.insert(out.begin() + count, checksum & top);
  }
  return out;
}

signed_message sign(const std::string& aliases, view seed, std::uint64_t index, view message,
                    paths kind) {
  if (aliases.starts_with("xmss"))
    return sign_xmss(xmss_named(aliases), seed, index, message, kind);
  std::vector<lms_set> levels;
  for (const std::string& alias : split(aliases, ',')) levels.push_back(lms_named(alias));
  return sign_hss(levels, seed, index, message, kind);
}

bool verify(const std::string& aliases, view public_key, view message, view signature) {
  return aliases.starts_with("xmss")
             ? verify_xmss(xmss_named(aliases), public_key, message, signature)
             : verify_hss(public_key, message, signature);
}

}  // namespace plain
