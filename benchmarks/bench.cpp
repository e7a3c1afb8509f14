// sidh-bench: every row under Google Benchmark. Times are for one operation, also in a batch.
// With --counts, it prints the operation counts instead, and with --papers the papers' tables.
#include <iostream>
#include <span>
#include <string_view>

#include <benchmark/benchmark.h>

#include "counts.hpp"
#include "papers/papers.hpp"
#include "rows.hpp"

int main(int argc, char** argv) {
  using namespace sidh::bench;  // NOLINT(google-build-using-namespace)
  const std::span arguments{argv, static_cast<std::size_t>(argc)};
  if (arguments.size() == 2 && arguments[1] == std::string_view{"--counts"}) {
    print_operation_counts(std::cout);
    return 0;
  }
  Rows rows;
  for (const auto add : {add_generated_header, add_research_sets, add_p434, add_p503, add_p610, add_p751,
                         add_p751_cln, add_other_schemes, add_surfaces, add_ctidh}) {
    add(rows);
  }
  if (arguments.size() == 2 && arguments[1] == std::string_view{"--papers"}) {
    print_de_feo_jao_plut(std::cout, rows);
    print_costello_longa_naehrig(std::cout, rows);
    print_faz_hernandez(std::cout, rows);
    print_zanon(std::cout, rows);
    return 0;
  }

  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const Row& row : rows) {
    const auto measure = [&row](benchmark::State& state) {
      const Job job = row.prepare();
      while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(job.items))) keep(job.run());
    };
    benchmark::RegisterBenchmark(row.name().c_str(), measure)->UseRealTime();
  }
  const bool found_any = benchmark::RunSpecifiedBenchmarks() > 0;
  benchmark::Shutdown();
  return found_any ? 0 : 2;
}
