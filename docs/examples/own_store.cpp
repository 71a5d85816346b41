// A state store of your own, and the conformance test that it must pass. An atomic word in shared
// memory stands in for a database row.

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <hbs/host.hpp>
#include <iostream>
#include <new>
#include <optional>
#include <utility>

namespace {

constexpr std::uint64_t capacity = 1024;

class row_store {
 public:
  explicit row_store(std::atomic<std::uint64_t>& next) : next_(&next) {}
  row_store(const row_store&) = delete;
  row_store(row_store&&) = default;
  row_store& operator=(const row_store&) = delete;
  row_store& operator=(row_store&&) = delete;
  ~row_store() = default;

  // UPDATE keys SET next = :new WHERE next = :old, in a transaction that is durable when it
  // returns.
  hbs::result<hbs::index_range> commit(std::uint64_t count) {
    for (;;) {
      const hbs::index_range taken = range().take(count);
      if (taken.size() == 0) return hbs::status::exhausted;
      std::uint64_t old = taken.next;
      if (next_->compare_exchange_strong(old, taken.end)) return taken;
    }
  }

  // A forked child has a copy of the signer's reservation.
  [[nodiscard]] hbs::status owns() const {
    return owner_ == ::getpid() ? hbs::status::ok : hbs::status::forked;
  }

  [[nodiscard]] hbs::index_range range() const { return {*next_, capacity}; }

 private:
  std::atomic<std::uint64_t>* next_;
  ::pid_t owner_ = ::getpid();
};

}  // namespace

int main() {
  void* const shared =
      ::mmap(nullptr, 8, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return 1;
  auto& row = *new (shared) std::atomic<std::uint64_t>(0);  // A scratch row: the test spends it.
  const auto open = [&] { return std::optional<row_store>(row); };

  hbs::store_report report = hbs::check_store_in_processes(open);
  if (report.passed()) report = hbs::check_store(open);
  std::cout << to_string(report) << '\n';
  return report.passed() ? 0 : 1;
}
