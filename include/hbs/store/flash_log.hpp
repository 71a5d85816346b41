// One sector of a flash store: a log of authenticated ranges, as in docs/reference/formats.md.
#pragma once

#include "hbs/base/cursor.hpp"
#include "hbs/base/secret.hpp"
#include "hbs/key/key_record.hpp"
#include "hbs/store/flash_driver.hpp"

namespace hbs::inline HBS_ISA::detail {

struct flash_record {
  index_range range;
  /// The `next` that the other sector held. A sector that ends below it has lost records.
  std::uint64_t previous = 0;
};

/// What a sector says.
struct log_reading {
  flash_record newest;     ///< Meaningful if `found`.
  std::size_t length = 0;  ///< The entries up to the last that is not blank.
  bool found = false;
  bool is_last = false;  ///< Nothing unreadable, which might be newer, follows `newest`.
  bool firm = false;     ///< And both of its copies were valid every time that they were read.
};

/// An entry is a record programmed twice, one copy after the other. A valid second copy shows that
/// the first was programmed to the end, which no reading of the first can show.
template <flash_driver Flash>
class flash_log {
  static constexpr std::size_t body_size = record_size<flash_record>;
  static constexpr std::size_t tag_size = 24;
  static constexpr std::size_t copy_size = in_units<Flash>(body_size + tag_size);
  using stored_copy = bytes<copy_size>;

 public:
  static constexpr std::size_t entries = Flash::sector_size / (2 * copy_size);
  static_assert(entries >= 1, "hbs: a flash sector is too small for the key's state");

  flash_log(Flash& flash, const private_key& key) : flash_(&flash) { derive(*key_, key); }

  [[nodiscard]] bool belongs_to(const private_key& key) const {
    secret<record_tag> other;
    derive(*other, key);
    return tags_agree(*other, *key_);
  }

  /// How many copies there are, up to the last that is not blank.
  [[nodiscard]] HBS_NOINLINE std::size_t copies_in(unsigned sector) const {
    std::size_t copies = 2 * entries;
    while (copies > 0 && is_blank(sector, copies - 1)) --copies;
    return copies;
  }

  HBS_NOINLINE void read(unsigned sector, log_reading& out) const {
    out = {};
    out.length = (copies_in(sector) + 1) / 2;
    for (std::size_t entry = out.length; entry > 0 && !out.found; --entry) {
      const bool last = entry == out.length;
      const unsigned reads = last ? 2 * rereads : 2;
      unsigned valid = 0;
      for (unsigned i = 0; i < reads; ++i) {
        if (read_copy(sector, 2 * (entry - 1) + i % 2, out.newest)) ++valid;
      }
      out.found = valid != 0;
      out.is_last = last && out.found;
      out.firm = last && valid == reads;
    }
  }

  /// Entry 0 starts with an erase. False unless both copies read back.
  [[nodiscard]] HBS_NOINLINE bool write(unsigned sector, std::size_t entry,
                                        const flash_record& record) {
    if (entry == 0 && !flash_->erase(sector)) return false;
    stored_copy stored{};
    writer out(stored);
    write_record(out, record);
    out.write(byte_view(tag(stored)).first(tag_size));
    declassify(&stored);  // It goes to flash, and a tag reveals nothing of its key.
    for (std::size_t copy = 2 * entry; copy < 2 * entry + 2; ++copy) {
      stored_copy back;
      if (!flash_->program(sector, copy * copy_size, stored)) return false;
      if (!flash_->read(sector, copy * copy_size, back) || !equal(back, stored)) return false;
    }
    return true;
  }

 private:
  /// A cell that a power cut left halfway reads differently from one time to the next.
  static constexpr unsigned rereads = 8;
  /// A few disturbed cells in the unused part of a sector are not the remains of a record.
  static constexpr unsigned stray_bytes = 4;

  static void derive(record_tag& out, const private_key& key) {
    out = tag_of(bytes<11>{'h', 'b', 's', ' ', 'f', 'l', 'a', 's', 'h', ' ', '1'},
                 key_access::of(key).seed());
    out = tag_of(out, key_access::of(key).root());
  }

  [[nodiscard]] bool is_erased(unsigned sector, std::size_t copy) const {
    if constexpr (requires { flash_->is_erased(sector, copy, copy_size); }) {
      static_assert(std::is_same_v<decltype(flash_->is_erased(sector, copy, copy_size)), bool>,
                    "hbs: a flash driver's is_erased must return bool");
      return flash_->is_erased(sector, copy * copy_size, copy_size);
    } else {
      return false;
    }
  }

  [[nodiscard]] HBS_NOINLINE record_tag tag(const stored_copy& stored) const {
    return tag_of(*key_, byte_view(stored).first(body_size));
  }

  [[nodiscard]] bool is_blank(unsigned sector, std::size_t copy) const {
    if (is_erased(sector, copy)) return true;
    stored_copy stored;
    if (!flash_->read(sector, copy * copy_size, stored)) return false;
    unsigned programmed = 0;
    for (const std::uint8_t byte : stored) programmed += byte != 0xFF ? 1U : 0U;
    return programmed <= stray_bytes;
  }

  /// Leaves `record` alone unless the copy is valid.
  HBS_NOINLINE bool read_copy(unsigned sector, std::size_t copy, flash_record& record) const {
    stored_copy stored;
    if (!flash_->read(sector, copy * copy_size, stored)) return false;
    const byte_view found = byte_view(stored).subspan(body_size, tag_size);
    if (!tags_agree(found, byte_view(tag(stored)).first(tag_size))) return false;
    reader in{byte_view(stored)};
    read_record(in, record);
    return true;
  }

  Flash* flash_;
  secret<record_tag> key_;
};

}  // namespace hbs::inline HBS_ISA::detail
