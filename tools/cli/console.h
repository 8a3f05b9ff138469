#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "experiment/experiment.h"

namespace spinlab {

// Results, on stdout. Both throw if it cannot be written.
void print(std::string_view text);
void finish_printing();

// A line on stderr, with any control characters spelt out.
void tell(const std::string& message);

// Experiment::load, telling of its warnings.
Experiment load_and_warn(const std::string& name_or_path, const Overrides& overrides);

// A bar on stderr, if that is a terminal. It is wiped when it goes out of scope.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t points);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(double points_done);
  [[nodiscard]] double elapsed_seconds() const;

 private:
  std::size_t points_;
  bool is_shown_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_draw_ = 0;
};

}  // namespace spinlab
