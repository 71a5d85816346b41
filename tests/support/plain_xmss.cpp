// RFC 8391, with the secrets of SP 800-208, and the variants without masks or without the L-tree.

#include <algorithm>
#include <array>

#include "support/plain.hpp"

namespace plain {
namespace {

using test::big_endian;
using test::to_blob;
using test::operator+;  // NOLINT(misc-unused-using-decls): it is used
using address = std::array<std::uint32_t, 4>;

struct xmss_tree {
  xmss_set set;
  blob sk_seed;
  blob pub_seed;
  unsigned layer = 0;
  std::uint64_t tree = 0;

  [[nodiscard]] unsigned height() const { return set.h / set.d; }
  [[nodiscard]] unsigned top() const { return (1U << set.digit_bits) - 1; }
  [[nodiscard]] std::size_t len() const { return digits(blob(set.n), set.digit_bits).size(); }
  [[nodiscard]] std::size_t index_size() const { return set.d == 1 ? 4 : (set.h + 7) / 8; }

  [[nodiscard]] blob keyed(unsigned domain, view key, view data) const {
    return hash(set.algorithm, set.n, big_endian(domain, set.n == 24 ? 4 : set.n) + key + data);
  }

  [[nodiscard]] blob adrs(const address& at, std::size_t key_and_mask) const {
    blob out = big_endian(layer, 4) + big_endian(tree, 8);
    for (const std::uint32_t word : at) out = std::move(out) + big_endian(word, 4);
    return std::move(out) + big_endian(key_and_mask, 4);
  }

  /// F on one node, H on more.
  [[nodiscard]] blob tweaked(const address& at, blob data) const {
    if (!set.masks) return hash(set.algorithm, set.n, pub_seed + adrs(at, 0) + data);
    for (std::size_t node = 0; node < data.size() / set.n; ++node) {
      const blob mask = keyed(3, pub_seed, adrs(at, node + 1));
      for (std::size_t i = 0; i < set.n; ++i) data[node * set.n + i] ^= mask[i];
    }
    return keyed(data.size() == set.n ? 0 : 1, keyed(3, pub_seed, adrs(at, 0)), data);
  }

  [[nodiscard]] blob secret(std::uint32_t leaf, unsigned i) const {
    return keyed(4, sk_seed, pub_seed + adrs({0, leaf, i, 0}, 0));
  }

  [[nodiscard]] blob chain(std::uint32_t leaf, unsigned i, unsigned from, unsigned to,
                           blob x) const {
    for (unsigned j = from; j < to; ++j) x = tweaked({0, leaf, i, j}, x);
    return x;
  }

  [[nodiscard]] blob compress(std::uint32_t leaf, std::vector<blob> row) const {
    if (!set.l_tree) {
      blob all;
      for (const blob& end : row) all = std::move(all) + end;
      return tweaked({1, leaf, 0, 0}, all);
    }
    for (unsigned level = 0; row.size() > 1; ++level) {
      std::vector<blob> above;
      for (std::uint32_t i = 0; i + 1 < row.size(); i += 2) {
        above.push_back(tweaked({1, leaf, level, i / 2}, row[i] + row[i + 1]));
      }
      if (row.size() % 2 != 0) above.push_back(row.back());
      row = above;
    }
    return row[0];
  }

  [[nodiscard]] blob node(unsigned level, std::uint32_t index) const {
    if (level > 0) {
      return tweaked({2, 0, level - 1, index},
                     node(level - 1, 2 * index) + node(level - 1, 2 * index + 1));
    }
    std::vector<blob> ends(len());
    for (unsigned i = 0; i < ends.size(); ++i)
      ends[i] = chain(index, i, 0, top(), secret(index, i));
    return compress(index, ends);
  }

  /// Moves to the tree that `index` uses on a layer, and returns the leaf.
  std::uint32_t move_to(unsigned to_layer, std::uint64_t index) {
    layer = to_layer;
    tree = index >> (layer + 1) * height();
    return static_cast<std::uint32_t>((index >> layer * height()) % (1U << height()));
  }

  [[nodiscard]] blob sign(std::uint32_t leaf, view digest, paths kind) const {
    blob out;
    const auto a = digits(digest, set.digit_bits, set.ones);
    for (unsigned i = 0; i < a.size(); ++i)
      out = std::move(out) + chain(leaf, i, 0, a[i], secret(leaf, i));
    for (unsigned k = 0; k < height(); ++k) {
      out =
          std::move(out) + (kind == paths::real ? node(k, leaf >> k ^ 1U) : keyed(k, pub_seed, {}));
    }
    return out;
  }

  /// Algorithm 13.
  [[nodiscard]] blob root_from(std::uint32_t leaf, view digest, view signature) const {
    const auto part = [&](std::size_t i) { return to_blob(signature.subspan(i * set.n, set.n)); };
    const auto a = digits(digest, set.digit_bits, set.ones);
    std::vector<blob> ends(a.size());
    for (unsigned i = 0; i < a.size(); ++i) ends[i] = chain(leaf, i, a[i], top(), part(i));
    blob value = compress(leaf, ends);
    for (unsigned k = 0; k < height(); ++k) {
      const blob sibling = part(a.size() + k);
      value = tweaked({2, 0, k, leaf >> (k + 1)},
                      (leaf >> k) % 2 != 0 ? sibling + value : value + sibling);
    }
    return value;
  }

  [[nodiscard]] blob message_digest(view r, view root, std::uint64_t index, view message) const {
    return keyed(2, to_blob(r) + root + big_endian(index, set.n), message);
  }
};

}  // namespace

xmss_set xmss_named(const std::string& alias) {
  const std::vector<std::string> rows{"sha2 256", "sha2 512",     "shake 256",   "shake 512",
                                      "sha2 192", "shake256 256", "shake256 192"};
  const std::array algorithms{"SHA256", "SHA512",   "SHAKE128", "SHAKE256",
                              "SHA256", "SHAKE256", "SHAKE256"};
  const auto parts = split(alias, '_');
  const bool mt = parts.at(0) == "xmssmt";
  const auto sizes = split(mt ? "20/2 20/4 40/2 40/4 40/8 60/3 60/6 60/12" : "10/1 16/1 20/1", ' ');
  const std::string d = mt ? parts.at(3) : "1";
  const auto position = [](const auto& list, const std::string& item) {
    return static_cast<std::size_t>(std::find(list.begin(), list.end(), item) - list.begin());
  };
  const std::size_t row = position(rows, parts.at(1) + " " + parts.back());
  return {
      algorithms.at(row), std::stoul(parts.back()) / 8,
      static_cast<unsigned>(std::stoul(parts.at(2))), static_cast<unsigned>(std::stoul(d)),
      static_cast<std::uint32_t>(1 + row * sizes.size() + position(sizes, parts.at(2) + "/" + d))};
}

signed_message sign_xmss(const xmss_set& set, view seed, std::uint64_t index, view message,
                         paths kind) {
  xmss_tree t{set, to_blob(seed.first(set.n)), to_blob(seed.last(set.n))};
  // The message's digest covers the root, which any signature of the top tree leads to.
  const std::uint32_t top_leaf = t.move_to(set.d - 1, index);
  const blob root = t.root_from(top_leaf, t.pub_seed, t.sign(top_leaf, t.pub_seed, kind));
  const blob r = t.keyed(3, seed.subspan(set.n, set.n), big_endian(index, 32));
  blob out = big_endian(index, t.index_size()) + r;
  blob value = t.message_digest(r, root, index, message);
  for (unsigned layer = 0; layer < set.d; ++layer) {
    const std::uint32_t leaf = t.move_to(layer, index);
    const blob part = t.sign(leaf, value, kind);
    value = t.root_from(leaf, value, part);
    out = std::move(out) + part;
  }
  return {big_endian(set.code, 4) + root + t.pub_seed, out};
}

bool verify_xmss(const xmss_set& set, view public_key, view message, view signature) {
  if (public_key.size() != 4 + 2 * set.n || test::number_at(public_key, 0) != set.code)
    return false;
  xmss_tree t{set, {}, to_blob(public_key.last(set.n))};
  const std::size_t layer_size = set.n * (t.len() + t.height());
  if (signature.size() != t.index_size() + set.n + set.d * layer_size) return false;
  const std::uint64_t index = test::number_at(signature, 0, t.index_size());
  if (index >> set.h != 0) return false;
  const view root = public_key.subspan(4, set.n);
  blob value = t.message_digest(signature.subspan(t.index_size(), set.n), root, index, message);
  for (unsigned layer = 0; layer < set.d; ++layer) {
    const std::uint32_t leaf = t.move_to(layer, index);
    value = t.root_from(leaf, value, signature.last((set.d - layer) * layer_size));
  }
  return value == to_blob(root);
}

}  // namespace plain
