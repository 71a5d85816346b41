#include "machine.hpp"

#include <unicorn/unicorn.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <ostream>
#include <stdexcept>
#include <utility>

namespace m4 {
namespace {

constexpr std::uint32_t high_flash_start = 0x08000000;
constexpr std::uint32_t registers_start = 0xE0000000;
constexpr std::uint32_t registers_size = 1 << 20;
constexpr std::uint8_t erased = 0xFF;

constexpr std::array<std::uint8_t, 2> semihosting_breakpoint{0xAB, 0xBE};
constexpr std::uint32_t sys_writec = 0x03;
constexpr std::uint32_t sys_write0 = 0x04;
constexpr std::uint32_t sys_exit = 0x18;
constexpr std::uint32_t application_exit = 0x20026;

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

  /// An exception cannot unwind through the code that Unicorn generates.
  template <class Work>
  static void guarded(machine& core, const Work& work) {
    try {
      work();
    } catch (...) {
      core.thrown_ = std::current_exception();
      core.pause();
    }
  }

  static void block(uc_engine* /*engine*/, std::uint64_t address, std::uint32_t size,
                    void* context) {
    machine& core = self(context);
    guarded(core, [&] { core.watcher_->on_block(static_cast<std::uint32_t>(address), size); });
  }

  static void exception(uc_engine* /*engine*/, std::uint32_t /*number*/, void* context) {
    machine& core = self(context);
    guarded(core, [&] { core.take_exception(); });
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
    return self(context).watcher_->read_register(registers_start +
                                                 static_cast<std::uint32_t>(offset));
  }

  static void write(uc_engine* /*engine*/, std::uint64_t offset, unsigned /*size*/,
                    std::uint64_t value, void* context) {
    self(context).watcher_->write_register(registers_start + static_cast<std::uint32_t>(offset),
                                           static_cast<std::uint32_t>(value));
  }
};

machine::machine(const firmware& program, observer& watcher, std::ostream* console,
                 std::uint32_t ram_size)
    : watcher_(&watcher),
      console_(console),
      low_flash_(flash_size, erased),
      high_flash_(flash_size, erased),
      ram_(ram_size),
      engine_(open_engine()) {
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
  hook_everywhere(engine, UC_HOOK_BLOCK, &callbacks::block, this);
  hook_everywhere(engine, UC_HOOK_INTR, &callbacks::exception, this);

  std::array<std::uint32_t, 2> vectors{};
  std::memcpy(vectors.data(), memory(program.vector_table, sizeof vectors).data(), sizeof vectors);
  set(UC_ARM_REG_SP, vectors[0]);
  set(UC_ARM_REG_PC, vectors[1]);
}

void machine::report_accesses() {
  hook_everywhere(engine_.get(), UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, &callbacks::access, this);
}

ending machine::run() {
  ending_ = {};
  const std::uint32_t start = pc() | (in_thumb_state() ? 1U : 0U);
  const uc_err result = uc_emu_start(engine_.get(), start, 0, 0, 0);
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  if (result != UC_ERR_OK) return {ending::cause::faulted, 0, uc_strerror(result)};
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
  snapshot saved{{core, &uc_context_free}, ram_};
  require(uc_context_save(engine_.get(), core));
  return saved;
}

void machine::restore(const snapshot& saved) {
  require(uc_context_restore(engine_.get(), saved.core.get()));
  std::ranges::copy(saved.ram, ram_.begin());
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

void machine::take_exception() {
  const std::span<const std::uint8_t> code = memory_from(pc());
  const std::uint32_t request = get(UC_ARM_REG_R0);
  const std::uint32_t argument = get(UC_ARM_REG_R1);
  if (code.size() < 2 || !std::ranges::equal(code.first(2), semihosting_breakpoint)) {
    finish({ending::cause::faulted, 0, "the core took an exception"});
  } else if (request == sys_exit) {
    finish({ending::cause::exited, argument == application_exit ? 0 : 1, {}});
  } else if (request == sys_writec || request == sys_write0) {
    std::span<const std::uint8_t> text = memory_from(argument);
    if (request == sys_writec && !text.empty()) text = text.first(1);
    if (console_ != nullptr) {
      *console_ << std::string(text.begin(), std::ranges::find(text, 0)) << std::flush;
    }
    set(UC_ARM_REG_PC, (pc() + 2) | 1U);
  } else {
    finish({ending::cause::faulted, 0, "semihosting call " + hex(request, 2) + " is not served"});
  }
}

void machine::finish(ending how) {
  ending_ = std::move(how);
  pause();
}

}  // namespace m4
