// A monotonic counter as the witness of any store.
#pragma once

#include "hbs/key/private_key.hpp"
#include "hbs/store/store.hpp"

namespace hbs::inline HBS_ISA {

/// A number that no restore can take back, such as fuses or a TPM's counter. `read()` returns its
/// value or an error. `raise_to(value)` raises it, and returns whether the new value is durable.
template <class Counter>
concept monotonic_counter = requires(Counter counter, std::uint64_t value) {
  { counter.read() } -> std::same_as<result<std::uint64_t>>;
  { counter.raise_to(value) } -> std::same_as<bool>;
};

/// A `state_store` that records each commit of `Store` in a counter too. If `Store` is ever taken
/// back behind the counter, as by a restore, it refuses to commit.
///
/// The counter guards the range's `next`, and not its `end`. So never split a key under this
/// witness alone: a copy from before the split would pass, and sign with the indexes that the split
/// gave away.
template <state_store Store, monotonic_counter Counter>
class witnessed_store {
 public:
  /// Takes over `store`. The counter must outlive this object, and only one `witnessed_store` may
  /// use it at a time.
  witnessed_store(Store store, Counter& counter) : store_(std::move(store)), counter_(&counter) {}

  /// Commits in the store, and then raises the counter. In that order, a crash between the two does
  /// not make the store look stale. Besides the store's own errors, it gives:
  ///
  /// - `status::stale_copy`: the store is behind the counter. This costs no index, unless it shows
  ///   only in the indexes that the store's commit returns.
  /// - `status::witness_failed`: the counter could not be read, which costs no index, or could not
  ///   be raised, which costs the indexes of this commit.
  result<index_range> commit(std::uint64_t count) {
    const result<std::uint64_t> spent = counter_->read();
    if (!spent) return status::witness_failed;
    // Asking the store first would let each refusal move it on, until it passed.
    if (range().size() != 0 && range().next < *spent) return status::stale_copy;
    const result<index_range> taken = store_.commit(count);
    if (!taken) return taken;
    if (taken->next < *spent) return status::stale_copy;
    if (!counter_->raise_to(taken->end)) return status::witness_failed;
    return taken;
  }

  /// Gives up the indexes that the counter knows to be spent, so that a stale store can sign again.
  /// It gives `status::witness_failed` if the counter cannot be read, or an error of the store's
  /// `commit`.
  status advance_to_witness() {
    const result<std::uint64_t> spent = counter_->read();
    if (!spent) return status::witness_failed;
    return range().next < *spent ? store_.commit(*spent - range().next).error() : status::ok;
  }

  /// Returns the answer of the store's `owns()`.
  [[nodiscard]] status owns() { return store_.owns(); }
  /// Returns the store's range, without reading the counter.
  [[nodiscard]] index_range range() const { return store_.range(); }
  /// Returns true, unless the store knows its key and `key` is another.
  [[nodiscard]] bool belongs_to(const private_key& key) const {
    return detail::may_belong_to(store_, key);
  }

 private:
  Store store_;
  Counter* counter_;
};

}  // namespace hbs::inline HBS_ISA
