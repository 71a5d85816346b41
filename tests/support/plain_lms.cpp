// RFC 8554.

#include <optional>

#include "support/plain.hpp"

namespace plain {
namespace {

using test::big_endian;
using test::number_at;
using test::to_blob;
using test::operator+;  // NOLINT(misc-unused-using-decls): it is used

struct lms_tree {
  lms_set set;
  blob id;
  blob seed;

  [[nodiscard]] blob h(std::uint32_t number, unsigned tag, view rest) const {
    return hash(set.algorithm, set.n, id + big_endian(number, 4) + big_endian(tag, 2) + rest);
  }

  [[nodiscard]] blob derive(std::uint32_t q, unsigned i) const {
    return h(q, i, blob{0xFF} + seed);
  }
  [[nodiscard]] std::size_t p() const { return digits(blob(set.n), set.w).size(); }

  [[nodiscard]] blob chain(std::uint32_t q, unsigned i, unsigned from, unsigned to, blob x) const {
    for (unsigned j = from; j < to; ++j) x = h(q, i, big_endian(j, 1) + x);
    return x;
  }

  [[nodiscard]] blob leaf(std::uint32_t q, view ends) const {
    return h((1U << set.h) + q, 0x8282, h(q, 0x8080, ends));
  }

  /// T[r].
  [[nodiscard]] blob node(std::uint32_t r) const {
    if (r < 1U << set.h) return h(r, 0x8383, node(2 * r) + node(2 * r + 1));
    const std::uint32_t q = r - (1U << set.h);
    blob ends;
    for (unsigned i = 0, count = static_cast<unsigned>(p()); i < count; ++i) {
      ends = std::move(ends) + chain(q, i, 0, (1U << set.w) - 1, derive(q, i));
    }
    return leaf(q, ends);
  }

  [[nodiscard]] std::size_t signature_size() const { return 12 + set.n * (p() + 1 + set.h); }

  /// Algorithm 6a, for a signature of the right length.
  [[nodiscard]] std::optional<blob> root_from(view signature, view message) const {
    const auto q = static_cast<std::uint32_t>(number_at(signature, 0));
    const std::size_t path = 12 + set.n * (p() + 1);
    if (q >= 1U << set.h || number_at(signature, 4) != set.ots_type ||
        number_at(signature, path - 4) != set.lms_type) {
      return std::nullopt;
    }
    const auto a =
        digits(h(q, 0x8181, to_blob(signature.subspan(8, set.n)) + message), set.w, set.ones);
    blob ends;
    for (unsigned i = 0; i < a.size(); ++i) {
      const view y = signature.subspan(8 + set.n * (i + 1), set.n);
      ends = std::move(ends) + chain(q, i, a[i], (1U << set.w) - 1, to_blob(y));
    }
    blob value = leaf(q, ends);
    for (std::uint32_t r = (1U << set.h) + q, i = 0; r > 1; r /= 2, ++i) {
      const view sibling = signature.subspan(path + set.n * i, set.n);
      value = h(r / 2, 0x8383, r % 2 != 0 ? to_blob(sibling) + value : value + sibling);
    }
    return value;
  }

  [[nodiscard]] signed_message sign(std::uint32_t q, view message, paths kind) const {
    const blob c = derive(q, 0xFFFD);
    blob out = big_endian(q, 4) + big_endian(set.ots_type, 4) + c;
    const auto a = digits(h(q, 0x8181, c + message), set.w, set.ones);
    for (unsigned i = 0; i < a.size(); ++i)
      out = std::move(out) + chain(q, i, 0, a[i], derive(q, i));
    out = std::move(out) + big_endian(set.lms_type, 4);
    for (std::uint32_t r = (1U << set.h) + q; r > 1; r /= 2) {
      out = std::move(out) + (kind == paths::real ? node(r ^ 1U) : h(r, 0, {}));
    }
    return {big_endian(set.lms_type, 4) + big_endian(set.ots_type, 4) + id +
                root_from(out, message).value_or(blob{}),
            out};
  }
};

lms_set registered(std::uint32_t row, std::uint32_t height_column, std::uint32_t w_column) {
  return {row < 2 ? "SHA256" : "SHAKE256", row % 2 == 0 ? 32U : 24U,
          5 * (height_column + 1),         1U << w_column,
          5 + 5 * row + height_column,     1 + 4 * row + w_column};
}

/// Takes a public key off the front of `in`. Its root goes where a seed would.
std::optional<lms_tree> take_key(view& in) {
  for (std::uint32_t i = 0; i < 80 && in.size() >= 8; ++i) {
    const lms_set set = registered(i / 20, i / 4 % 5, i % 4);
    if (number_at(in, 0) != set.lms_type || number_at(in, 4) != set.ots_type) continue;
    if (in.size() < 24 + set.n) break;
    lms_tree key{set, to_blob(in.subspan(8, 16)), to_blob(in.subspan(24, set.n))};
    in = in.subspan(24 + set.n);
    return key;
  }
  return std::nullopt;
}

}  // namespace

lms_set lms_named(const std::string& alias) {
  const auto parts = split(alias, '_');
  const std::uint32_t row = (parts.at(1) == "shake" ? 2U : 0U) + (parts.at(2) == "m24" ? 1U : 0U);
  const auto w_column = static_cast<std::uint32_t>(std::string("1248").find(parts.at(4).at(1)));
  return registered(row, static_cast<std::uint32_t>(std::stoul(parts.at(3).substr(1))) / 5 - 1,
                    w_column);
}

signed_message sign_lms(const lms_set& set, view seed, std::uint32_t q, view message, paths kind) {
  return lms_tree{set, to_blob(seed.last(16)), to_blob(seed.first(set.n))}.sign(q, message, kind);
}

signed_message sign_hss(const std::vector<lms_set>& levels, view seed, std::uint64_t index,
                        view message, paths kind) {
  std::vector<std::uint32_t> q(levels.size());
  for (std::size_t i = levels.size(); i-- > 0; index >>= levels[i].h) {
    q[i] = static_cast<std::uint32_t>(index % (1U << levels[i].h));
  }
  std::vector<lms_tree> trees{
      {levels[0], to_blob(seed.last(16)), to_blob(seed.first(seed.size() - 16))}};
  for (std::size_t i = 1; i < levels.size(); ++i) {
    blob id = trees.back().derive(q[i - 1], 0xFFFF);
    id.resize(16);
    trees.push_back({levels[i], id, trees.back().derive(q[i - 1], 0xFFFE)});
  }
  signed_message made = trees.back().sign(q.back(), message, kind);
  for (std::size_t i = levels.size() - 1; i-- > 0;) {
    const signed_message link = trees[i].sign(q[i], made.public_key, kind);
    made = {link.public_key, link.signature + made.public_key + made.signature};
  }
  return {big_endian(levels.size(), 4) + made.public_key,
          big_endian(levels.size() - 1, 4) + made.signature};
}

bool verify_hss(view public_key, view message, view signature) {
  if (public_key.size() < 4 || signature.size() < 4) return false;
  const std::uint64_t levels = number_at(public_key, 0);
  if (levels > 8 || number_at(signature, 0) + 1 != levels) return false;
  public_key = public_key.subspan(4);
  signature = signature.subspan(4);
  std::optional<lms_tree> key = take_key(public_key);
  if (!public_key.empty()) return false;
  for (std::uint64_t level = 1; key && signature.size() >= key->signature_size(); ++level) {
    const view own = signature.first(key->signature_size());
    const view after = signature = signature.subspan(own.size());
    if (level == levels) return after.empty() && key->root_from(own, message) == key->seed;
    const std::optional<lms_tree> child = take_key(signature);
    if (key->root_from(own, after.first(after.size() - signature.size())) != key->seed) break;
    key = child;
  }
  return false;
}

}  // namespace plain
