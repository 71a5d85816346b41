// The part of the STM32F4's flash interface that programs a word (RM0090, chapter 3). Its registers
// all read as 0, so it is never busy.
#pragma once

#include <cstdint>

namespace m4 {

class flash_controller {
 public:
  /// The 4 KB of peripherals in which its registers lie.
  static constexpr std::uint32_t page = 0x40023000;

  /// Ignores the addresses of other registers.
  void write(std::uint32_t address, std::uint32_t value) {
    if (address == keyr) {
      if (last_key_ == key_1 && value == key_2) control_ &= ~cr_lock;
      last_key_ = value;
    }
    if (address == cr && (control_ & cr_lock) == 0) control_ = value;
  }

  [[nodiscard]] bool programs_words() const { return control_ == (cr_pg | cr_psize_32); }
  [[nodiscard]] bool erases() const { return (control_ & cr_strt) != 0; }

 private:
  static constexpr std::uint32_t keyr = 0x40023C04;
  static constexpr std::uint32_t cr = 0x40023C10;
  static constexpr std::uint32_t key_1 = 0x45670123;
  static constexpr std::uint32_t key_2 = 0xCDEF89AB;
  static constexpr std::uint32_t cr_pg = 1U;
  static constexpr std::uint32_t cr_psize_32 = 2U << 8U;
  static constexpr std::uint32_t cr_strt = 1U << 16U;
  static constexpr std::uint32_t cr_lock = 1U << 31U;

  std::uint32_t control_ = cr_lock;
  std::uint32_t last_key_ = 0;
};

}  // namespace m4
