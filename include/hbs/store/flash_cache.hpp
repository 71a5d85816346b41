// Snapshots of a tree cache in two sectors of flash, so that a reset costs no rebuild.
#pragma once

#include "hbs/base/bytes.hpp"
#include "hbs/base/secret.hpp"
#include "hbs/key/key_record.hpp"
#include "hbs/store/flash_driver.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Fills sectors 2 and 3 in turn, so the last whole snapshot outlives a cut in the next. Nothing
/// here is trusted: the checksum only finds the snapshot that is most likely to save a rebuild.
template <flash_driver Flash>
class flash_cache {
  static constexpr std::size_t stamp_size = 8;
  static constexpr std::size_t checksum_size = 16;
  using trailer = bytes<in_units<Flash>(stamp_size + checksum_size)>;

 public:
  static constexpr std::size_t snapshot_size(std::size_t storage_size) {
    return in_units<Flash>(storage_size) + sizeof(trailer);
  }

  flash_cache(Flash& flash, const private_key& key, byte_span storage)
      : flash_(&flash),
        storage_(storage),
        owner_(first_bytes<checksum_size>(key_access::of(key).root())),
        used_(slots()) {}

  /// Fills the storage from the newest whole snapshot, if there is one.
  void load() {
    // A snapshot that was cut short may pass once and fail the next time.
    for (std::uint64_t below = ~std::uint64_t{0};;) {
      const place best = newest(below);
      if (best.stamp == 0) return;
      sector_ = best.sector;
      if (fetch(best)) return;
      below = best.stamp;
    }
  }

  /// `next` is the first index that has not been used.
  [[nodiscard]] HBS_NOINLINE bool save(std::uint64_t next) {
    // After a failure the sector is abandoned, and the other one still has a snapshot.
    const bool fresh = used_ == slots();
    const unsigned sector = fresh ? sector_ ^ 1U : sector_;
    const std::size_t slot = fresh ? 0 : used_;
    used_ = slots();
    if (fresh && !flash_->erase(sector)) return false;
    if (!program({sector, slot, next + 1})) return false;
    sector_ = sector;
    used_ = slot + 1;
    return true;
  }

 private:
  struct place {
    unsigned sector;
    std::size_t slot;
    std::uint64_t stamp;  ///< Grows with each snapshot, and is never zero.
  };

  [[nodiscard]] std::size_t slots() const {
    return Flash::sector_size / snapshot_size(storage_.size());
  }
  [[nodiscard]] std::size_t start(const place& at) const {
    return at.slot * snapshot_size(storage_.size());
  }
  [[nodiscard]] std::size_t trailer_start(const place& at) const {
    return start(at) + in_units<Flash>(storage_.size());
  }

  [[nodiscard]] HBS_NOINLINE trailer trailer_for(std::uint64_t stamp) const {
    bytes<stamp_size + checksum_size> head;
    store_be(head.data(), stamp);
    copy(owner_, byte_span(head).subspan(stamp_size));
    trailer made{};
    store_be(made.data(), stamp);
    copy(byte_view(tag_of(head, storage_)).first(checksum_size),
         byte_span(made).subspan(stamp_size));
    return made;
  }

  bool fetch(const place& at) {
    trailer found;
    return flash_->read(at.sector, start(at), storage_) &&
           flash_->read(at.sector, trailer_start(at), found) &&
           tags_agree(found, trailer_for(at.stamp));
  }

  place newest(std::uint64_t below) {
    place best{};
    for (unsigned sector = 2; sector < 4; ++sector) {
      for (std::size_t slot = slots(); slot-- > 0;) {
        place at{sector, slot, 0};
        bytes<stamp_size> stamp;
        if (!flash_->read(sector, trailer_start(at), stamp)) continue;
        at.stamp = load_be<std::uint64_t>(stamp.data());
        if (at.stamp > best.stamp && at.stamp < below && fetch(at)) best = at;
      }
    }
    return best;
  }

  bool program(const place& at) {
    const byte_view whole = storage_.first(storage_.size() - storage_.size() % Flash::program_unit);
    if (!whole.empty() && !flash_->program(at.sector, start(at), whole)) return false;
    if (whole.size() != storage_.size()) {
      bytes<Flash::program_unit> rest{};
      copy(storage_.last(storage_.size() % Flash::program_unit), rest);
      if (!flash_->program(at.sector, start(at) + whole.size(), rest)) return false;
    }
    return flash_->program(at.sector, trailer_start(at), trailer_for(at.stamp));
  }

  Flash* flash_;
  byte_span storage_;
  bytes<checksum_size> owner_;  ///< Keeps an earlier key's snapshots from passing for newer ones.
  unsigned sector_ = 3;         ///< Has the newest snapshot.
  std::size_t used_;            ///< Its slots. All of them, unless this object erased it.
};

}  // namespace hbs::inline HBS_ISA::detail
