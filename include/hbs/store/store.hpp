// Where a key's index lives.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/base/status.hpp"

namespace hbs {

/// The indexes from `next` up to, but not including, `end`.
struct index_range {
  std::uint64_t next = 0;  ///< The first index in the range.
  std::uint64_t end = 0;   ///< The first index after the range.

  /// Returns how many indexes the range has, which is zero if `next` is not below `end`.
  [[nodiscard]] HBS_PER_ISA constexpr std::uint64_t size() const {
    return next < end ? end - next : 0;
  }

  /// Removes up to `count` indexes from the front, and returns them.
  HBS_PER_ISA constexpr index_range take(std::uint64_t count) {
    const std::uint64_t first = next;
    next += detail::lesser(count, size());
    return {first, next};
  }

  /// Returns whether `other` has every index that this range has. An empty range is inside any.
  [[nodiscard]] HBS_PER_ISA constexpr bool is_inside(const index_range& other) const {
    return size() == 0 || (next >= other.next && end <= other.end);
  }

  /// Returns the indexes that are in both ranges.
  HBS_PER_ISA friend constexpr index_range intersect(const index_range& a, const index_range& b) {
    const std::uint64_t common_end = detail::lesser(a.end, b.end);
    return {detail::lesser(detail::greater(a.next, b.next), common_end), common_end};
  }

  /// Compares both `next` and `end`, so two empty ranges can differ.
  HBS_PER_ISA friend constexpr bool operator==(const index_range&, const index_range&) = default;
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// Keeps the range of indexes that a key has left, which only ever shrinks. A stateful signature is
/// safe only if `commit` keeps its promise. A store has these members:
///
/// - `commit(count)` gives up the first `count` indexes, or all if there are fewer, and returns
///   them once no crash can bring them back. With none left it returns `status::exhausted`. Any
///   other error ends the signer.
/// - `owns()` returns `status::ok` if the committed indexes still belong to this object and to no
///   copy of it, such as one in a forked process. The signer asks before each signature.
/// - `range()` returns what was left when the store last looked.
///
/// A store that knows its key should also have `bool belongs_to(const private_key&) const`. A
/// signer then refuses it for any other key, with `status::wrong_store`.
///
/// Test a store of your own with `check_store`.
template <class Store>
concept state_store = std::move_constructible<Store> && requires(Store store, std::uint64_t count) {
  { store.commit(count) } -> std::same_as<result<index_range>>;
  { store.owns() } -> std::same_as<status>;
  { std::as_const(store).range() } -> std::same_as<index_range>;
};

namespace detail {

/// True, unless the store knows its key and this is another.
template <class Store, class Key>
bool may_belong_to(Store& store, const Key& key) {
  if constexpr (requires { store.belongs_to(key); }) {
    return store.belongs_to(key);
  } else {
    return true;
  }
}

}  // namespace detail

/// A `state_store` that keeps the index in memory only. It is safe only for tests, and for a key
/// that dies with the process. If you give a stored key to a new `volatile_store`, or fork the
/// process, the same indexes sign again.
class volatile_store {
 public:
  /// Starts with the indexes in `range`.
  explicit volatile_store(index_range range) : range_(range) {}
  volatile_store(const volatile_store&) = delete;
  volatile_store& operator=(const volatile_store&) = delete;
  /// Takes all the indexes of `other`.
  volatile_store(volatile_store&& other) noexcept : range_(std::exchange(other.range_, {})) {}
  volatile_store& operator=(volatile_store&&) = delete;
  ~volatile_store() = default;

  /// Gives up the first `count` indexes, or all if there are fewer, and returns them. Its only
  /// error is `status::exhausted`.
  result<index_range> commit(std::uint64_t count) {
    if (range_.size() == 0) return status::exhausted;
    return range_.take(count);
  }

  /// Always returns `status::ok`, even in a forked child.
  static status owns() { return status::ok; }
  /// Returns the indexes that are left.
  [[nodiscard]] index_range range() const { return range_; }

 private:
  index_range range_;
};

}  // namespace hbs::inline HBS_ISA
