// Every fault at every step of keygen, sign, split and advance, and again in the recovery from it.

#include "support/catch.hpp"
#include "support/fault_search.hpp"

namespace test::crash_test {
namespace {

using scheme = quick_scheme;
using profile = hbs::small_profile;
const char* const main_key = "keys/key";

enum class verb : std::uint8_t { keygen, sign, split, advance };

/// The disk, and what its users have been told.
struct world {
  disk_state disk;
  std::set<std::uint64_t> spent;  ///< Signed with, or advanced past.
  std::set<std::string> published;
  std::set<file_image> backups;  ///< Of the main key, from before each operation.
  bool has_witness = true;

  void judge() const;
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
void world::judge() const {
  simulated_disk& real = simulated_disk::get();
  for (const std::string& name : published) {
    if (!disk.files.contains(name)) throw violation(name + " was published, and is gone");
  }
  world all = *this;
  real.load(disk);
  for (const auto& [name, image] : disk.files) {
    if (!name.starts_with("keys/")) continue;
    if (const hbs::host_error refused = process(all).sign(name)) throw violation(refused.message);
    process(all).drain(name);
  }
  for (const file_image& backup : backups) {
    if (!has_witness) break;
    world restored = *this;
    restored.disk.files[main_key] = backup;
    real.load(restored.disk);
    for (const auto& [name, image] : restored.disk.files) {
      if (name.starts_with("keys/")) process(restored).drain(name);
    }
  }
}

using explorer = fault_search<world>;

auto doing(verb what, unsigned round = 1) {
  return [=](world& now) {
    if (now.disk.files.contains(main_key)) now.backups.insert(now.disk.files.at(main_key));
    static_cast<void>(process(now).run(what, round));
  };
}

const auto every_verb = [](explorer& search) {
  // The recovery is to do the same again, or to sign.
  const auto explore = [&](const world& start, verb what) {
    for (const world& hurt : search.outcomes(start, doing(what))) {
      for (const verb recovery : std::set{what, verb::sign})
        search.outcomes(hurt, doing(recovery, 2));
    }
  };
  const world fresh = search.plainly({}, doing(verb::keygen));
  const world used = search.plainly(fresh, doing(verb::sign));
  world unwitnessed = used;
  std::erase_if(unwitnessed.disk.files, [](const auto& file) { return file.first != main_key; });
  unwitnessed.has_witness = false;
  unwitnessed.backups.clear();

  explore({}, verb::keygen);
  explore(used, verb::sign);
  explore(unwitnessed, verb::sign);
  explore(fresh, verb::split);
  explore(used, verb::advance);
};

}  // namespace

TEST_CASE("no two disk faults repeat an index or lose a key and every sync is needed for that") {
  explorer whole;
  const std::string unharmed = whole.violation_in(every_verb);
  INFO(unharmed);
  REQUIRE(unharmed.empty());
  WARN(whole.runs << " runs reached " << whole.judged.size() << " states");
  CHECK(whole.syncs.size() >= 14);
  for (const std::string& sync : whole.syncs) {
    const std::string found = explorer().violation_in(every_verb, sync);
    WARN("without '" << sync << "': " << found);
    CHECK(!found.empty());
  }
  simulated_disk::get().ignores_bypass = true;
  CHECK(!explorer().violation_in(every_verb).empty());
  simulated_disk::get().ignores_bypass = false;
}

}  // namespace test::crash_test
