// A conformance test for a state_store of your own. It needs no test framework and no heap.
#pragma once

#include "hbs/base/function_ref.hpp"
#include "hbs/store/store.hpp"

namespace hbs {

/// Says what `check_store` may do with a store.
struct store_check_options {
  /// Whether two handles on the state may be open at once. If they may not, only
  /// `check_store_in_processes` can catch a store that writes in its destructor.
  bool several_handles = true;
  /// A callback that makes the medium's writes fail, or work again. It must be a named object. If
  /// it is empty, as it is by default, failed writes are not tested.
  // NOLINTNEXTLINE(readability-redundant-member-init): it lets a caller leave this out
  detail::stored_function_ref<void(bool failing)> fail_writes = {};
};

}  // namespace hbs

namespace hbs::inline HBS_ISA {

/// The outcome of a conformance test.
struct [[nodiscard]] store_report {
  /// The first rule that the store broke, as a sentence. It is null if the store passed.
  const char* broken_rule = nullptr;

  /// Returns whether the store kept every rule that was tested.
  [[nodiscard]] bool passed() const { return broken_rule == nullptr; }
};

/// Returns the broken rule, or "the store passed".
constexpr const char* to_string(store_report report) {
  return report.broken_rule != nullptr ? report.broken_rule : "the store passed";
}

namespace detail {

/// Remembers what was handed out, and the first rule that was broken.
class store_ledger {
 public:
  bool expect(bool holds, const char* rule) {
    if (!holds && report_.passed()) report_.broken_rule = rule;
    return holds;
  }

  template <class Handle>
  bool opened(const Handle& handle) {
    if (!handle) return expect(false, "the store must open");
    const index_range range = (*handle).range();
    if (!started_) left_ = range;
    started_ = true;
    return expect(range.is_inside(left_), "a committed index must be gone for every later handle");
  }

  /// A commit that may be refused.
  template <class Store>
  bool offer(Store& store, std::uint64_t count, const char* rule) {
    const result<index_range> taken = store.commit(count);
    if (!expect(taken || taken.error() != status::ok, "a refusal must give its status") || !taken)
      return false;
    expect(taken->is_inside(left_), rule);
    expect(taken->size() != 0 && taken->size() == lesser(count, left_.end - taken->next),
           "a commit must give as many indexes as were asked for, or all that are left");
    left_.next = taken->end;
    expect(store.range().is_inside(left_), "range() must not include what was committed");
    return true;
  }

  template <class Store>
  void take(Store& store, std::uint64_t count) {
    expect(store.owns() == status::ok, "a store must own its indexes");
    expect(offer(store, count, "no index may be given twice"),
           "a commit must succeed while indexes are left");
  }

  [[nodiscard]] std::uint64_t left() const { return left_.size(); }
  store_report report() const { return report_; }

 private:
  index_range left_;
  bool started_ = false;
  store_report report_;
};

// NOLINTBEGIN(bugprone-unchecked-optional-access): `opened` has tested the handle

template <class Open>
void check_one_handle(store_ledger& ledger, Open& open) {
  auto handle = open();
  if (!ledger.opened(handle)) return;
  if (!ledger.expect(ledger.left() >= 100, "the test needs a store with at least 100 indexes"))
    return;
  for (const std::uint64_t count : {1U, 1U, 5U}) ledger.take(*handle, count);
  auto moved = std::move(*handle);
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move): that is the test
  ledger.offer(*handle, 1, "no index may be given twice");
  ledger.expect(ledger.offer(moved, 1, "a store that was moved from must not share its indexes"),
                "a store that was moved to must work");
}

/// The second is opened as if the first had crashed. Either may refuse once the other has moved on.
template <class Open>
void check_two_handles(store_ledger& ledger, Open& open) {
  auto first = open();
  if (!ledger.opened(first)) return;
  ledger.take(*first, 1);
  auto second = open();
  if (!ledger.opened(second)) return;
  const char* const rule =
      "a commit must read the state again, since another handle may have changed it";
  ledger.take(*second, 2);
  if (ledger.offer(*first, 1, rule)) ledger.offer(*second, 1, rule);
}

template <class Open>
void check_failure(store_ledger& ledger, Open& open, function_ref<void(bool)> fail_writes) {
  auto handle = open();
  if (!ledger.opened(handle)) return;
  fail_writes(true);
  const result<index_range> taken = (*handle).commit(1);
  fail_writes(false);
  ledger.expect(!taken && taken.error() != status::exhausted && taken.error() != status::ok,
                "a commit whose write failed must return an error, and not status::exhausted");
  ledger.offer(*handle, 1, "no index may be given twice");
}

template <class Open>
void check_exhaustion(store_ledger& ledger, Open& open, bool spend) {
  auto handle = open();
  if (!ledger.opened(handle)) return;
  if (spend) ledger.take(*handle, ~std::uint64_t{0});
  ledger.expect((*handle).commit(1).error() == status::exhausted && (*handle).range().size() == 0,
                "a spent store must open, and return status::exhausted");
}

// NOLINTEND(bugprone-unchecked-optional-access)

}  // namespace detail

/// Tests whether a `state_store` of your own keeps the rules, and reports the first that it breaks.
/// It needs no test framework and no heap.
///
/// Each call of `open()` must return a new handle on the same stored state, in a `result` or a
/// `std::optional`. The state needs at least 100 indexes, and **all of them are spent**, so never
/// use a real key's.
///
/// No test from outside can show that a commit survives a power cut. That needs a review.
template <class Open>
store_report check_store(Open open, const store_check_options& options = {}) {
  static_assert(state_store<std::remove_cvref_t<decltype(*open())>>, "hbs: this is no state_store");
  static_assert(!std::is_copy_constructible_v<std::remove_cvref_t<decltype(*open())>>,
                "hbs: a store must not be copyable");
  detail::store_ledger ledger;
  const auto fine = [&] { return ledger.report().passed(); };
  detail::check_one_handle(ledger, open);
  if (fine() && options.several_handles) detail::check_two_handles(ledger, open);
  if (fine() && options.fail_writes) detail::check_failure(ledger, open, options.fail_writes);
  if (fine()) detail::check_exhaustion(ledger, open, true);
  if (fine()) detail::check_exhaustion(ledger, open, false);
  return ledger.report();
}

}  // namespace hbs::inline HBS_ISA
