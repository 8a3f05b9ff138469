#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/measure/repeats.h"
#include "commands/probe/measure.h"

namespace spinlab::probe {

// All that was measured on a host.
struct Findings {
  Instructions instructions;
  Handoffs handoffs;
  std::vector<measure::Repeat> suite;
  std::vector<std::string> warnings;
};

// `progress` goes from 0 to 1. Without a compiler there is a warning, and no suite.
Findings examine_host(const std::function<void(double)>& progress);

// A C++ file that takes the same measurements elsewhere, and prints them for read_findings().
std::string probe_program();

// Throws an InputError.
Findings read_findings(const std::string& text, const std::string& file);

}  // namespace spinlab::probe
