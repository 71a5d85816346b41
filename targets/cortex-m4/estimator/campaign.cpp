// A first run records every step. A second stops before each step that holds a chosen instruction,
// and takes a snapshot; from there each skip is tried, as a NOP that lasts for that step.

#include "campaign.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <random>
#include <set>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "decoder.hpp"
#include "forgery.hpp"
#include "machine.hpp"

namespace m4 {
namespace {

constexpr std::uint64_t longest_clean_run = 400'000'000;  // In bytes of code.

/// A block, with any that continue its IT block: Unicorn cannot pause inside one.
struct step {
  std::uint32_t address;
  std::uint32_t size;
  std::uint32_t calls;  ///< The SVCs before it.
};

struct skip {
  std::uint32_t address;
  std::uint64_t execution;
};

/// By the index of their step.
using skip_list = std::map<std::size_t, std::vector<skip>>;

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

std::vector<std::span<std::uint8_t>> bytes_in(machine& core,
                                              const std::vector<address_range>& all) {
  std::vector<std::span<std::uint8_t>> found;
  found.reserve(all.size());
  for (const address_range& each : all)
    found.push_back(core.memory(each.start, each.end - each.start));
  return found;
}

class campaign final : public observer {
 public:
  campaign(const firmware& program, const campaign_plan& plan)
      : plan_(plan),
        core_(program, *this, nullptr, ram_size_of(program)),
        forgery_(bytes_in(core_, plan.forged)) {}

  campaign_result run() {
    core_.leave_stale(plan_.stale);
    reset_ = core_.save();
    forgery_.lay_bait(plan_.seed);
    record();
    try_all(choose_skips());
    result_.baited = baited_.size();
    for (const auto& [one, place] : baited_) {
      for (aimed_at_ = plan_.targets.start; aimed_at_ < plan_.targets.end; aimed_at_ += 2) {
        forgery_.aim(place, aimed_at_, plan_.fill);
        try_all(one);
        ++result_.aimed;
      }
    }
    return result_;
  }

  void on_block(std::uint32_t address, std::uint32_t size) override {
    if (forbidden(address) && core_.in_thumb_state()) breached_ = true;
    if (breached_ || code_left_ <= size) {
      code_left_ = 0;
      core_.pause();
      return;
    }
    code_left_ -= size;
    if (mode_ == mode::running) return;
    if (core_.inside_it_block()) {
      if (mode_ == mode::recording) steps_.back().size += size;
    } else if (mode_ == mode::recording) {
      steps_.push_back({address, size, calls_});
    } else if (steps_left_-- == 0) {
      core_.pause();
    }
  }

  void on_exception(bool entry) override { calls_ += entry ? 1 : 0; }

  void on_program(std::uint32_t address, std::uint32_t value) override {
    if (mode_ == mode::recording) clean_writes_.emplace(address, value);
    if (!clean_writes_.contains({address, value})) breached_ = true;
  }

  void write_register(std::uint32_t address, std::uint32_t value) override {
    if (address == vtor && forbidden(value)) breached_ = true;
  }

 private:
  enum class mode : std::uint8_t { recording, stepping, running };

  struct baited_skip {
    skip_list one;
    forgery::place place;
  };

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
      const step& now = steps_[index];
      for (std::uint32_t at = now.address; at < now.address + now.size; at += width_at(at))
        visit(index, at, std::uint64_t{now.calls} << 32U | at);
    }
  }

  /// Returns the plan's sample of the numbers below `count`.
  [[nodiscard]] std::set<std::uint64_t> sample_of(std::uint64_t count) const {
    std::mt19937_64 random(plan_.seed);
    std::set<std::uint64_t> drawn;
    while (drawn.size() < std::min<std::uint64_t>(plan_.sample, count))
      drawn.insert(random() % count);
    return drawn;
  }

  /// The edges are counted afresh after each SVC, so that each call of a supervisor gets its own.
  skip_list choose_skips() {
    struct tally {
      std::uint64_t total = 0;
      std::uint64_t seen = 0;
    };
    std::unordered_map<std::uint64_t, tally> tallies;
    std::uint64_t middles = 0;
    each_execution([&](std::size_t /*index*/, std::uint32_t /*at*/, std::uint64_t key) {
      if (++tallies[key].total > 2 * std::uint64_t{plan_.edge}) ++middles;
    });
    const std::set<std::uint64_t> sample = sample_of(middles);

    skip_list chosen;
    std::unordered_map<std::uint32_t, std::uint64_t> executions;
    std::uint64_t middle = 0;
    each_execution([&](std::size_t index, std::uint32_t at, std::uint64_t key) {
      ++result_.executed;
      const std::uint64_t execution = ++executions[at];
      tally& count = tallies[key];
      ++count.seen;
      const bool at_edge = count.seen <= plan_.edge || count.total - count.seen < plan_.edge;
      const bool in_scope = at >= plan_.scope.start && at < plan_.scope.end;
      if ((at_edge || sample.contains(middle++)) && in_scope)
        chosen[index].push_back({at, execution});
    });
    result_.addresses = executions.size();
    return chosen;
  }

  void try_all(const skip_list& chosen) {
    core_.restore(reset_);
    std::size_t reached = 0;
    std::uint64_t code_left = clean_code_;
    for (const auto& [index, skips] : chosen) {
      advance(index - reached, steps_[index].address);
      for (; reached < index; ++reached) code_left -= steps_[reached].size;
      const machine::snapshot before = core_.save();
      for (const skip& each : skips) {
        const ending end = attempt(each, code_left + plan_.patience);
        if (end.why == ending::cause::faulted && aimed_at_ == 0) {
          if (const auto place = forgery_.source_of(core_.pc()))
            baited_.push_back({{{index, {each}}}, *place});
        }
        count(each, end);
        core_.restore(before);
      }
    }
  }

  ending attempt(const skip& target, std::uint64_t code_allowed) {
    static const blob narrow_nop{0x00, 0xBF};
    static const blob wide_nop{0xAF, 0xF3, 0x00, 0x80};
    const auto code = core_.memory(target.address, width_at(target.address));
    const blob original(code.begin(), code.end());

    core_.patch(target.address, original.size() == 2 ? narrow_nop : wide_nop);
    ending end = go(mode::stepping, code_allowed, 1);
    core_.patch(target.address, original);
    if (end.why == ending::cause::paused && code_left_ != 0) end = go(mode::running, code_left_);
    return end;
  }

  void count(const skip& tried, const ending& end) {
    const bool is_hole = std::exchange(breached_, false) || end.destroys_flash;
    if (is_hole || (end.stopped_jump && forbidden(*end.stopped_jump))) {
      const auto code = core_.memory(tried.address, width_at(tried.address));
      (is_hole ? result_.holes : result_.contained)
          .push_back(
              {tried.address, tried.execution, decoder_.text(code, tried.address), aimed_at_});
    } else if (end.why == ending::cause::exited) {
      ++result_.exited;
    } else {
      ++(end.why == ending::cause::faulted ? result_.faulted : result_.hung);
    }
  }

  campaign_plan plan_;
  machine core_;
  machine::snapshot reset_{};
  forgery forgery_;
  decoder decoder_;
  std::vector<step> steps_;
  std::uint64_t clean_code_ = 0;
  std::set<std::pair<std::uint32_t, std::uint32_t>> clean_writes_;  ///< To flash.
  std::vector<baited_skip> baited_;
  campaign_result result_;

  mode mode_ = mode::recording;
  std::uint64_t code_left_ = 0;
  std::size_t steps_left_ = 0;
  std::uint32_t calls_ = 0;
  std::uint32_t aimed_at_ = 0;
  bool breached_ = false;
};

}  // namespace

campaign_result run_campaign(const firmware& program, const campaign_plan& plan) {
  if (plan.forbidden_start >= plan.forbidden_end) {
    throw std::runtime_error("the forbidden range is empty");
  }
  if (!plan.forged.empty() && (plan.targets.start == 0 || plan.targets.start >= plan.targets.end)) {
    throw std::runtime_error("the range to aim at is empty, or starts at 0");
  }
  return campaign(program, plan).run();
}

}  // namespace m4
