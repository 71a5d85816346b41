// Every fault at every step of keygen, sign, split and advance, and again in the recovery from it.

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "hbs/host.hpp"
#include "support/catch.hpp"
#include "support/simulated_disk.hpp"

namespace test::crash_test {
namespace {

/// The signatures do not matter here, and there are very many.
struct quick_hash {
  void update(hbs::byte_view in) { sum += in.size() + (in.empty() ? 0U : in.back()); }
  void finish(hbs::byte_span out) const { std::ranges::fill(out, static_cast<std::uint8_t>(sum)); }

  std::size_t sum = 0;
};

using scheme = hbs::basic_lms<quick_hash, 16, 5, 2>;
using profile = hbs::small_profile;
const char* const main_key = "keys/key";

enum class verb : std::uint8_t { keygen, sign, split, advance };

struct violation : std::runtime_error {
  using runtime_error::runtime_error;
};

/// The disk, and what its users have been told.
struct world {
  disk_state disk;
  std::set<std::uint64_t> spent;  ///< Signed with, or advanced past.
  std::set<std::string> published;
  std::set<file_image> backups;  ///< Of the main key, from before each operation.
  bool has_witness = true;

  friend auto operator<=>(const world&, const world&) = default;
};

/// One run of the library on the disk as it is now.
class process {
 public:
  explicit process(world& in) : world_(&in) {
    options_.witness_folder = simulated_disk::path("state/hbs");
    options_.on_warning = [this](const hbs::host_warning& warning) {
      if (warning.kind == hbs::warning_kind::witness_missing) missed_witness_ = true;
    };
  }

  hbs::host_error run(verb what, unsigned round) {
    const std::string part = "keys/part" + std::to_string(round);
    const auto random = [&](hbs::byte_span out) {
      std::ranges::fill(out, static_cast<std::uint8_t>(what == verb::keygen ? 7 : round));
      return true;
    };
    if (what == verb::sign) return sign(main_key);
    if (what == verb::keygen) {
      return done(main_key,
                  hbs::create_key_file<scheme, profile>(simulated_disk::path(main_key),
                                                        scheme::params, options_, {}, random)
                      .error());
    }
    auto key = hbs::key_file::open(simulated_disk::path(main_key), options_);
    if (!key) return key.error();
    if (what == verb::advance) {
      const std::uint64_t next = key->store.range().next;
      const hbs::host_error failed = key->store.advance(next + 2).error();
      if (!failed) spend(main_key, {next, next + 2});
      return done(main_key, failed);
    }
    return done(
        part,
        done(main_key, hbs::split_key_file(*key, simulated_disk::path(part), 4, random).error()));
  }

  hbs::host_error sign(const std::string& name) {
    auto signer = hbs::file_signer<scheme, profile>::open(simulated_disk::path(name), options_);
    const auto made = signer ? signer->sign({}) : signer.error();
    if (made) spend(name, {made->index, made->index + 1});
    return done(name, made.error());
  }

  /// Takes every index that the file will still give.
  void drain(const std::string& name) {
    auto key = hbs::key_file::open(simulated_disk::path(name), options_);
    if (const auto all = key ? key->store.commit(scheme::params.capacity()) : key.error().code)
      spend(name, *all);
  }

 private:
  void spend(const std::string& name, hbs::index_range range) {
    for (; !disk_->killed && range.size() != 0; ++range.next) {
      if (!world_->spent.insert(range.next).second) {
        throw violation(name + " gave index " + std::to_string(range.next) + " again");
      }
    }
  }

  hbs::host_error done(const std::string& name, const hbs::host_error& error) {
    if (missed_witness_ && world_->has_witness) throw violation(name + " lost its witness");
    if (!error && !disk_->killed) {
      world_->published.insert(name);
      if (name == main_key) world_->has_witness = true;
      missed_witness_ = false;
    }
    return error;
  }

  simulated_disk* disk_ = &simulated_disk::get();
  world* world_;
  hbs::key_options options_;
  bool missed_witness_ = false;
};

/// Every key that is there signs, and all its indexes are new. So are a restored backup's, or it
/// refuses.
void judge(const world& found) {
  simulated_disk& disk = simulated_disk::get();
  for (const std::string& name : found.published) {
    if (!found.disk.files.contains(name)) throw violation(name + " was published, and is gone");
  }
  world all = found;
  disk.load(found.disk);
  for (const auto& [name, image] : found.disk.files) {
    if (!name.starts_with("keys/")) continue;
    if (const hbs::host_error refused = process(all).sign(name)) throw violation(refused.message);
    process(all).drain(name);
  }
  for (const file_image& backup : found.backups) {
    if (!found.has_witness) break;
    world restored = found;
    restored.disk.files[main_key] = backup;
    disk.load(restored.disk);
    for (const auto& [name, image] : restored.disk.files) {
      if (name.starts_with("keys/")) process(restored).drain(name);
    }
  }
}

class explorer {
 public:
  /// Throws a violation at the first.
  void explore_all() {
    const world fresh = plainly({}, verb::keygen);
    const world used = plainly(fresh, verb::sign);
    world unwitnessed = used;
    std::erase_if(unwitnessed.disk.files, [](const auto& file) { return file.first != main_key; });
    unwitnessed.has_witness = false;
    unwitnessed.backups.clear();

    explore({}, verb::keygen);
    explore(used, verb::sign);
    explore(unwitnessed, verb::sign);
    explore(fresh, verb::split);
    explore(used, verb::advance);
  }

  std::set<std::string> syncs;
  std::size_t runs = 0;
  std::set<world> judged;

 private:
  /// The recovery is to do the same again, or to sign.
  void explore(const world& start, verb what) {
    for (const world& hurt : outcomes(start, what, 1)) {
      for (const verb recovery : std::set{what, verb::sign}) outcomes(hurt, recovery, 2);
    }
  }

  world plainly(world now, verb what, unsigned round = 1, std::size_t fault_at = 0,
                disk_fault fault = {}) {
    simulated_disk& disk = simulated_disk::get();
    if (now.disk.files.contains(main_key)) now.backups.insert(now.disk.files.at(main_key));
    disk.load(now.disk);
    disk.fault_at = fault_at;
    disk.fault = fault;
    static_cast<void>(process(now).run(what, round));
    now.disk = simulated_disk::save();
    ++runs;
    return now;
  }

  /// With no fault or any one, and then with or without a power cut.
  std::set<world> outcomes(const world& start, verb what, unsigned round) {
    std::set<world> ends{plainly(start, what, round)};
    const std::vector<std::string> steps = simulated_disk::get().steps;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (steps[i].starts_with("sync")) syncs.insert(steps[i]);
      for (const disk_fault fault : faults_of(steps[i]))
        ends.insert(plainly(start, what, round, i + 1, fault));
    }
    for (world end : std::set(ends)) {
      for (const disk_state& cut : end.disk.after_power_cuts()) {
        end.disk = cut;
        ends.insert(end);
      }
    }
    for (const world& end : ends) judge_once(end);
    return ends;
  }

  void judge_once(world end) {
    if (!judged.insert(end).second) return;
    judge(end);
    for (const disk_state& rotten : end.disk.after_rot()) {
      end.disk = rotten;
      if (judged.insert(end).second) judge(end);
    }
  }
};

/// Returns the first violation, or nothing.
std::string violation_without(const std::string& sync, explorer& search) {
  simulated_disk::get().ignored_sync = sync;
  try {
    search.explore_all();
    return "";
  } catch (const violation& found) {
    return found.what();
  }
}

}  // namespace

TEST_CASE("no two disk faults repeat an index or lose a key and every sync is needed for that") {
  explorer whole;
  const std::string unharmed = violation_without("", whole);
  INFO(unharmed);
  REQUIRE(unharmed.empty());
  WARN(whole.runs << " runs reached " << whole.judged.size() << " states");
  CHECK(whole.syncs.size() >= 14);
  for (const std::string& sync : whole.syncs) {
    explorer mutant;
    const std::string found = violation_without(sync, mutant);
    WARN("without '" << sync << "': " << found);
    CHECK(!found.empty());
  }
  simulated_disk::get().ignores_bypass = true;
  explorer through_the_cache;
  CHECK(!violation_without("", through_the_cache).empty());
}

}  // namespace test::crash_test
