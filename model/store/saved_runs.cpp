#include "store/saved_runs.h"

#include <fcntl.h>

#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

constexpr const char* runs_heading_key = "spinlab_runs_format";

std::optional<RunsHeading> runs_heading_in(std::string_view line, const std::string& path) {
  try {
    const auto json = nlohmann::json::parse(line);
    if (json.at(runs_heading_key) != file_format) {
      throw InputError({path}, "this is format " + json.at(runs_heading_key).dump() +
                                   ", and this spinlab reads only format " + std::to_string(file_format));
    }
    const RunsHeading heading{json.at("command"),  json.at("model"),
                              json.at("question"), {json.at("shard"), json.at("shards")},
                              json.at("draws"),    json.at("only").get<std::vector<std::string>>()};
    return heading.shard.index < heading.shard.count ? std::optional(heading) : std::nullopt;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<SavedRuns> SavedRuns::open(const std::string& path, bool writable) {
  constexpr std::size_t longest_heading = 1 << 20;
  File file(path, writable ? O_RDWR : O_RDONLY);
  const std::string start = file.read_at(0, longest_heading);
  const std::size_t newline = start.find('\n');
  const auto heading =
      newline == std::string::npos ? std::nullopt : runs_heading_in(start.substr(0, newline), path);
  if (!heading) return std::nullopt;

  SavedRuns saved(std::move(file), *heading);
  saved.file_.for_each_line([&](std::string_view line, std::uint64_t offset) {
    saved.end_ = offset + line.size() + 1;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (point_index_in(line)) saved.lines_[summary_in(line).digest] = {offset, line.size()};
  });
  // A kill or a full disk can leave part of a line.
  if (writable) saved.file_.truncate(saved.end_);
  return saved;
}

Summary SavedRuns::at(const std::string& digest) const {
  return summary_in(text_of(lines_.at(digest)));
}

std::vector<PlannedRun> SavedRuns::missing(const std::vector<PlannedRun>& runs) const {
  std::vector<PlannedRun> result;
  std::set<std::string_view> listed;
  for (const PlannedRun& run : runs) {
    if (!has(run.digest) && listed.insert(run.digest).second) result.push_back(run);
  }
  return result;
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
    std::string line = saved_line(summary);
    line.pop_back();
    append(summary.digest, line);
  });
}

void SavedRuns::add_all(const SavedRuns& other) {
  for (const auto& [digest, line] : other.lines_) {
    if (!has(digest)) append(digest, other.text_of(line));
  }
}

void SavedRuns::append(const std::string& digest, const std::string& text) {
  file_.write_at(end_, text + "\n");
  lines_[digest] = {end_, text.size()};
  end_ += text.size() + 1;
}

void SavedRuns::write_in_order(const RunsHeading& heading, const Sink& out) const {
  const nlohmann::json json{{runs_heading_key, file_format}, {"command", heading.command},
                            {"model", heading.model},        {"question", heading.question},
                            {"shard", heading.shard.index},  {"shards", heading.shard.count},
                            {"draws", heading.draws},        {"only", heading.only}};
  out(json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  for (const auto& [digest, line] : lines_) out(text_of(line) + "\n");
}

}  // namespace spinlab
