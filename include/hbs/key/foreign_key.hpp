// The private keys of other tools. None of these formats is a standard.
#pragma once

#include <optional>

#include "hbs/base/cursor.hpp"
#include "hbs/base/status.hpp"
#include "hbs/encoding/private_formats.hpp"
#include "hbs/key/keygen.hpp"

namespace hbs::inline HBS_ISA {

/// Another tool's private key, with its next index, ready for `import_key` or `import_key_file`.
/// Once it is imported, it must never sign in the other tool again.
///
/// It can be moved but not copied, and wipes itself. Importing one that was moved from gives
/// `status::moved_from`.
class foreign_key {
 public:
  foreign_key(const foreign_key&) = delete;
  foreign_key& operator=(const foreign_key&) = delete;
  /// Takes over the secret of `other`.
  foreign_key(foreign_key&& other) noexcept : foreign_key({}, 0) { *this = std::move(other); }
  /// Replaces this key with `other`, and takes over its secret.
  foreign_key& operator=(foreign_key&& other) noexcept {
    params_ = std::exchange(other.params_, {});
    next_ = other.next_;
    end_ = other.end_;
    expected_ = other.expected_;
    seed_ = std::move(other.seed_);
    return *this;
  }
  ~foreign_key() = default;

  /// Takes a bare seed: `SEED || I` for LMS and HSS, or `SK_SEED || SK_PRF || PUB_SEED` for XMSS
  /// and XMSS^MT. `next_index` must come from whoever kept the key, since the seed does not show
  /// it. It can give `status::wrong_parameters` or `status::wrong_seed_length`.
  static result<foreign_key> from_seed(const parameters& params, byte_view seed,
                                       std::uint64_t next_index) {
    if (!detail::within_limits(params)) return status::wrong_parameters;
    if (seed.size() != seed_size(params)) return status::wrong_seed_length;
    foreign_key key(params, next_index);
    detail::copy(seed, *key.seed_);
    return key;
  }

  /// Reads the `.prv` file of cisco's hash-sigs, as its default build writes it. That file holds no
  /// public key. It can give `status::not_a_cisco_key`, or `status::exhausted` for a spent key.
  static result<foreign_key> from_cisco(byte_view file) {
    constexpr std::uint8_t unused = detail::cisco_unused;
    if (file.size() != detail::cisco_key_size) return status::not_a_cisco_key;
    parameters params{family::hss};
    const byte_view levels = detail::cisco_levels(file);
    for (const std::uint8_t types : levels) {
      const auto tree = detail::cisco_level(types);
      if (!tree || tree->hash != hash_id::sha256 || tree->n != 32) break;
      params.trees[params.levels++] = *tree;
    }
    if (is_all(unused, file)) return status::exhausted;
    // Its branch for SHAKE has sixteen bytes of levels, and for n = 24 the same size.
    if (params.levels == 0 || !is_all(unused, levels.subspan(params.levels)) ||
        is_all(unused, file.subspan(16, 8))) {
      return status::not_a_cisco_key;
    }
    return from_seed(params, file.subspan(16), detail::reader(file).number(8));
  }

  /// Reads a key pair of xmss-reference, which is the public key and then the secret one. Any
  /// traversal state after them is ignored. The width of the index tells XMSS from XMSS^MT.
  ///
  /// It can give `status::not_a_key_pair`, `status::exhausted` for a spent key, or
  /// `status::public_key_differs` if the two halves do not belong together.
  static result<foreign_key> from_xmss_reference(byte_view file) {
    status problem = status::not_a_key_pair;
    for (const family scheme : {family::xmss, family::xmssmt}) {
      const auto set = detail::parameters_at(scheme, file);
      if (!set) continue;
      const std::size_t n = set->trees[0].n;
      const std::size_t index_size = detail::xmss_format(*set).index_size;
      if (file.size() < public_key_size(*set) + detail::xmss_reference_secret_size(*set)) continue;
      const byte_view open = file.first(public_key_size(*set));
      const byte_view hidden = file.subspan(open.size());
      if (!detail::begins_with(hidden, open.first(4))) continue;
      const std::uint64_t next = detail::reader(hidden.subspan(4)).number(index_size);
      const byte_view values = hidden.subspan(4 + index_size, 4 * n);
      if (detail::equal(values.last(2 * n), open.last(2 * n))) {
        foreign_key key(*set, next);
        detail::copy(values.first(2 * n), *key.seed_);
        detail::copy(values.last(n), byte_span(*key.seed_).subspan(2 * n));
        key.expected_.emplace(scheme, open);
        return key;
      }
      // After its last signature it wipes all but the type code and the index.
      if (problem != status::exhausted)
        problem = is_all(0, values) ? status::exhausted : status::public_key_differs;
    }
    return problem;
  }

  /// Returns the key's parameter set.
  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return params_; }
  /// Returns the first index that the key has not spent.
  [[nodiscard]] std::uint64_t next_index() const { return next_; }
  /// Returns the first index that the key may not use. That is the set's capacity, unless the key
  /// is a shard of a larger one, or `end_at` was called.
  [[nodiscard]] std::uint64_t end_index() const { return end_; }
  /// Returns the public key that an import must arrive at, if that is known.
  [[nodiscard]] const std::optional<public_key>& expected() const HBS_LIFETIME_BOUND {
    return expected_;
  }

  /// Makes `next` the next index. A key never moves back, so a `next` below `next_index()` gives
  /// `status::rolled_back`.
  status advance(std::uint64_t next) {
    if (next < next_) return status::rolled_back;
    next_ = next;
    return status::ok;
  }

  /// Gives up the indexes from `end` on. An `end` beyond `end_index()` changes nothing.
  void end_at(std::uint64_t end) { end_ = detail::lesser(end_, end); }

  /// Sets the public key that an import must arrive at. Call it if you know that key from
  /// elsewhere.
  void expect(const public_key& key) { expected_ = key; }

 private:
  friend detail::key_access;

  foreign_key(const parameters& params, std::uint64_t next)
      : params_(params), next_(next), end_(params.capacity()) {
    *seed_ = {};
  }

  static bool is_all(std::uint8_t value, byte_view data) {
    unsigned difference = 0;
    for (const std::uint8_t byte : data) difference |= static_cast<unsigned>(byte ^ value);
    return difference == 0;
  }

  parameters params_;
  std::uint64_t next_;
  std::uint64_t end_;
  std::optional<public_key> expected_;
  detail::secret<bytes<3 * detail::max_node_size>> seed_;
};

/// Rebuilds a foreign key as a `private_key`, and makes the cache ready for its next index. The
/// store that you then sign with must start at `from.next_index()` and end at `from.end_index()`.
///
/// It gives `status::public_key_differs` if the key has an `expected()` public key and the rebuilt
/// one is different. It can also give `status::moved_from`, and the errors of `generate_key`.
template <profile Profile = default_profile, class Scheme, class Traversal>
result<private_key> import_key(const foreign_key& from, tree_cache<Scheme, Traversal> cache,
                               const build_options& build = {}) {
  if (detail::is_moved_from(from.params())) return status::moved_from;
  result<private_key> key =
      key_from_seed<Profile>(from.params(), cache, detail::key_access::seed_of(from),
                             {.first_index = from.next_index(), .build = build});
  if (key && from.expected() && key->public_key() != from.expected())
    key.fail(status::public_key_differs);
  return key;
}

}  // namespace hbs::inline HBS_ISA
