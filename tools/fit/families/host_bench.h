#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "commands/validate/study.h"
#include "fit/families/family_plan.h"

namespace spinlab {

// Results that need not be simulated again, by a hash of all that decides them.
struct ResultCache {
  std::map<std::size_t, std::vector<double>> results;
  std::function<void(std::size_t key, const std::vector<double>& values)> on_added;
};

// The rows of one study for one kind of lock on one host. A fold leaves out whole blocks.
struct RowBlock {
  std::string study;
  std::string host;  // the machine that stands for it
  std::string lock;
  std::vector<Row> rows;
};

// Of the rows that a fit may see, and that name their kind of lock.
std::vector<RowBlock> row_blocks(const std::vector<Study>& studies);

// Simulates a block with any values of the plan's parameters.
class HostBench {
 public:
  // `sets` are KEY=VALUE, for every run. The plan and the cache must outlive it.
  HostBench(const RowBlock& block, const FamilyPlan& plan, const ProjectFiles& files,
            std::vector<std::string> sets, ResultCache& cache, int jobs);

  // A figure for each row, which is no_value if its run gave none.
  [[nodiscard]] std::vector<double> simulate(const Steps& position, int seed) const;

 private:
  [[nodiscard]] std::vector<Node::Entry> changes_at(const Steps& position) const;
  [[nodiscard]] ReadingBatch load(const RowBlock& block, const ProjectFiles& files,
                                  std::vector<std::string> sets) const;

  const FamilyPlan& plan_;
  ResultCache& cache_;
  int jobs_;
  std::string host_;
  Node machine_;
  ReadingBatch batch_;
  std::string fingerprint_;
};

}  // namespace spinlab
