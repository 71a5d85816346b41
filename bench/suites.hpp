// The groups of benchmarks that Google Benchmark runs.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

namespace bench {

/// Registers a benchmark that reports its own time. With no count of `passes`,
/// --benchmark_min_time decides it.
void add(const std::string& name, const std::function<void(benchmark::State&)>& run,
         int passes = 0);

void add_operations();
void add_scaling();
void add_hashing();
void add_boundaries();
void add_levels();
void add_pipeline();
void add_stored_key(unsigned height);

}  // namespace bench
