// Where a key's index lives.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/base/status.hpp"

namespace hbs {

/// The indexes from `next` up to, but not including, `end`.
struct index_range {
  std::uint64_t next = 0;
  std::uint64_t end = 0;

  [[nodiscard]] HBS_PER_ISA constexpr std::uint64_t size() const {
    return next < end ? end - next : 0;
  }

  /// Removes up to `count` indexes from the front, and returns them.
  HBS_PER_ISA constexpr index_range take(std::uint64_t count) {
    const std::uint64_t first = next;
    next += detail::lesser(count, size());
    return {first, next};
  }

  /// Whether `other` has every index that this has.
  [[nodiscard]] HBS_PER_ISA constexpr bool is_inside(const index_range& other) const {
    return size() == 0 || (next >= other.next && end <= other.end);
  }

  HBS_PER_ISA friend constexpr index_range intersect(const index_range& a, const index_range& b) {
    const std::uint64_t common_end = detail::lesser(a.end, b.end);
    return {detail::lesser(detail::greater(a.next, b.next), common_end), common_end};
  }

  HBS_PER_ISA friend constexpr bool operator==(const index_range&, const index_range&) = default;
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// Owns a range of indexes that only shrinks. Everything that makes a stateful signature safe rests
/// on `commit`.
///
///   commit(count)  gives up the first `count` indexes, or all if there are fewer, and returns them
///                  once no crash can bring them back. With none left it returns
///                  status::exhausted. Any other error ends the signer.
///   owns()         status::ok if committed indexes still belong to this object and to no copy of
///                  it, such as one in a forked process. It is asked before each signature.
///   range()        what was left when the store last looked.
///
/// A store that knows its key should also have `bool belongs_to(const private_key&) const`. A
/// signer then refuses it for any other key, with status::wrong_store.
///
/// `check_store` tests one.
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

/// Keeps the index in memory only. It is safe for a key that dies with the process, and for tests.
/// Give a stored key to a new one of these, or fork, and the same indexes sign again.
class volatile_store {
 public:
  explicit volatile_store(index_range range) : range_(range) {}
  volatile_store(const volatile_store&) = delete;
  volatile_store& operator=(const volatile_store&) = delete;
  volatile_store(volatile_store&& other) noexcept : range_(std::exchange(other.range_, {})) {}
  volatile_store& operator=(volatile_store&&) = delete;
  ~volatile_store() = default;

  result<index_range> commit(std::uint64_t count) {
    if (range_.size() == 0) return status::exhausted;
    return range_.take(count);
  }

  static status owns() { return status::ok; }
  [[nodiscard]] index_range range() const { return range_; }

 private:
  index_range range_;
};

}  // namespace hbs::inline HBS_ISA
