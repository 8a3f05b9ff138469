#pragma once

#include <string>
#include <vector>

#include "commands/search/search.h"

namespace spinlab {

// One thread whose every pass takes so many `nanoseconds`, an expression of the parameters a, b, c and
// `style`. ratio(x, y) is how many times the larger is the smaller, in hundredths.
inline std::string timed_loop(const std::string& nanoseconds, const std::string& more = "") {
  return R"(
machine: toy
threads: 1
iterations: 4
replicas: 2
workload:
  params: {a: 10, b: 10, c: 10, style: plain}
  code: |
    require(a <= 5000, "too much");
    const plain = style == "plain", odd = style == "odd", fancy = style == "fancy", unused = a + b + c;
    int ratio(int x, int y) { return 100 * max(x, y) / min(x, y); }
    loop() { work(1ns * ()" +
         nanoseconds + ")); }\n" + more;
}

// A finished search.
class Searched {
 public:
  Searched(const std::string& yaml, const SearchFlags& flags, int jobs = 1)
      : trials([yaml](const Overrides& overrides) { return Experiment::from_text(yaml, overrides); }, {},
               read_search_flags(flags)) {
    trials.start(saved, {.jobs = jobs});
    outcome = search(trials);
  }

  [[nodiscard]] std::vector<std::string> found() const {
    return outcome.found ? trials.assignments(outcome.found->setting) : std::vector<std::string>();
  }
  [[nodiscard]] double value(const Trial& trial, std::size_t key) const {
    return amount_in(trials.request().keys[key].values[trial.setting[key]])->size;
  }
  [[nodiscard]] double value(std::size_t key) const { return value(outcome.found.value(), key); }
  [[nodiscard]] const Metrics& metrics(std::size_t point = 0) const {
    return outcome.found.value().points.at(point).metrics;
  }

  SavedRuns saved = SavedRuns::temporary();
  Trials trials;
  SearchOutcome outcome;
};

}  // namespace spinlab
