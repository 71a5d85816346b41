// An emulated Cortex-M4 with flash, RAM, an MPU, SVC and semihosting. Nothing else knows of
// Unicorn.
#pragma once

#include <cstdint>
#include <exception>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "firmware.hpp"
#include "flash_controller.hpp"
#include "mpu.hpp"

struct uc_struct;
struct uc_context;

namespace m4 {

inline constexpr std::uint32_t vtor = 0xE000ED08;

/// Flash is at 0, as on the MPS2, and at 0x08000000, as on the STM32.
inline constexpr std::uint32_t flash_size = 4 << 20;
inline constexpr std::uint32_t ram_start = 0x20000000;
inline constexpr std::uint32_t max_ram_size = 4 << 20;

/// Told of what the core does. It also stands for the registers from 0xE0000000.
class observer {
 public:
  virtual ~observer() = default;
  /// Called before the block runs. An exception comes out of machine::run.
  virtual void on_block(std::uint32_t address, std::uint32_t size) = 0;
  /// After machine::report_accesses: each access that is to flash, or not aligned to its size.
  virtual void on_access(std::uint32_t /*address*/, std::uint32_t /*size*/) {}
  /// Called when the core enters the handler of an SVC, and when it leaves it.
  virtual void on_exception(bool /*entry*/) {}
  /// Called when a word of flash has been programmed.
  virtual void on_program(std::uint32_t /*address*/, std::uint32_t /*value*/) {}
  virtual std::uint32_t read_register(std::uint32_t /*address*/) { return 0; }
  virtual void write_register(std::uint32_t /*address*/, std::uint32_t /*value*/) {}
};

struct ending {
  enum class cause : std::uint8_t { paused, exited, faulted };
  cause why = cause::paused;
  int status = 0;     ///< If it exited.
  std::string fault;  ///< If it faulted. The firmware's fault handlers are never run.
  std::optional<std::uint32_t> stopped_jump =
      std::nullopt;             ///< An address that the MPU would not execute.
  bool destroys_flash = false;  ///< It began an erase, or to program a word that held data.
};

class machine {
  /// The registers that Unicorn does not have.
  struct system_state {
    mpu protection;
    flash_controller flash;
    std::uint32_t vtor = 0;
  };

 public:
  /// The registers, RAM, and how far flash was programmed. It can be restored only by going back.
  struct snapshot {
    std::shared_ptr<uc_context> core;
    blob ram;
    system_state system;
    std::size_t programmed;
  };

  /// Leaves the core as reset does. Without a console, the firmware's output is dropped.
  machine(const firmware& program, observer& watcher, std::ostream* console,
          std::uint32_t ram_size = max_ram_size);
  machine(const machine&) = delete;
  machine& operator=(const machine&) = delete;
  ~machine() = default;

  /// Fills r0 to r12, LR and RAM with these words in turn. Otherwise they start as zeros.
  void leave_stale(std::span<const std::uint32_t> words);
  void report_accesses();
  /// Power fails while the next word of flash is programmed, and only these bits have taken.
  void cut_power_in_next_write(std::uint32_t bits) { torn_bits_ = bits; }
  ending run();
  /// From on_block: run returns before that block, unless it starts inside an IT block.
  void pause();

  [[nodiscard]] std::uint32_t pc() const;
  [[nodiscard]] std::uint32_t sp() const;
  [[nodiscard]] bool inside_it_block() const;
  /// Not after a jump to an even address: the core then faults before it executes anything.
  [[nodiscard]] bool in_thumb_state() const;
  [[nodiscard]] bool on_process_stack() const;

  [[nodiscard]] std::span<std::uint8_t> memory(std::uint32_t address, std::size_t size);
  /// Changes code that may have run already. Not while the core runs.
  void patch(std::uint32_t address, std::span<const std::uint8_t> code);

  [[nodiscard]] snapshot save() const;
  void restore(const snapshot& saved);

 private:
  struct callbacks;

  [[nodiscard]] std::span<std::uint8_t> memory_from(std::uint32_t address);
  [[nodiscard]] std::uint32_t get(int which) const;
  void set(int which, std::uint32_t value);
  void finish(ending how);
  void fail(std::string why) { finish({ending::cause::faulted, 0, std::move(why)}); }

  [[nodiscard]] bool is_granted(permission needed) const;
  void write_system_register(std::uint32_t address, std::uint32_t value);
  void program_flash(std::uint32_t address, std::uint32_t size, std::uint32_t value);

  // These are in exceptions.cpp.
  [[nodiscard]] bool in_handler() const;
  [[nodiscard]] bool is_privileged() const;
  void take_exception(std::uint32_t number);
  void serve_semihosting();
  void enter_handler();
  void leave_handler();
  void switch_mode(std::uint32_t exception, bool process_stack);

  observer* watcher_;
  std::ostream* console_;
  blob low_flash_;
  blob high_flash_;
  blob ram_;
  std::shared_ptr<uc_struct> engine_;
  std::uint32_t vector_table_;
  system_state system_;
  std::vector<std::uint32_t> programmed_;  ///< The addresses of words of flash, in order.
  std::optional<std::uint32_t> torn_bits_;
  ending ending_;
  std::exception_ptr thrown_;
};

}  // namespace m4
