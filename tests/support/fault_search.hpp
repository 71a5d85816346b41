// Tries every fault at every step of an operation on the simulated disk.
#pragma once

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "hbs/host.hpp"
#include "support/simulated_disk.hpp"

namespace test {

/// The signatures do not matter here, and there are very many.
struct quick_hash {
  void update(hbs::byte_view in) { sum += in.size() + (in.empty() ? 0U : in.back()); }
  void finish(hbs::byte_span out) const { std::ranges::fill(out, static_cast<std::uint8_t>(sum)); }

  std::size_t sum = 0;
};

using quick_scheme = hbs::basic_lms<quick_hash, 16, 5, 2>;

struct violation : std::runtime_error {
  using runtime_error::runtime_error;
};

/// A `World` is a `disk`, and what its users have been told. Its `judge()` throws a violation.
template <class World>
class fault_search {
 public:
  using operation = hbs::function_ref<void(World&)>;

  World plainly(World now, operation run, std::size_t fault_at = 0, disk_fault fault = {}) {
    simulated_disk& disk = simulated_disk::get();
    disk.load(now.disk);
    disk.fault_at = fault_at;
    disk.fault = fault;
    run(now);
    now.disk = simulated_disk::save();
    ++runs;
    return now;
  }

  /// Judges the operation with no fault or any one, and then with or without a power cut.
  std::set<World> outcomes(const World& start, operation run) {
    std::set<World> ends{plainly(start, run)};
    const std::vector<std::string> steps = simulated_disk::get().steps;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (steps[i].starts_with("sync")) syncs.insert(steps[i]);
      for (const disk_fault fault : faults_of(steps[i]))
        ends.insert(plainly(start, run, i + 1, fault));
    }
    for (World end : std::set(ends)) {
      for (const disk_state& cut : end.disk.after_power_cuts()) {
        end.disk = cut;
        ends.insert(end);
      }
    }
    for (const World& end : ends) judge_once(end);
    return ends;
  }

  /// Runs a plan with one sync taken out, or none. Returns the first violation, or nothing.
  std::string violation_in(hbs::function_ref<void(fault_search&)> plan,
                           const std::string& without_sync = "") {
    simulated_disk::get().ignored_sync = without_sync;
    try {
      plan(*this);
      return "";
    } catch (const violation& found) {
      return found.what();
    }
  }

  std::set<std::string> syncs;
  std::size_t runs = 0;
  std::set<World> judged;

 private:
  void judge_once(World end) {
    if (!judged.insert(end).second) return;
    end.judge();
    for (const disk_state& rotten : end.disk.after_rot()) {
      end.disk = rotten;
      if (judged.insert(end).second) end.judge();
    }
  }
};

}  // namespace test
