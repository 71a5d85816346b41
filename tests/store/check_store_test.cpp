#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "support/flash_device.hpp"
#include "support/stored_key.hpp"

namespace test::check_store_test {
namespace {

using hbs::index_range;
using hbs::status;

enum class flaw : std::uint8_t {
  none,
  trusts_its_cache,
  writes_late,
  hides_a_failed_write,
  overflows,
  gives_one_too_few,
  starts_again,
  races,
  ignores_a_fork,
};

/// A row of a database, in memory that processes share.
struct table_row {
  static constexpr std::uint64_t end = 1000;
  std::atomic<std::uint64_t> next;
  bool failing;
};

class row_store {
 public:
  row_store(table_row& row, flaw built_in) : row_(&row), flaw_(built_in), next_(row.next) {}
  row_store(const row_store&) = delete;
  row_store& operator=(const row_store&) = delete;
  row_store(row_store&& other) noexcept
      : row_(std::exchange(other.row_, nullptr)), flaw_(other.flaw_), next_(other.next_) {}
  row_store& operator=(row_store&&) = delete;
  ~row_store() {
    if (row_ != nullptr && flaw_ == flaw::writes_late) row_->next = next_;
  }

  hbs::result<index_range> commit(std::uint64_t count) {
    if (row_ == nullptr) return status::signer_dead;
    if (flaw_ != flaw::trusts_its_cache && flaw_ != flaw::writes_late) next_ = row_->next;
    if (flaw_ == flaw::starts_again && next_ == table_row::end) next_ = 0;
    if (next_ == table_row::end) return status::exhausted;
    if (row_->failing && flaw_ != flaw::hides_a_failed_write) return status::store_failed;
    index_range taken = range().take(flaw_ == flaw::gives_one_too_few ? count - 1 : count);
    if (flaw_ == flaw::overflows) taken.end = std::min(next_ + count, table_row::end);
    ::usleep(100);
    if (flaw_ == flaw::races || flaw_ == flaw::trusts_its_cache || flaw_ == flaw::starts_again) {
      row_->next = taken.end;
    } else if (flaw_ != flaw::writes_late &&
               !row_->next.compare_exchange_strong(next_, taken.end)) {
      return status::store_failed;
    }
    next_ = taken.end;
    return taken;
  }

  [[nodiscard]] status owns() const {
    return owner_ == ::getpid() || flaw_ == flaw::ignores_a_fork ? status::ok : status::forked;
  }
  [[nodiscard]] index_range range() const { return {next_, table_row::end}; }

 private:
  table_row* row_;
  flaw flaw_;
  std::uint64_t next_;
  ::pid_t owner_ = ::getpid();
};

std::string report_on(flaw built_in, bool in_processes = false) {
  const auto memory = hbs::detail::mapping::shared_with_children(sizeof(table_row));
  auto& row = *new (memory.memory().data()) table_row{};
  const auto open = [&] { return std::optional<row_store>(std::in_place, row, built_in); };
  const auto fail_writes = [&](bool failing) { row.failing = failing; };
  return to_string(in_processes ? hbs::check_store_in_processes(open)
                                : hbs::check_store(open, {.fail_writes = fail_writes}));
}

bool mentions(const std::string& report, const char* words) {
  UNSCOPED_INFO(report);
  return report.find(words) != std::string::npos;
}

struct fuses {
  [[nodiscard]] hbs::result<std::uint64_t> read() const { return value; }
  bool raise_to(std::uint64_t to) {
    if (!failing) value = to;
    return !failing;
  }

  std::uint64_t value = 0;
  bool failing = false;
};

}  // namespace

TEST_CASE("the conformance test names each flaw of a store") {
  CHECK(mentions(report_on(flaw::none), "passed"));
  CHECK(mentions(report_on(flaw::none, true), "passed"));
  CHECK(mentions(report_on(flaw::trusts_its_cache), "read the state again"));
  CHECK(mentions(report_on(flaw::writes_late), "every later handle"));
  CHECK(mentions(report_on(flaw::hides_a_failed_write), "write failed"));
  CHECK(mentions(report_on(flaw::overflows), "as many"));
  CHECK(mentions(report_on(flaw::gives_one_too_few), "as many"));
  CHECK(mentions(report_on(flaw::starts_again), "exhausted"));
  CHECK(mentions(report_on(flaw::races, true), "atomic"));
  CHECK(mentions(report_on(flaw::ignores_a_fork, true), "forked"));
}

TEST_CASE("a key file conforms") {
  const stored_key key;
  const auto open = [&]() -> std::optional<hbs::key_file> {
    auto opened = hbs::key_file::open(key.folder / "key", key.options);
    return opened ? std::optional(std::move(opened->store)) : std::nullopt;
  };
  CHECK(mentions(to_string(hbs::check_store_in_processes(open)), "passed"));
  CHECK(mentions(to_string(hbs::check_store(open)), "passed"));
}

TEST_CASE("flash with a counter conforms and refuses to be restored") {
  flash_device<simulated_flash<1024, 8>> device;
  REQUIRE(device.provision() == status::ok);
  fuses counter;
  using store = hbs::witnessed_store<decltype(device)::store_type, fuses>;
  const auto open = [&] { return hbs::result<store>(std::in_place, *device.open(), counter); };

  const auto backup = device.flash;
  CHECK(*open()->commit(3) == index_range{0, 3});
  device.flash = backup;
  for (int attempt = 0; attempt < 5; ++attempt)
    CHECK(open()->commit(1).error() == status::stale_copy);
  CHECK(open()->advance_to_witness() == status::ok);
  CHECK(*open()->commit(1) == index_range{3, 4});

  const auto fail_writes = [&](bool failing) { counter.failing = failing; };
  CHECK(mentions(to_string(hbs::check_store(open, {.fail_writes = fail_writes})), "passed"));
}

}  // namespace test::check_store_test
