// Runs the table, or Google Benchmark on everything else.

#include <exception>
#include <iostream>
#include <string_view>
#include <vector>

#include "hbs/hash/backend.hpp"
#include "suites.hpp"
#include "table.hpp"

namespace bench {

void add([[maybe_unused]] const std::string& name,
         [[maybe_unused]] const std::function<void(benchmark::State&)>& run,
         [[maybe_unused]] int passes) {
#if !defined(__clang_analyzer__)  // It takes the registry's ownership for a leak.
  auto* added = benchmark::RegisterBenchmark(name.c_str(), run);
  added->UseManualTime()->Unit(benchmark::kMillisecond);
  if (passes != 0) added->Iterations(passes);
#endif
}

namespace {

int run_suites(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  // It takes minutes, so no filter selects it by accident.
  const bool tallest = argc == 2 && std::string_view(argv[1]) == "h25";
  if (!tallest && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const hbs::backend backend : hbs::backends) {
    benchmark::AddCustomContext(to_string(backend),
                                hbs::available(backend) ? "measured" : "skipped");
  }
  if (tallest) {
    add_stored_key(25);
    benchmark::RunSpecifiedBenchmarks("stored/h25");
  } else {
    add_stored_key(20);
    add_operations();
    add_scaling();
    add_hashing();
    add_boundaries();
    add_levels();
    add_pipeline();
    benchmark::RunSpecifiedBenchmarks();
  }
  benchmark::Shutdown();
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  if (argc < 2 || std::string_view(argv[1]) != "table") return bench::run_suites(argc, argv);
  bench::print_table(std::cout, bench::measure_table({argv + 2, argv + argc}));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "hbs_bench: " << error.what() << '\n';
  return 1;
}
