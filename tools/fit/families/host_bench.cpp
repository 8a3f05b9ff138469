#include "fit/families/host_bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "experiment/version.h"

namespace spinlab {

std::vector<RowBlock> row_blocks(const std::vector<Study>& studies) {
  std::vector<RowBlock> blocks;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) {
      if (!row.seen || row.lock.empty() || !row.reading.point) continue;
      const PublishedPoint& point = *row.reading.point;
      if (!point.sets.contains("machine"))
        throw InputError(point.place, "a row with a `lock` needs `machine` in its `run`");
      const std::string& host = point.sets.at("machine");
      auto block = std::ranges::find_if(blocks, [&](const RowBlock& one) {
        return one.study == study.name && one.host == host && one.lock == row.lock;
      });
      if (block == blocks.end()) block = blocks.insert(block, {study.name, host, row.lock});
      block->rows.push_back(row);
    }
  }
  return blocks;
}

HostBench::HostBench(const RowBlock& block, const FamilyPlan& plan, const ProjectFiles& files,
                     std::vector<std::string> sets, ResultCache& cache, int jobs)
    : plan_(plan),
      cache_(cache),
      jobs_(jobs),
      host_(block.host),
      machine_(files.parse(machine_path(host_))),
      batch_(load(block, files, std::move(sets))),
      fingerprint_(std::string(model_version()) + batch_.fingerprint()) {}

// With the parameters at their start, so that what an earlier fit wrote leaves no trace in the fingerprint.
ReadingBatch HostBench::load(const RowBlock& block, const ProjectFiles& files,
                             std::vector<std::string> sets) const {
  for (const Node::Entry& change : changes_at(plan_.start()))
    sets.push_back(change.key + "=" + change.value.text());
  std::vector<Reading> readings(block.rows.size());
  std::ranges::transform(block.rows, readings.begin(), &Row::reading);
  return {std::move(readings), files, sets};
}

std::vector<Node::Entry> HostBench::changes_at(const Steps& position) const {
  std::vector<Node::Entry> changes;
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (!plan_.applies(plan_.parameters[i], host_)) continue;
    for (const Node::Entry& figure : figures_for(plan_.parameters[i], position[i], machine_))
      changes.push_back({"machine." + figure.key, figure.value});
  }
  return changes;
}

std::vector<double> HostBench::simulate(const Steps& position, int seed) const {
  std::vector<Node::Entry> changes = changes_at(position);
  changes.push_back({"seed", std::to_string(seed)});
  std::string text = fingerprint_;
  for (const Node::Entry& change : changes) text += fmt::format("\n{}={}", change.key, change.value.text());
  const std::size_t key = std::hash<std::string>()(text);
  if (!cache_.results.contains(key)) {
    std::vector<double> values;
    for (const Simulated& result : batch_.take({.jobs = jobs_}, changes)) values.push_back(result.value);
    if (cache_.on_added) cache_.on_added(key, values);
    cache_.results[key] = std::move(values);
  }
  return cache_.results[key];
}

}  // namespace spinlab
