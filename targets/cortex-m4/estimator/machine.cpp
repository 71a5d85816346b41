#include "machine.hpp"

#include <unicorn/unicorn.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace m4 {
namespace {

constexpr std::uint32_t high_flash_start = 0x08000000;
constexpr std::uint32_t registers_start = 0xE0000000;
constexpr std::uint32_t registers_size = 1 << 20;
constexpr std::uint32_t aircr = 0xE000ED0C;
constexpr std::uint32_t aircr_reset = 0x05FA0004;
constexpr std::uint8_t erased = 0xFF;

void require(uc_err result) {
  if (result != UC_ERR_OK) throw std::runtime_error(std::string("Unicorn: ") + uc_strerror(result));
}

std::shared_ptr<uc_engine> open_engine() {
  uc_engine* opened = nullptr;
  require(uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &opened));
  std::shared_ptr<uc_engine> engine(opened, &uc_close);
  // NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): the macros pack bits into an enum
  require(uc_ctl_set_cpu_model(opened, UC_CPU_ARM_CORTEX_M4));
  // With an empty list of exits, no address ends a run.
  require(uc_ctl_exits_enable(opened));
  // NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
  return engine;
}

template <class Callback>
void hook_everywhere(uc_engine* engine, int events, Callback* callback, void* context) {
  uc_hook unused = 0;
  require(uc_hook_add(engine, &unused, events, reinterpret_cast<void*>(callback), context,
                      std::uint64_t{1}, std::uint64_t{0}));
}

}  // namespace

struct machine::callbacks {
  static machine& self(void* context) { return *static_cast<machine*>(context); }

  /// An exception cannot unwind through the code that Unicorn generates. Once the run has ended,
  /// nothing more may happen.
  template <class Work>
  static void guarded(machine& core, const Work& work) {
    try {
      if (core.ending_.why == ending::cause::paused) {
        work();
      } else {
        core.pause();
      }
    } catch (...) {
      core.thrown_ = std::current_exception();
      core.pause();
    }
  }

  static void block(uc_engine* /*engine*/, std::uint64_t wide, std::uint32_t size, void* context) {
    machine& core = self(context);
    const auto address = static_cast<std::uint32_t>(wide);
    guarded(core, [&] {
      if (core.is_granted(core.system_.protection.to_execute(address))) {
        core.watcher_->on_block(address, size);
      } else {
        core.finish(
            {ending::cause::faulted, 0, "the MPU stopped a jump to " + hex(address), address});
      }
    });
  }

  static void exception(uc_engine* /*engine*/, std::uint32_t number, void* context) {
    machine& core = self(context);
    guarded(core, [&] { core.take_exception(number); });
  }

  /// The MPU does not govern the system registers.
  static void store(uc_engine* /*engine*/, uc_mem_type /*type*/, std::uint64_t wide, int /*size*/,
                    std::int64_t /*value*/, void* context) {
    machine& core = self(context);
    const auto address = static_cast<std::uint32_t>(wide);
    if (address < registers_start && !core.is_granted(core.system_.protection.to_write(address)))
      core.fail("the MPU stopped a write to " + hex(address));
  }

  /// Unicorn goes on only if this returns true, and then stores the value too.
  static bool store_to_flash(uc_engine* /*engine*/, uc_mem_type /*type*/, std::uint64_t address,
                             int size, std::int64_t value, void* context) {
    machine& core = self(context);
    guarded(core, [&] {
      core.program_flash(static_cast<std::uint32_t>(address), static_cast<std::uint32_t>(size),
                         static_cast<std::uint32_t>(value));
    });
    return core.ending_.why == ending::cause::paused;
  }

  static void access(uc_engine* /*engine*/, uc_mem_type /*type*/, std::uint64_t address, int size,
                     std::int64_t /*value*/, void* context) {
    const bool aligned = (address & static_cast<std::uint64_t>(size - 1)) == 0;
    if (aligned && address >= ram_start) return;
    self(context).watcher_->on_access(static_cast<std::uint32_t>(address),
                                      static_cast<std::uint32_t>(size));
  }

  static std::uint64_t read(uc_engine* /*engine*/, std::uint64_t offset, unsigned /*size*/,
                            void* context) {
    const machine& core = self(context);
    const std::uint32_t address = registers_start + static_cast<std::uint32_t>(offset);
    return address == vtor ? core.system_.vtor : core.watcher_->read_register(address);
  }

  static void write(uc_engine* /*engine*/, std::uint64_t offset, unsigned /*size*/,
                    std::uint64_t value, void* context) {
    machine& core = self(context);
    guarded(core, [&] {
      core.write_system_register(registers_start + static_cast<std::uint32_t>(offset),
                                 static_cast<std::uint32_t>(value));
    });
  }

  static std::uint64_t read_zero(uc_engine* /*engine*/, std::uint64_t /*offset*/, unsigned /*size*/,
                                 void* /*context*/) {
    return 0;
  }

  static void write_controller(uc_engine* /*engine*/, std::uint64_t offset, unsigned /*size*/,
                               std::uint64_t value, void* context) {
    machine& core = self(context);
    guarded(core, [&] {
      core.system_.flash.write(flash_controller::page + static_cast<std::uint32_t>(offset),
                               static_cast<std::uint32_t>(value));
      if (core.system_.flash.erases())
        core.finish({ending::cause::faulted, 0, "erasing flash is not served", std::nullopt, true});
    });
  }
};

machine::machine(const firmware& program, observer& watcher, std::ostream* console,
                 std::uint32_t ram_size)
    : watcher_(&watcher),
      console_(console),
      low_flash_(flash_size, erased),
      high_flash_(flash_size, erased),
      ram_(ram_size),
      engine_(open_engine()),
      vector_table_(program.vector_table) {
  for (const segment& each : program.segments) {
    std::ranges::copy(each.contents, memory(each.address, each.contents.size()).begin());
  }
  uc_engine* const engine = engine_.get();
  constexpr std::uint32_t code = UC_PROT_READ | UC_PROT_EXEC;
  require(uc_mem_map_ptr(engine, 0, flash_size, code, low_flash_.data()));
  require(uc_mem_map_ptr(engine, high_flash_start, flash_size, code, high_flash_.data()));
  require(uc_mem_map_ptr(engine, ram_start, ram_size, UC_PROT_READ | UC_PROT_WRITE, ram_.data()));
  require(uc_mmio_map(engine, registers_start, registers_size, &callbacks::read, this,
                      &callbacks::write, this));
  require(uc_mmio_map(engine, flash_controller::page, 4096, &callbacks::read_zero, this,
                      &callbacks::write_controller, this));
  hook_everywhere(engine, UC_HOOK_MEM_WRITE, &callbacks::store, this);
  hook_everywhere(engine, UC_HOOK_MEM_WRITE_PROT, &callbacks::store_to_flash, this);
  hook_everywhere(engine, UC_HOOK_BLOCK, &callbacks::block, this);
  hook_everywhere(engine, UC_HOOK_INTR, &callbacks::exception, this);

  std::array<std::uint32_t, 2> vectors{};
  std::memcpy(vectors.data(), memory(program.vector_table, sizeof vectors).data(), sizeof vectors);
  set(UC_ARM_REG_SP, vectors[0]);
  set(UC_ARM_REG_PC, vectors[1]);
}

void machine::leave_stale(std::span<const std::uint32_t> words) {
  if (words.empty()) return;
  for (std::size_t i = 0; i <= 13; ++i)
    set(i == 13 ? UC_ARM_REG_LR : UC_ARM_REG_R0 + static_cast<int>(i), words[i % words.size()]);
  for (std::size_t i = 0; i < ram_.size() / 4; ++i)
    std::memcpy(&ram_[4 * i], &words[i % words.size()], 4);
}

void machine::report_accesses() {
  hook_everywhere(engine_.get(), UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, &callbacks::access, this);
}

ending machine::run() {
  ending_ = {};
  const std::uint32_t start = pc() | (in_thumb_state() ? 1U : 0U);
  const uc_err result = uc_emu_start(engine_.get(), start, 0, 0, 0);
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  if (result != UC_ERR_OK && ending_.why == ending::cause::paused)
    return {ending::cause::faulted, 0, uc_strerror(result)};
  return ending_;
}

void machine::pause() { uc_emu_stop(engine_.get()); }

std::uint32_t machine::pc() const { return get(UC_ARM_REG_PC); }
std::uint32_t machine::sp() const { return get(UC_ARM_REG_SP); }

bool machine::inside_it_block() const {
  constexpr std::uint32_t it_bits = 0x0600FC00;
  return (get(UC_ARM_REG_CPSR) & it_bits) != 0;
}

bool machine::in_thumb_state() const {
  constexpr std::uint32_t thumb_bit = 0x20;
  return (get(UC_ARM_REG_CPSR) & thumb_bit) != 0;
}

std::span<std::uint8_t> machine::memory(std::uint32_t address, std::size_t size) {
  const std::span<std::uint8_t> rest = memory_from(address);
  if (size > rest.size()) {
    throw std::runtime_error(std::to_string(size) + " bytes at " + hex(address) +
                             " do not lie in flash or RAM");
  }
  return rest.first(size);
}

void machine::patch(std::uint32_t address, std::span<const std::uint8_t> code) {
  std::ranges::copy(code, memory(address, code.size()).begin());
  const std::uint64_t start = address;
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): in Unicorn's macro
  require(uc_ctl_remove_cache(engine_.get(), start, start + code.size()));
}

machine::snapshot machine::save() const {
  uc_context* core = nullptr;
  require(uc_context_alloc(engine_.get(), &core));
  snapshot saved{{core, &uc_context_free}, ram_, system_, programmed_.size()};
  require(uc_context_save(engine_.get(), core));
  return saved;
}

void machine::restore(const snapshot& saved) {
  require(uc_context_restore(engine_.get(), saved.core.get()));
  std::ranges::copy(saved.ram, ram_.begin());
  system_ = saved.system;
  for (; programmed_.size() > saved.programmed; programmed_.pop_back())
    std::ranges::fill(memory(programmed_.back(), 4), erased);
}

/// To the end of its region; empty where there is no memory.
std::span<std::uint8_t> machine::memory_from(std::uint32_t address) {
  for (const auto& [start, contents] :
       {std::pair{std::uint32_t{0}, &low_flash_}, std::pair{high_flash_start, &high_flash_},
        std::pair{ram_start, &ram_}}) {
    if (address - start < contents->size()) return std::span(*contents).subspan(address - start);
  }
  return {};
}

std::uint32_t machine::get(int which) const {
  std::uint32_t value = 0;
  uc_reg_read(engine_.get(), which, &value);
  return value;
}

void machine::set(int which, std::uint32_t value) {
  require(uc_reg_write(engine_.get(), which, &value));
}

/// The first cause stands, since Unicorn may run on to the end of an IT block.
void machine::finish(ending how) {
  if (ending_.why == ending::cause::paused) ending_ = std::move(how);
  pause();
}

bool machine::is_granted(permission needed) const {
  return needed == permission::anybody || (needed == permission::privileged && is_privileged());
}

void machine::write_system_register(std::uint32_t address, std::uint32_t value) {
  if (!is_privileged()) {
    fail("unprivileged code wrote to " + hex(address));
    return;
  }
  system_.protection.write(address, value);
  if (address == vtor) system_.vtor = value;
  if (address == aircr && value == aircr_reset) fail("the firmware asked for a reset");
  watcher_->write_register(address, value);
}

void machine::program_flash(std::uint32_t address, std::uint32_t size, std::uint32_t value) {
  if (!system_.flash.programs_words() || size != 4 || address % 4 != 0) {
    fail("flash at " + hex(address) + " was written without being set up for it");
    return;
  }
  const std::span<std::uint8_t> word = memory(address, 4);
  if (std::ranges::count(word, erased) != 4) {
    finish({ending::cause::faulted, 0, hex(address) + " was programmed again", std::nullopt, true});
    return;
  }
  value |= ~torn_bits_.value_or(~0U);
  std::memcpy(word.data(), &value, sizeof value);
  programmed_.push_back(address);
  watcher_->on_program(address, value);
  if (torn_bits_) fail("the power was cut");
}

}  // namespace m4
