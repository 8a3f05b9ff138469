#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.h"
#include "native/source_file.h"

// The contended benchmarks that `probe` runs, and then simulates.
namespace spinlab::probe {

// Its benchmarks are measured but not fitted, so that they show how well the fit predicts.
inline constexpr const char* left_out_lock = "mcs";

struct SuitePoint {
  std::string benchmark;
  int threads = 0;

  [[nodiscard]] std::string label() const { return benchmark + " " + std::to_string(threads); }
  [[nodiscard]] bool is_left_out() const { return benchmark.starts_with(left_out_lock); }
};

// Those that fit on so many CPUs.
std::vector<SuitePoint> suite_points(int cpus);

// With one point for each of these, in order, on the machine's lowest-numbered CPUs.
Experiment suite_experiment(const Node& machine, const std::vector<SuitePoint>& points);

std::vector<native::Job> suite_jobs(const std::vector<SuitePoint>& points);

}  // namespace spinlab::probe
