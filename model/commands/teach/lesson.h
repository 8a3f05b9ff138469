#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/teach/chapters.h"
#include "commands/teach/curve.h"
#include "experiment/document.h"

namespace spinlab::teach {

// The lesson with one number of CPUs.
struct Variant {
  int cpus = 0;
  SteppedRuns runs;
  std::vector<Chapter> chapters;
};

// Everything that the page and the terminal show.
struct Lesson {
  std::string title;
  std::string caveat;  // if the runs are not those that the file describes
  std::vector<Variant> variants;
  std::size_t first_variant = 0;
  std::optional<Curve> curve;
  std::vector<std::string> warnings;   // about the experiment
  std::vector<std::string> omissions;  // what was cut to make a story of it

  [[nodiscard]] const Variant& as_written() const { return variants[first_variant]; }
  [[nodiscard]] bool awaits_curve() const { return curve && !curve->has_run; }
  [[nodiscard]] bool breaks_a_lock() const;
};

// Whether a lesson also gets variants with two, three and four CPUs.
enum class Sizes { all, as_written };

// Runs the simulations that are stepped through, to which the overrides apply. The curve takes far longer,
// and is only checked, so that a reader can start at once. Throws
// InputError.
Lesson prepare_lesson(
    const Node& file, const Overrides& overrides = {}, Sizes sizes = Sizes::all,
    const OnProgress& on_progress = [](double) {});

}  // namespace spinlab::teach
