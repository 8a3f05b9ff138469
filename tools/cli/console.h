#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "experiment/experiment.h"
#include "output/printout.h"

namespace spinlab {

// Results, on stdout. Each throws if it cannot be written.
void print(std::string_view text);
void finish_printing();
// Only a terminal gets fewer columns than there are.
void print_as(const std::string& format, const Printout& printout);

// A line on stderr, with any control characters spelt out.
void tell(const std::string& message);
void warn(const std::string& message);

// Experiment::load, telling of its warnings.
Experiment load_and_warn(const std::string& name_or_path, const Overrides& overrides);

// Progress on stderr. A terminal gets a bar, which is wiped when this goes out of scope. Anything else, such
// as a log, gets a line after a few seconds, and then more and more rarely.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t points, const char* noun = "point");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void operator()(double points_done);  // std::ref(bar) is a listener to progress
  // Wipes the bar, and tells "`deed` in 1.5 s."
  void finish(const std::string& deed);

 private:
  [[nodiscard]] double elapsed_seconds() const;

  std::size_t points_;
  const char* noun_;
  bool is_terminal_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_draw_;
};

}  // namespace spinlab
