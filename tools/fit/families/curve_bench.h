#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "commands/validate/study.h"
#include "fit/families/family_plan.h"

namespace spinlab {

// Results that need not be simulated again, by a hash of all that decides them.
struct ResultCache {
  std::map<std::size_t, std::vector<Simulated>> results;
  std::function<void(std::size_t key, const std::vector<Simulated>& rows)> on_added;
};

// The rows of one curve that a fit may see. A fold leaves out whole curves.
struct Curve {
  std::string study;
  std::string host;     // the real one
  std::string machine;  // which stands for it
  std::string lock;
  std::vector<Row> rows;  // whose `rivals` name the study and the host too
};

// Of the rows that name their kind of lock.
std::vector<Curve> curves_of(const std::vector<Study>& studies);

// The hosts, say, that these curves have.
std::set<std::string> values_of(const std::vector<Curve>& curves, std::string Curve::* label);

// Simulates a curve with any values of the plan's keys.
class CurveBench {
 public:
  // The curve, the plan and the cache must outlive it.
  CurveBench(const Curve& curve, const FamilyPlan& plan, const ProjectFiles& files, ResultCache& cache,
             int jobs);

  [[nodiscard]] const Curve& curve() const { return curve_; }
  [[nodiscard]] std::size_t family() const { return family_; }
  // For each key, whether it can change the curve.
  [[nodiscard]] const std::vector<bool>& active() const { return active_; }

  enum class Length { shortened, published };

  // A result for each row.
  [[nodiscard]] std::vector<Simulated> simulate(const Steps& position, Length length,
                                                std::uint64_t seed) const;

 private:
  // Loading an experiment takes longer than a short run, so only the fitted maps are read again.
  struct Loaded {
    Point shortened;
    Point published;
    Node machine;  // its `coherence` and `core_types`
    Node kernel;
  };

  [[nodiscard]] Point point_at(const Loaded& loaded, const Steps& position, Length length) const;

  const Curve& curve_;
  const FamilyPlan& plan_;
  std::size_t family_;
  ResultCache& cache_;
  int jobs_;
  ReadingBatch batch_;
  std::vector<Loaded> points_;
  std::vector<bool> chosen_;  // for each key, whether the fit sets it
  std::vector<bool> active_;
  std::string fingerprint_;
};

}  // namespace spinlab
