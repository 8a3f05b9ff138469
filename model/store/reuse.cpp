#include "store/reuse.h"

#include <unordered_map>

#include "experiment/input/text_file.h"

namespace spinlab {

void reuse_points(const std::string& path, const Experiment& experiment, const Shard& shard,
                  SavedPoints& saved) {
  std::vector<std::size_t> missing = points_of(shard, experiment.size());
  std::erase_if(missing, [&](std::size_t index) { return saved.has(index); });
  if (missing.empty() || !is_file(path)) return;
  const std::optional<SavedPoints> old = SavedPoints::open(path, false);
  if (!old || old->heading().model != saved.heading().model) return;

  std::unordered_map<std::string, std::size_t> index_by_digest;
  for (std::size_t index = 0; index < old->heading().points; ++index) {
    if (!old->has(index)) continue;
    const Summary summary = old->at(index);
    if (summary.status == RunStatus::ok) index_by_digest.emplace(summary.digest, index);
  }
  for (const std::size_t index : missing) {
    const Point point = experiment.point(index);
    const auto found = index_by_digest.find(point.digest);
    if (found == index_by_digest.end()) continue;
    Summary summary = old->at(found->second);
    summary.index = index;
    summary.params = point.params;
    saved.add(summary);
  }
}

}  // namespace spinlab
