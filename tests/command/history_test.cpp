// Random histories of keys that all sign under one witness folder.
//
// Keys may be imported and split on a second machine, as in a key ceremony, and nothing signs
// there. So the one folder sees every signature, and no index may repeat, with or without a
// warning.

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/desk.hpp"

namespace test::history_test {
namespace {

const std::string set = " --params lms_sha256_m32_h5_w1";

class history {
 public:
  explicit history(std::uint64_t seed) : random_(seed) {
    desk_.folder.write("seed", random_.bytes(48));
    desk_.succeeds("for i in 0 1 2; do echo $i > f$i; done");
  }

  void step() {
    const std::size_t choice = keys_.empty() ? random_.below(4) : random_.below(20);
    if (choice == 0) {
      keygen();
    } else if (choice < 4) {
      import();
    } else {
      // Half of the time it is the newest file, so that steps build on one another.
      use(std::string(random_.below(2) == 0 ? keys_.back() : keys_[random_.below(keys_.size())]),
          choice);
    }
  }

  [[nodiscard]] const std::string& story() const { return story_; }

  std::size_t signatures = 0;
  std::size_t refusals = 0;
  std::size_t silent_repeats = 0;
  std::size_t warned_repeats = 0;  ///< By a file that was told that it had no witness.

 private:
  void use(const std::string& key, std::size_t choice) {
    if (choice < 8) {
      const std::string count = number(1, 16);
      make(machine() + "hbs split " + key, " --count " + count);
    } else if (choice == 8) {
      make("cp " + key, "");
    } else if (choice == 9) {
      rename(key);
    } else if (choice == 10) {
      back_up_or_restore(key);
    } else if (choice < 13) {
      run("hbs advance " + key + " --to " + (choice == 11 ? "witness" : number(0, 32)));
    } else {
      sign(key);
    }
  }

  std::string number(std::size_t least, std::size_t most) {
    return std::to_string(least + random_.below(most - least + 1));
  }

  std::string machine() { return random_.below(2) == 0 ? "" : "XDG_STATE_HOME=$PWD/far "; }

  finished run(const std::string& line) {
    finished ran = desk_.run(line);
    story_ += line + ": " + std::to_string(ran.status) + "\n";
    INFO(story_ << ran.err);
    REQUIRE((ran.status == 0 || ran.status == 2 || ran.status == 3));
    refusals += ran.said("stale copy") || ran.said("has signed here before") ? 1U : 0U;
    return ran;
  }

  /// Runs a command that makes a key file, whose name goes between the two halves.
  void make(const std::string& before, const std::string& after) {
    const std::string name = "k" + std::to_string(++names_);
    if (run(before + " " + name + after).status == 0) keys_.push_back(name);
  }

  /// Later imports are of the new key's seed.
  void keygen() {
    make("hbs keygen", set);
    desk_.folder.write("seed", seed_of(keys_.back()));
  }

  void import() {
    const std::string next = number(0, 31);
    make(machine() + "hbs import", " seed --format seed --next-index " + next + set);
  }

  void rename(const std::string& key) {
    make("mv " + key, "");
    std::erase(keys_, key);
  }

  void back_up_or_restore(const std::string& key) {
    run(desk_.folder.has(key + ".old") ? "cp " + key + ".old " + key
                                       : "cp " + key + " " + key + ".old");
  }

  void sign(const std::string& key) {
    const std::size_t files = 1 + random_.below(3);
    const finished ran = run("hbs sign " + key + " f[0-" + std::to_string(files - 1) + "]");
    if (ran.said("had no witness")) warned_.insert(key);
    for (std::size_t i = 0; i < files && ran.status == 0; ++i, ++signatures) {
      const std::uint64_t index = desk_.index_in("f" + std::to_string(i) + ".sig");
      if (spent_.emplace(seed_of(key), index).second) continue;
      story_ += "  index " + std::to_string(index) + " has signed twice\n";
      ++(warned_.contains(key) ? warned_repeats : silent_repeats);
    }
  }

  [[nodiscard]] blob seed_of(const std::string& key) const {
    return to_blob(view(desk_.folder.read(key)).subspan(63, 48));
  }

  // No power is cut in a history, so it need not wait for a disk.
  desk desk_{"--params lms_sha256_m32_h5_w4", "/dev/shm"};
  seeded random_;
  std::vector<std::string> keys_;
  unsigned names_ = 0;
  std::set<std::string> warned_;
  std::set<std::pair<blob, std::uint64_t>> spent_;
  std::string story_;
};

void live_through(std::uint64_t histories) {
  std::size_t signatures = 0;
  std::size_t refusals = 0;
  for (std::uint64_t seed = 1; seed <= histories; ++seed) {
    history one(seed);
    for (unsigned step = 0; step < 30; ++step) one.step();
    INFO("seed " << seed << ":\n" << one.story());
    CHECK(one.silent_repeats == 0);
    CHECK(one.warned_repeats == 0);
    signatures += one.signatures;
    refusals += one.refusals;
  }
  WARN(histories << " histories had " << signatures << " signatures and " << refusals
                 << " refusals");
  CHECK(signatures > 5 * histories);
  CHECK(refusals > histories);
}

}  // namespace

TEST_CASE("no history of keys under one witness folder repeats an index") { live_through(100); }

TEST_CASE("2000 histories repeat no index", "[.][soak]") { live_through(2000); }

}  // namespace test::history_test
