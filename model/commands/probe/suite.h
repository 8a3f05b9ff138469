#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.h"
#include "native/source_file.h"

// The contended benchmarks of configs/probe.yaml, which `probe` runs and then simulates.
namespace spinlab::probe {

struct SuitePoint {
  std::string group;  // in that file: "hand_off", "fitted" or "left_out"
  std::string benchmark;
  int threads = 0;
  // Once it has been measured.
  double ops_per_s = 0;
  double fairness = 1;

  [[nodiscard]] std::string label() const { return benchmark + " " + std::to_string(threads); }
};

// Those that fit on so many CPUs.
std::vector<SuitePoint> suite_points(int cpus);

// With one point for each of these, in order, on the machine's lowest-numbered CPUs.
Experiment suite_experiment(const Node& machine, const std::vector<SuitePoint>& points);

std::vector<native::Job> suite_jobs(const std::vector<SuitePoint>& points);

}  // namespace spinlab::probe
