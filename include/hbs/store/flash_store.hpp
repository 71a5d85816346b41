// A key's range of indexes in two sectors of flash, safe against power loss at any moment.
#pragma once

#include "hbs/base/status.hpp"
#include "hbs/store/flash_log.hpp"
#include "hbs/store/range_record.hpp"
#include "hbs/store/store.hpp"

namespace hbs::inline HBS_ISA {

/// A `state_store` in sectors 0 and 1 of a `flash_driver`, which is safe against a power cut at any
/// moment. The driver must outlive it.
///
/// A commit appends the smaller range to both sectors. While one is being changed, the other holds
/// a range without any index that was released. A store appends only to sectors that it has erased
/// itself, because flash that reads as blank may have had a program or an erase cut short.
template <flash_driver Flash>
class flash_store {
 public:
  /// Gives a key its indexes. Call it once in the key's life, and never because `open` failed:
  /// blank flash cannot tell a new key from one whose state was lost. Its errors are:
  ///
  /// - `status::already_exists`: the sectors are in use. They may hold only what this same call
  ///   would leave if power failed during its first record. Flash that cannot be read counts as in
  ///   use, unless the driver's `is_erased` says otherwise.
  /// - `status::exhausted`: `range` is empty.
  /// - `status::wrong_parameters`: `range` ends beyond the key's capacity.
  /// - `status::moved_from`: the key was moved from.
  /// - `status::store_failed`: the flash could not be written.
  static status provision(Flash& flash, const private_key& key, index_range range) {
    if (detail::is_moved_from(key.params())) return status::moved_from;
    if (range.size() == 0) return status::exhausted;
    if (range.end > key.params().capacity()) return status::wrong_parameters;
    detail::flash_log<Flash> log(flash, key);
    detail::log_reading first;
    log.read(0, first);
    const bool another = first.found && first.newest.range != range;
    if (another || log.copies_in(0) > 1 || log.copies_in(1) > 0) return status::already_exists;
    const detail::flash_record record{range, range.next};
    return log.write(0, 0, record) && log.write(1, 0, record) ? status::ok : status::store_failed;
  }

  /// Reads the state of a key that has been provisioned, and writes nothing. Its errors are:
  ///
  /// - `status::not_a_key`: the sectors are blank.
  /// - `status::key_damaged`: the state is another key's, or may have lost its newest record.
  /// - `status::moved_from`: the key was moved from.
  static result<flash_store> open(Flash& flash, const private_key& key) {
    if (detail::is_moved_from(key.params())) return status::moved_from;
    flash_store store(flash, key);
    survey found;
    if (const status read = store.look(found); read != status::ok) return read;
    return store;
  }

  flash_store(const flash_store&) = delete;
  flash_store& operator=(const flash_store&) = delete;
  /// Takes over the state. `other` then gives `status::signer_dead`.
  flash_store(flash_store&& other) noexcept
      : log_(std::move(other.log_)),
        range_(std::exchange(other.range_, {})),
        written_(other.written_),
        alive_(std::exchange(other.alive_, false)) {}
  flash_store& operator=(flash_store&&) = delete;
  ~flash_store() = default;

  /// Gives up the first `count` indexes, or all if there are fewer, and returns them once both
  /// sectors record that. With none left it gives `status::exhausted`.
  ///
  /// After any other error the store gives `status::signer_dead`, and must be opened again:
  ///
  /// - `status::store_failed`: the flash could not be written. The indexes may be lost.
  /// - `status::rolled_back`: the flash has gone back behind this store's last commit.
  /// - `status::not_a_key` or `status::key_damaged`, as for `open`.
  HBS_NOINLINE result<index_range> commit(std::uint64_t count) {
    // Not inlined, so that its frame is gone before the signer's deep calls start.
    if (!std::exchange(alive_, false)) return status::signer_dead;
    survey found;
    if (const status read = look(found); read != status::ok) return read;
    const bool spent = range_.size() == 0;
    const index_range taken = range_.take(count);
    const detail::flash_record record{range_, found.sectors[found.keeper].newest.range.next};
    if (!spent && !(append(1 - found.keeper, record) && append(found.keeper, record))) {
      return status::store_failed;
    }
    alive_ = true;
    if (spent) return status::exhausted;
    return taken;
  }

  /// Returns `status::ok`, or `status::signer_dead` once this store has failed or been moved from.
  [[nodiscard]] status owns() const { return alive_ ? status::ok : status::signer_dead; }
  /// Returns the indexes that were left when the store last looked at the flash.
  [[nodiscard]] index_range range() const { return range_; }
  /// Returns whether `key` is the key that the store was opened with.
  [[nodiscard]] bool belongs_to(const private_key& key) const { return log_.belongs_to(key); }

 private:
  struct survey {
    std::array<detail::log_reading, 2> sectors;
    unsigned keeper = 0;  ///< The sector that holds while the other is changed.
  };

  flash_store(Flash& flash, const private_key& key)
      : log_(flash, key), range_{0, key.params().capacity()} {}

  /// Zero for a sector that may lack a released index. A firm record beats a newer one that is not,
  /// which may have been cut short and be unreadable tomorrow.
  static unsigned trust(const detail::log_reading& own, const detail::log_reading& other) {
    if (!own.is_last) return 0;
    if (other.found && own.newest.range.next < other.newest.previous) return 0;
    if (!own.firm) return 1;
    return own.newest.range.next > other.newest.range.next ? 3 : 2;
  }

  /// Reads both sectors, and narrows the range to what both still have.
  HBS_NOINLINE status look(survey& found) {
    auto& [a, b] = found.sectors;
    log_.read(0, a);
    log_.read(1, b);
    if (a.length == 0 && b.length == 0) return status::not_a_key;
    if (trust(a, b) == 0 && trust(b, a) == 0) return status::key_damaged;
    // A tie always goes the same way, so an erase that left no trace is done again.
    found.keeper = trust(a, b) > trust(b, a) ? 0 : 1;

    const std::uint64_t next = detail::greater(a.newest.range.next, b.newest.range.next);
    if (written_[0] + written_[1] != 0 && next < range_.next) return status::rolled_back;
    for (unsigned sector = 0; sector < 2; ++sector) {
      const detail::log_reading& log = found.sectors[sector];
      const bool as_left = log.firm && log.length == written_[sector] && log.newest.range == range_;
      if (!as_left) written_[sector] = 0;
      if (log.found) range_.end = detail::lesser(range_.end, log.newest.range.end);
    }
    range_.next = detail::greater(range_.next, next);
    return status::ok;
  }

  bool append(unsigned sector, const detail::flash_record& record) {
    if (written_[sector] == detail::flash_log<Flash>::entries) written_[sector] = 0;
    return log_.write(sector, written_[sector]++, record);
  }

  detail::flash_log<Flash> log_;
  index_range range_;
  std::array<std::size_t, 2> written_{};  ///< Entries since this store erased each sector.
  bool alive_ = true;
};

}  // namespace hbs::inline HBS_ISA
