// A monotonic counter as the witness of any store.
#pragma once

#include "hbs/key/private_key.hpp"
#include "hbs/store/store.hpp"

namespace hbs::inline HBS_ISA {

/// A number that no restore can take back, such as fuses or a TPM's counter. `raise_to` says
/// whether the new value is durable.
template <class Counter>
concept monotonic_counter = requires(Counter counter, std::uint64_t value) {
  { counter.read() } -> std::same_as<result<std::uint64_t>>;
  { counter.raise_to(value) } -> std::same_as<bool>;
};

/// A state_store that refuses, with status::stale_copy, once `Store` has been taken back behind the
/// counter. The counter must outlive it, and only one of these may use it at a time.
///
/// The counter guards the range's `next`, and not its `end`. So never split a key under this
/// witness alone: a copy from before the split would pass, and sign with the indexes that the
/// split gave away.
template <state_store Store, monotonic_counter Counter>
class witnessed_store {
 public:
  witnessed_store(Store store, Counter& counter) : store_(std::move(store)), counter_(&counter) {}

  /// The store first: a crash between the two must not make it look stale.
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

  /// Gives up the indexes that the counter knows to be spent.
  status advance_to_witness() {
    const result<std::uint64_t> spent = counter_->read();
    if (!spent) return status::witness_failed;
    return range().next < *spent ? store_.commit(*spent - range().next).error() : status::ok;
  }

  [[nodiscard]] status owns() { return store_.owns(); }
  [[nodiscard]] index_range range() const { return store_.range(); }
  [[nodiscard]] bool belongs_to(const private_key& key) const {
    return detail::may_belong_to(store_, key);
  }

 private:
  Store store_;
  Counter* counter_;
};

}  // namespace hbs::inline HBS_ISA
