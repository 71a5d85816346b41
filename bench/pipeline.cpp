// What a release pipeline costs, through the command, with LMS SHA-256 W4 on files of a few bytes.
// Files go in the folder for temporary files, which TMPDIR names. The two sides of a ratio take
// turns, and the best time of each is kept.

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "process.hpp"
#include "suites.hpp"
#include "support.hpp"
#include "support/scratch.hpp"

namespace bench {
namespace {

struct measured {
  double seconds = never;
  double peak_bytes = 0;

  void keep(const measured& other) {
    keep_best(seconds, other.seconds);
    peak_bytes = other.peak_bytes;
  }
};

/// A folder with the key `key`, and in `r` as many files as were asked for. Their names are short,
/// so that 100,000 fit on one command line.
class workbench {
 public:
  explicit workbench(int files, const std::string& height = "15", const std::string& options = "") {
    std::filesystem::create_directory(folder / "r");
    for (int i = 0; i < files; ++i)
      folder.write("r/" + std::to_string(i), test::text(std::to_string(i)));
    folder.write("passphrase", test::text("a long passphrase"));
    run("exec $hbs keygen key --params lms_sha256_m32_h" + height + "_w4 " + options);
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): it acts
  measured run(const std::string& line) const {
    const std::string script = "cd '" + folder / "" + "' && exec >/dev/null 2>&1; " + line;
    ::rusage usage{};
    const double took = seconds_for([&] {
      usage = process({"/bin/sh", "-ec", script}, {"XDG_STATE_HOME=" + folder / "state",
                                                   "hbs=" HBS_COMMAND, "PATH=/usr/bin:/bin"})
                  .finish();
    });
    return {took, 1024 * static_cast<double>(usage.ru_maxrss)};
  }

  /// Signs every file anew.
  [[nodiscard]] measured sign_all(const std::string& options = "") const {
    run("find r -name '*.sig' -delete; sync");
    return run("cd r; exec $hbs sign ../key * " + options);
  }

  test::scratch folder;
};

void with_the_log(benchmark::State& state) {
  constexpr int files = 2000;
  const workbench at(files);
  measured with;
  measured without;
  while (state.KeepRunning()) {
    at.run("rm key.log");
    without.keep(at.sign_all());
    at.run("touch key.log");
    with.keep(at.sign_all());
    state.SetIterationTime(with.seconds);
  }
  state.counters = {{"per_second", files / with.seconds},
                    {"x_without", without.seconds / with.seconds}};
}

/// `stretches` is what a passphrase adds to a batch, over what it adds to one signature.
void with_a_passphrase(benchmark::State& state) {
  const workbench plain(200);
  const workbench sealed(200, "15", "--passphrase-file passphrase");
  std::array<measured, 4> times;
  while (state.KeepRunning()) {
    times[0].keep(plain.run("exec $hbs sign key r/0"));
    times[1].keep(sealed.run("exec $hbs sign key r/0 --passphrase-file passphrase"));
    times[2].keep(plain.sign_all());
    times[3].keep(sealed.sign_all("--passphrase-file ../passphrase"));
    state.SetIterationTime(times[3].seconds);
  }
  const double once = times[1].seconds - times[0].seconds;
  state.counters = {{"one_stretch", once},
                    {"stretches", (times[3].seconds - times[2].seconds) / once}};
}

void verify_all(benchmark::State& state) {
  const workbench at(2000);
  static_cast<void>(at.sign_all());
  measured all;
  measured loop;
  while (state.KeepRunning()) {
    all.keep(at.run("exec $hbs verify key.pub --all r"));
    loop.keep(at.run("for file in r/*[0-9]; do $hbs verify key.pub $file; done"));
    state.SetIterationTime(all.seconds);
  }
  state.counters = {{"x_loop", loop.seconds / all.seconds}};
}

/// Sixteen cached files of 32 MiB. Each counter is the speed on two cores, over that on one.
void cores(benchmark::State& state) {
  const workbench at(0);
  at.run("for i in $(seq 16); do head -c 32M /dev/urandom >r/$i; done; sync");
  const std::array<std::string, 2> verbs{"sign key r/*[0-9]", "verify key.pub --all r"};
  const std::array<std::string, 2> allowed{"0", "0,1"};
  std::array<std::array<measured, 2>, 2> costs;
  while (state.KeepRunning()) {
    for (std::size_t verb = 0; verb < verbs.size(); ++verb) {
      for (std::size_t i = 0; i < allowed.size(); ++i)
        costs[verb][i].keep(at.run("exec taskset -c " + allowed[i] + " $hbs " + verbs[verb]));
    }
    state.SetIterationTime(costs[1][1].seconds);
  }
  state.counters = {{"sign", costs[0][0].seconds / costs[0][1].seconds},
                    {"verify", costs[1][0].seconds / costs[1][1].seconds}};
}

/// Each counter is the cost of 100,000 files over that of 10,000.
void growth(benchmark::State& state) {
  const std::array<workbench, 2> sizes{workbench(10'000, "20"), workbench(100'000, "20")};
  const std::array<std::string, 3> verbs{"sign", "verify", "audit"};
  std::array<std::array<measured, 3>, 2> costs;
  while (state.KeepRunning()) {
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      sizes[i].run(": >key.log");
      costs[i][0].keep(sizes[i].sign_all());
      costs[i][1].keep(sizes[i].run("exec $hbs verify key.pub --all r --json"));
      costs[i][2].keep(sizes[i].run("exec $hbs audit key.pub r --log key.log --strict"));
    }
    state.SetIterationTime(costs[1][0].seconds);
  }
  for (std::size_t i = 0; i < verbs.size(); ++i) {
    state.counters[verbs[i] + "_time"] = costs[1][i].seconds / costs[0][i].seconds;
    state.counters[verbs[i] + "_memory"] = costs[1][i].peak_bytes / costs[0][i].peak_bytes;
  }
}

void long_log(benchmark::State& state) {
  const workbench at(1);
  at.run("$hbs sign key r/0; yes \"$(cat key.log)\" | head -n 1000000 >long; : >short; sync");
  measured to_long;
  measured to_empty;
  while (state.KeepRunning()) {
    at.run("ln -sf long key.log");
    to_long.keep(at.run("exec $hbs sign key r/0"));
    at.run(": >short; ln -sf short key.log");
    to_empty.keep(at.run("exec $hbs sign key r/0"));
    state.SetIterationTime(to_long.seconds);
  }
  state.counters = {{"x_empty", to_long.seconds / to_empty.seconds}};
}

}  // namespace

void add_pipeline() {
  add("pipeline/log", with_the_log, 8);
  add("pipeline/passphrase", with_a_passphrase, 5);
  add("pipeline/verify_all", verify_all, 3);
  add("pipeline/cores", cores, 5);
  add("pipeline/growth", growth, 3);
  add("pipeline/long_log", long_log, 100);
}

}  // namespace bench
