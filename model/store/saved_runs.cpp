#include "store/saved_runs.h"

#include <fcntl.h>

#include <set>
#include <utility>

namespace spinlab {

std::optional<SavedRuns> SavedRuns::open(const std::string& path, bool writable) {
  constexpr std::size_t longest_heading = 1 << 20;
  File file(path, writable ? O_RDWR : O_RDONLY);
  const std::string start = file.read_at(0, longest_heading);
  const std::size_t newline = start.find('\n');
  const auto heading =
      newline == std::string::npos ? std::nullopt : heading_in(start.substr(0, newline), path);
  if (!heading) return std::nullopt;

  SavedRuns saved(std::move(file), *heading);
  const std::string rest = saved.file_.for_each_line([&](std::string_view line, std::uint64_t offset) {
    saved.end_ = offset + line.size() + 1;
    if (!saved.note_line(line, offset) && offset > 0 && line.size() > 1) ++saved.damaged_lines_;
  });
  // A kill or a full disk can leave part of a line, and an editor a whole one without its newline.
  if (saved.note_line(rest, saved.end_)) saved.end_ += rest.size() + 1;
  if (writable) {
    saved.file_.truncate(saved.end_);
    saved.file_.write_at(saved.end_ - 1, "\n");
  }
  return saved;
}

bool SavedRuns::note_line(std::string_view line, std::uint64_t offset) {
  while (line.ends_with('\r') || line.ends_with('\n')) line.remove_suffix(1);
  const std::optional<std::size_t> index = point_index_in(line);
  if (!index) return false;
  by_digest_[digest_in(line)] = {offset, line.size()};
  if (*index < by_index_.size()) by_index_[*index] = {offset, line.size()};
  return true;
}

void SavedRuns::append(const std::string& line) {
  file_.write_at(end_, line);
  note_line(line, end_);
  end_ += line.size();
}

void SavedRuns::for_each_line(const std::function<void(const std::string&)>& visit) const {
  for (const Extent& line : by_index_) {
    if (line.size > 0) visit(text_at(line));
  }
  if (!by_index_.empty()) return;
  for (const auto& [digest, line] : by_digest_) visit(text_at(line));
}

Summary SavedRuns::at(const std::string& digest, const Point& as) const {
  Summary summary = summary_in(text_at(by_digest_.at(digest)));
  summary.index = as.index;
  summary.params = as.params;
  return summary;
}

void SavedRuns::add_all(const SavedRuns& other) {
  other.for_each_line([&](const std::string& line) { append(line); });
}

void SavedRuns::reuse(const SavedRuns& earlier) {
  if (!earlier_) earlier_ = std::make_unique<SavedRuns>(temporary());
  earlier_->add_all(earlier);
}

// A run that failed is not taken, since its reason quotes names and lines that may have changed.
bool SavedRuns::recall(const std::string& digest, const Point& as) {
  if (!earlier_ || !earlier_->has(digest)) return false;
  const Summary summary = earlier_->at(digest, as);
  if (summary.status == RunStatus::ok) add(summary);
  return summary.status == RunStatus::ok;
}

std::vector<PlannedRun> SavedRuns::missing(const std::vector<PlannedRun>& runs) {
  std::vector<PlannedRun> result;
  std::set<std::string_view> listed;
  for (const PlannedRun& run : runs) {
    if (!has(run.digest) && listed.insert(run.digest).second && !recall(run.digest, Point()))
      result.push_back(run);
  }
  return result;
}

std::vector<std::size_t> SavedRuns::missing_points(const Experiment& experiment, const Shard& shard) {
  std::vector<std::size_t> indices = points_of(shard, experiment.size());
  std::erase_if(indices, [&](std::size_t index) {
    if (has_point(index) || !earlier_) return has_point(index);
    const Point point = experiment.point(index);
    return recall(point.digest, point);
  });
  return indices;
}

void SavedRuns::run_missing(const std::vector<PlannedRun>& runs, const RunOptions& options) {
  const std::vector<PlannedRun> needed = missing(runs);
  if (needed.empty()) return;
  const auto point_at = [&](std::size_t nth) {
    Point point = needed[nth].build();
    point.index = nth;
    point.params.clear();
    return point;
  };
  run_points(needed.size(), point_at, options, [&](Summary summary) {
    summary.digest = needed[std::exchange(summary.index, 0)].digest;
    add(summary);
    ++simulated_;
  });
}

void SavedRuns::write_in_order(const RunsHeading& heading, const Sink& out) const {
  out(saved_line(heading));
  for_each_line(out);
}

}  // namespace spinlab
