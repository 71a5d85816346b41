#include "estimate.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include "decoder.hpp"
#include "flash.hpp"
#include "timing.hpp"

namespace m4 {
namespace {

constexpr std::uint32_t dwt_cyccnt = 0xE0001004;
// These two exist only here.
constexpr std::uint32_t instruction_count = 0xE0001800;
constexpr std::uint32_t lowest_sp = 0xE0001804;

// Arm's figures for the Cortex-M4, at zero wait states.
constexpr std::uint32_t exception_entry_cycles = 12;
constexpr std::uint32_t exception_return_cycles = 10;

constexpr std::uint32_t no_sp = std::numeric_limits<std::uint32_t>::max();

/// Charges for each block as it is entered. Code is in flash, so a block is timed only once.
class meter final : public observer {
 public:
  meter(const firmware& program, std::uint32_t wait_states, std::ostream& console,
        peripheral* device)
      : core_(program, *this, &console),
        device_(device),
        flash_(wait_states),
        flash_waits_(wait_states != 0) {
    core_.report_accesses();
  }

  estimate run() {
    const std::uint32_t stack_top = core_.sp();
    total_.end = core_.run();
    total_.last_block = previous_->address;
    total_.stack = stack_top - std::min({stack_top, earlier_low_sp_, low_sp_});
    if (process_low_ != no_sp) total_.stack += process_high_ - process_low_;
    return total_;
  }

  machine& core() { return core_; }

  void on_exception(bool entry) override {
    total_.cycles += entry ? exception_entry_cycles : exception_return_cycles;
  }

  void on_block(std::uint32_t address, std::uint32_t size) override {
    const block_timing& block = timing_of(address, size);
    total_.cycles += branch_penalty(*previous_, block);
    if (flash_waits_) fetch(block);
    total_.cycles += block.cycles;
    total_.instructions += block.instructions;
    // Asking Unicorn for a register costs more than all the rest.
    if (previous_->may_move_sp || block.may_move_sp || low_sp_ == no_sp) follow_sp(block);
    previous_ = &block;
  }

  void on_access(std::uint32_t address, std::uint32_t size) override {
    total_.cycles += alignment_penalty(address, size);
    if (flash_waits_ && address < ram_start) stall(flash_.read(address, size));
  }

  std::uint32_t read_register(std::uint32_t address) override {
    if (is_device(address)) return device_->read(address - device_->address, total_.cycles);
    if (address == dwt_cyccnt) return static_cast<std::uint32_t>(total_.cycles) + cyccnt_offset_;
    if (address == instruction_count) return static_cast<std::uint32_t>(total_.instructions);
    return address == lowest_sp ? low_sp_ : 0;
  }

  void write_register(std::uint32_t address, std::uint32_t value) override {
    if (is_device(address)) device_->write(address - device_->address, value, total_.cycles);
    if (address == dwt_cyccnt) cyccnt_offset_ = value - static_cast<std::uint32_t>(total_.cycles);
    if (address == lowest_sp) {
      earlier_low_sp_ = std::min(earlier_low_sp_, std::exchange(low_sp_, no_sp));
    }
  }

 private:
  [[nodiscard]] bool is_device(std::uint32_t address) const {
    return device_ != nullptr && address - device_->address < device_->size;
  }

  void follow_sp(const block_timing& block) {
    const std::uint32_t sp = core_.sp();
    if (sp - block.stack_depth >= low_sp_) return;
    if (core_.on_process_stack()) {
      process_high_ = std::max(process_high_, sp);
      process_low_ = std::min(process_low_, sp - block.stack_depth);
    } else {
      low_sp_ = sp - block.stack_depth;
    }
  }

  const block_timing& timing_of(std::uint32_t address, std::uint32_t size) {
    const block_timing*& recent = recent_[address / 2 % recent_slots];
    if (recent->address == address && recent->size == size && size != 0) return *recent;
    block_timing& block = blocks_[{address, size}];
    if (block.size == 0) {
      if (size == 0) throw std::runtime_error("cannot decode " + hex(address));
      block = time_block(decoder_.decode(core_.memory(address, size), address));
    }
    recent = &block;
    return block;
  }

  void fetch(const block_timing& block) {
    std::uint32_t line = line_of(block.address);
    for (const std::uint32_t offset : block.line_needed_at) {
      stall(flash_.fetch(line++, total_.cycles + offset));
    }
  }

  void stall(std::uint32_t cycles) {
    total_.cycles += cycles;
    total_.flash_stalls += cycles;
  }

  static constexpr std::size_t recent_slots = 1 << 15;

  machine core_;
  peripheral* device_;
  decoder decoder_;
  flash_model flash_;
  bool flash_waits_;
  estimate total_;

  block_timing no_block_;
  const block_timing* previous_ = &no_block_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, block_timing> blocks_;
  /// A direct-mapped cache of blocks_, which is too slow to search every few instructions.
  std::vector<const block_timing*> recent_{recent_slots, &no_block_};

  std::uint32_t cyccnt_offset_ = 0;
  std::uint32_t low_sp_ = no_sp;  ///< Since the firmware last wrote lowest_sp.
  std::uint32_t earlier_low_sp_ = no_sp;
  std::uint32_t process_high_ = 0;  ///< These two are of a process stack below the main one.
  std::uint32_t process_low_ = no_sp;
};

}  // namespace

estimate run_and_estimate(const firmware& program, std::uint32_t wait_states, std::ostream& console,
                          peripheral* device) {
  return meter(program, wait_states, console, device).run();
}

estimate run_and_keep(const firmware& program, std::uint32_t wait_states, std::ostream& console,
                      std::optional<std::uint32_t> torn_bits, segment& kept) {
  meter running(program, wait_states, console, nullptr);
  const std::span<const std::uint8_t> memory =
      running.core().memory(kept.address, kept.contents.size());
  if (torn_bits) running.core().cut_power_in_next_write(*torn_bits);
  estimate total = running.run();
  std::ranges::copy(memory, kept.contents.begin());
  return total;
}

}  // namespace m4
