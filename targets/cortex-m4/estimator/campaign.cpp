// A first run records every step. A second stops before each step that holds a chosen instruction,
// and takes a snapshot; from there each skip is tried, as a NOP that lasts for that step.

#include "campaign.hpp"

#include <cstring>
#include <map>
#include <stdexcept>
#include <unordered_map>

#include "decoder.hpp"
#include "machine.hpp"
#include "mpu.hpp"

namespace m4 {
namespace {

constexpr std::uint64_t longest_clean_run = 400'000'000;  // In bytes of code.

/// A block, with any that continue its IT block: Unicorn cannot pause inside one.
struct step {
  std::uint32_t address;
  std::uint32_t size;
};

struct skip {
  std::uint32_t address;
  std::uint64_t execution;
};

/// RAM ends where the stack starts, as on the chip. That also keeps snapshots small.
std::uint32_t ram_size_of(const firmware& program) {
  for (const segment& each : program.segments) {
    std::uint32_t stack_top = 0;
    if (each.address != program.vector_table || each.contents.size() < sizeof stack_top) continue;
    std::memcpy(&stack_top, each.contents.data(), sizeof stack_top);
    const std::uint32_t size = stack_top - ram_start;
    if (size != 0 && size <= max_ram_size) return (size + 4095) / 4096 * 4096;
  }
  throw std::runtime_error("the firmware's stack is not in RAM");
}

class campaign final : public observer {
 public:
  campaign(const firmware& program, const campaign_plan& plan)
      : plan_(plan), core_(program, *this, nullptr, ram_size_of(program)) {}

  campaign_result run() {
    const machine::snapshot reset = core_.save();
    record();
    core_.restore(reset);
    mpu_ = {};
    std::size_t reached = 0;
    std::uint64_t code_left = clean_code_;
    for (const auto& [index, skips] : choose_skips()) {
      advance(index - reached, steps_[index].address);
      for (; reached < index; ++reached) code_left -= steps_[reached].size;
      const machine::snapshot before = core_.save();
      const mpu mpu_before = mpu_;
      for (const skip& each : skips) {
        attempt(each, code_left + plan_.patience);
        core_.restore(before);
        mpu_ = mpu_before;
      }
    }
    return result_;
  }

  void on_block(std::uint32_t address, std::uint32_t size) override {
    if (forbidden(address) && core_.in_thumb_state()) {
      (mpu_.forbids_execution(address) ? contained_ : breached_) = true;
    }
    if (breached_ || contained_ || code_left_ <= size) {
      code_left_ = 0;
      core_.pause();
      return;
    }
    code_left_ -= size;
    if (mode_ == mode::running) return;
    if (core_.inside_it_block()) {
      if (mode_ == mode::recording) steps_.back().size += size;
    } else if (mode_ == mode::recording) {
      steps_.push_back({address, size});
    } else if (steps_left_-- == 0) {
      core_.pause();
    }
  }

  void write_register(std::uint32_t address, std::uint32_t value) override {
    mpu_.write(address, value);
    if (address == vtor && forbidden(value)) breached_ = true;
  }

 private:
  enum class mode : std::uint8_t { recording, stepping, running };

  [[nodiscard]] bool forbidden(std::uint32_t address) const {
    return address >= plan_.forbidden_start && address < plan_.forbidden_end;
  }

  ending go(mode how, std::uint64_t code_allowed, std::size_t steps = 0) {
    mode_ = how;
    code_left_ = code_allowed;
    steps_left_ = steps;
    return core_.run();
  }

  void record() {
    const ending end = go(mode::recording, longest_clean_run);
    if (breached_) throw std::runtime_error("the forbidden range is entered with no skip");
    if (end.why != ending::cause::exited) {
      throw std::runtime_error("with no skip, the firmware faults or does not end");
    }
    clean_code_ = longest_clean_run - code_left_;
  }

  /// Were a snapshot or a patch not undone exactly, the replay would stray from the record.
  void advance(std::size_t steps, std::uint32_t expected_pc) {
    const ending end = go(mode::stepping, longest_clean_run, steps);
    if (end.why != ending::cause::paused || core_.pc() != expected_pc) {
      throw std::runtime_error("the replay did not reach " + hex(expected_pc));
    }
  }

  /// In Thumb, an instruction is 32 bits wide if its first five bits are 11101 or more.
  std::uint32_t width_at(std::uint32_t address) {
    return core_.memory(address, 2)[1] >= 0xE8 ? 4 : 2;
  }

  template <class Visit>
  void each_execution(const Visit& visit) {
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      const auto [start, size] = steps_[index];
      for (std::uint32_t at = start; at < start + size; at += width_at(at)) visit(index, at);
    }
  }

  /// By the index of their step.
  std::map<std::size_t, std::vector<skip>> choose_skips() {
    struct tally {
      std::uint64_t total = 0;
      std::uint64_t seen = 0;
    };
    std::unordered_map<std::uint32_t, tally> tallies;
    each_execution([&](std::size_t /*index*/, std::uint32_t at) { ++tallies[at].total; });
    result_.addresses = tallies.size();

    std::map<std::size_t, std::vector<skip>> chosen;
    each_execution([&](std::size_t index, std::uint32_t at) {
      ++result_.executed;
      tally& count = tallies[at];
      ++count.seen;
      if (count.seen <= plan_.edge || count.total - count.seen < plan_.edge) {
        chosen[index].push_back({at, count.seen});
      }
    });
    return chosen;
  }

  void attempt(const skip& target, std::uint64_t code_allowed) {
    static const blob narrow_nop{0x00, 0xBF};
    static const blob wide_nop{0xAF, 0xF3, 0x00, 0x80};
    const auto code = core_.memory(target.address, width_at(target.address));
    const blob original(code.begin(), code.end());

    core_.patch(target.address, original.size() == 2 ? narrow_nop : wide_nop);
    ending end = go(mode::stepping, code_allowed, 1);
    core_.patch(target.address, original);
    if (end.why == ending::cause::paused && code_left_ != 0) end = go(mode::running, code_left_);

    if (breached_ || contained_) {
      (breached_ ? result_.holes : result_.contained)
          .push_back({target.address, target.execution, decoder_.text(original, target.address)});
    } else if (end.why == ending::cause::exited) {
      ++result_.exited;
    } else {
      ++(end.why == ending::cause::faulted ? result_.faulted : result_.hung);
    }
    breached_ = contained_ = false;
  }

  campaign_plan plan_;
  machine core_;
  mpu mpu_;
  decoder decoder_;
  std::vector<step> steps_;
  std::uint64_t clean_code_ = 0;
  campaign_result result_;

  mode mode_ = mode::recording;
  std::uint64_t code_left_ = 0;
  std::size_t steps_left_ = 0;
  bool breached_ = false;
  bool contained_ = false;
};

}  // namespace

campaign_result run_campaign(const firmware& program, const campaign_plan& plan) {
  if (plan.forbidden_start >= plan.forbidden_end) {
    throw std::runtime_error("the forbidden range is empty");
  }
  return campaign(program, plan).run();
}

}  // namespace m4
