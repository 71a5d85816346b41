// The library's schemes behind a plain interface, so that only key.cpp pays to compile them.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "hbs/base/bytes.hpp"
#include "hbs/engine/parameters.hpp"

namespace bench {

using buffer = std::vector<std::uint8_t>;

/// A key in memory, from a fixed seed. It uses its indexes again, as only a benchmark may.
/// Whatever fails, throws.
class key {
 public:
  virtual ~key() = default;

  [[nodiscard]] virtual const hbs::parameters& params() const = 0;
  [[nodiscard]] virtual buffer public_key() const = 0;
  virtual void generate(unsigned threads) = 0;
  /// Starts a new signer at index 0.
  virtual void rewind() = 0;
  virtual void sign(hbs::byte_view message, hbs::byte_span out, bool self_check) = 0;
};

/// One LMS tree, without HSS's framing, or one XMSS tree.
hbs::parameters single_tree(std::string_view alias);

/// With every node cached.
std::unique_ptr<key> whole_tree_key(const hbs::parameters& params);

/// Two levels of height 10, with SHA-256 and the default traversal.
std::unique_ptr<key> hss_key();
std::unique_ptr<key> xmssmt_key();

struct sample {
  buffer message;
  buffer signature;
};

/// `count` different messages, each with room for its signature.
std::vector<sample> blank_samples(const hbs::parameters& params, std::uint32_t count);

/// Each gives the seconds to verify all the samples, and throws unless all are valid.
double time_singly(const key& signer, const std::vector<sample>& samples);
double time_batch(const key& signer, const std::vector<sample>& samples);

}  // namespace bench
