// A tall LMS SHA-256 W4 key on disk, through the command, so each figure is a whole process's.
// Files go in the folder for temporary files, which TMPDIR names.
//
// `keygen` is on all cores. Linux counts the starter's peak memory towards a new program's, so
// `peak_bytes` is an upper bound, and is closest when this benchmark runs alone. `sign_cpu` is the
// mean user and system time to start, open the key, sign with a commit, and end.

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "process.hpp"
#include "suites.hpp"
#include "support.hpp"
#include "support/scratch.hpp"

namespace bench {
namespace {

constexpr int signatures = 100;

double cpu_seconds(const ::rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

::rusage run(const test::scratch& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), HBS_COMMAND);
  return process(std::move(arguments), {"XDG_STATE_HOME=" + folder / "state"}).finish();
}

double mean_signing_cpu(const test::scratch& folder) {
  double total = 0;
  for (int i = 0; i < signatures; ++i) {
    const std::string name = "message" + std::to_string(i);
    folder.write(name, test::blob(name.begin(), name.end()));
    total += cpu_seconds(run(folder, {"sign", folder / "key", folder / name}));
    run(folder, {"verify", folder / "key.pub", folder / name});
  }
  return total / signatures;
}

void measure(benchmark::State& state, unsigned height) {
  const std::string set = "lms_sha256_m32_h" + std::to_string(height) + "_w4";
  while (state.KeepRunning()) {
    const test::scratch folder;
    ::rusage usage{};
    const double took =
        seconds_for([&] { usage = run(folder, {"keygen", folder / "key", "--params", set}); });
    state.SetIterationTime(took);
    state.counters = {
        {"keygen", took},
        {"keygen_cpu", cpu_seconds(usage)},
        {"peak_bytes", 1024 * static_cast<double>(usage.ru_maxrss)},
        {"cache_bytes", static_cast<double>(std::filesystem::file_size(folder / "key.cache"))},
        {"sign_cpu", mean_signing_cpu(folder)}};
  }
}

}  // namespace

void add_stored_key(unsigned height) {
  add(
      "stored/h" + std::to_string(height), [=](benchmark::State& state) { measure(state, height); },
      1);
}

}  // namespace bench
