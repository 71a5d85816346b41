// The private keys of other tools. None of these formats is a standard.
#pragma once

#include <optional>

#include "hbs/base/cursor.hpp"
#include "hbs/base/status.hpp"
#include "hbs/encoding/private_formats.hpp"
#include "hbs/key/keygen.hpp"

namespace hbs::inline HBS_ISA {

/// A key that has signed elsewhere, and must never sign there again. It can be moved but not
/// copied, and wipes itself. Importing one that was moved from gives status::moved_from.
class foreign_key {
 public:
  foreign_key(const foreign_key&) = delete;
  foreign_key& operator=(const foreign_key&) = delete;
  foreign_key(foreign_key&& other) noexcept : foreign_key({}, 0) { *this = std::move(other); }
  foreign_key& operator=(foreign_key&& other) noexcept {
    params_ = std::exchange(other.params_, {});
    next_ = other.next_;
    end_ = other.end_;
    expected_ = other.expected_;
    seed_ = std::move(other.seed_);
    return *this;
  }
  ~foreign_key() = default;

  /// From SEED || I, or SK_SEED || SK_PRF || PUB_SEED. Only its old keeper knows `next_index`.
  static result<foreign_key> from_seed(const parameters& params, byte_view seed,
                                       std::uint64_t next_index) {
    if (!detail::within_limits(params)) return status::wrong_parameters;
    if (seed.size() != seed_size(params)) return status::wrong_seed_length;
    foreign_key key(params, next_index);
    detail::copy(seed, *key.seed_);
    return key;
  }

  /// The .prv file of cisco's hash-sigs, in its default build. It holds no public key.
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

  /// The key pair of xmss-reference: the public key, and then the secret one. Traversal state may
  /// follow, and is ignored. The width of the index tells XMSS from XMSS^MT.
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

  [[nodiscard]] const parameters& params() const HBS_LIFETIME_BOUND { return params_; }
  [[nodiscard]] std::uint64_t next_index() const { return next_; }
  /// The first index that it may not use. Only a shard ends before the set's capacity.
  [[nodiscard]] std::uint64_t end_index() const { return end_; }
  /// What the rebuilt public key must be, if that is known.
  [[nodiscard]] const std::optional<public_key>& expected() const HBS_LIFETIME_BOUND {
    return expected_;
  }

  /// Skips forward, and never back.
  status advance(std::uint64_t next) {
    if (next < next_) return status::rolled_back;
    next_ = next;
    return status::ok;
  }

  /// Gives up the indexes from `end` on. It never adds any.
  void end_at(std::uint64_t end) { end_ = detail::lesser(end_, end); }

  /// Gives the public key, where it is known from elsewhere.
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

/// Rebuilds a foreign key, compares its public key where that is known, and makes the cache ready
/// for its next index. The caller's store must start there, and end at its `end_index`.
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
