#include "commands/run/run_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "commands/explain/causes.h"
#include "commands/explain/shares.h"
#include "commands/explain/survey.h"
#include "commands/run/run_printout.h"
#include "commands/run/thinning.h"
#include "engine/transformed.h"
#include "experiment/input/bundle.h"
#include "output/page/blocks.h"
#include "output/page/setting.h"
#include "store/result_folder.h"

namespace spinlab {
namespace {

constexpr std::size_t most_failures_shown = 20;
constexpr std::size_t most_locks_shown = 8;

// Five digits are more than a chart can show, and keep the page small.
Json brief(double value) {
  return std::isfinite(value) ? Json::parse(fmt::format("{:.5g}", value)) : Json();
}

Json metrics_of(const Metrics& metrics) {
  Json json = Json::object();
  for (const MetricInfo& metric : metric_table()) {
    if (!std::isnan(metrics.*metric.member)) json[metric.name] = brief(metrics.*metric.member);
  }
  return json;
}

// A saved experiment has a copy of each bundled part. The page names the original, as it would have before
// the experiment was saved, so that merged shards give the same page as one run.
SourceText with_original_place(SourceText source) {
  if (!source.file.ends_with(points_layout.experiment)) return source;
  for (const PartKind kind : {PartKind::lock, PartKind::workload}) {
    const std::string prefix = key_of(kind) + " ";
    if (!source.name.starts_with(prefix)) continue;
    const std::string name = source.name.substr(prefix.size());
    if (!find_bundled(folder_of(kind), name)) continue;
    const PartSource original = Part::load(kind, name).source();
    if (!original.code.starts_with(fmt::format("{}", fmt::join(source.lines, "\n")))) continue;
    source.file = original.place.file;
    source.first_line = original.place.line;
  }
  return source;
}

// Each lock's or workload's code stands once among the page's listings, however many points run it.
std::size_t number_among(Json& listings, const SourceText& source) {
  const Json listing{{"name", source.name},
                     {"file", source.file},
                     {"first_line", source.first_line},
                     {"lines", source.lines}};
  const std::size_t number = std::find(listings.begin(), listings.end(), listing) - listings.begin();
  if (number == listings.size()) listings.push_back(listing);
  return number;
}

// [listing, [[line, share]]] for each source of the point.
Json annotations_of(const Summary& point, const Program& program, Json& listings) {
  Json annotations = Json::array();
  for (int source = 0; source < std::ssize(program.sources); ++source) {
    Json lines = Json::array();
    const std::vector<double> shares = line_shares(point, program, source);
    for (std::size_t line = 0; line < shares.size(); ++line) {
      if (!std::isnan(shares[line])) lines.push_back({line, brief(shares[line])});
    }
    if (!lines.empty())
      annotations.push_back({number_among(listings, with_original_place(program.sources[source])), lines});
  }
  return annotations;
}

void add_profile(Json& json, const Summary& point) {
  json["time"] =
      transformed(point.profile.cpu_s, [&](double seconds) { return brief(share_of_cpu(point, seconds)); });
  json["timelines"] = transformed(point.profile.timelines, [](const Timeline& timeline) {
    return Json{{"start", name_of(timeline.start)}, {"step_ns", in_ns(timeline.step)}, {"ops", timeline.ops}};
  });
  json["lines"] = transformed(point.profile.hottest_lines, [&](const HotLine& line) {
    return Json{line.name, brief(per_operation(point, static_cast<double>(line.requests))),
                brief(share_of_cpu(point, line.wait_s))};
  });
  const auto locks = std::span(point.locks).first(std::min(point.locks.size(), most_locks_shown));
  json["locks"] = transformed(locks, [](const LockSummary& lock) {
    return Json{{"name", lock.name}, {"metrics", metrics_of(lock.metrics)}, {"waits", lock.waits}};
  });
  json["preemptions"] = holder_preemptions(point);
}

Json point_of(const Experiment& experiment, const Summary& point, Json& listings) {
  Json json{{"index", point.index}, {"label", label_of(point.params)}, {"status", name_of(point.status)}};
  json["texts"] = transformed(point.params, &PointParam::text);
  json["numbers"] = transformed(point.params, [](const PointParam& param) {
    return is_number(param) ? Json::parse(param.literal) : Json();
  });
  json["metrics"] = metrics_of(point.metrics);
  if (point.status != RunStatus::ok) return json;
  json["regime"] = name_of(point.regime);
  json["notes"] = Json::array();
  if (point.is_drifting()) json["notes"].push_back("still drifting");
  for (const PointNote& note : point.notes) json["notes"].push_back(note.text);
  json["lower_bounds"] = point.lower_bounds;
  json["slower_start"] = name_of(point.slower_start());
  add_profile(json, point);
  json["code"] = annotations_of(point, *experiment.point(point.index).shared.program, listings);
  return json;
}

// Replays are of the folder's own experiment file, so they work wherever the folder is taken.
Json failures_of(const Experiment& experiment, const std::vector<Summary>& failed) {
  if (failed.empty()) return Json::array();
  const Experiment saved = Experiment::from_node(experiment.resolved(), {}, points_layout.experiment);
  return transformed(failed, [&](const Summary& point) {
    const std::size_t reason_ends = point.details.find('\n');
    const bool ran = point.status != RunStatus::unsupported;
    return Json{
        {"label", label_of(point.params)},
        {"status", name_of(point.status)},
        {"reason", point.reason},
        {"details", reason_ends == std::string::npos ? "" : point.details.substr(reason_ends + 1)},
        {"replay", ran ? "spinlab run " + saved.replay_arguments(point.index, point.failed_replica) : ""}};
  });
}

// The page opens on the points of the finding, which thinning may have passed over.
void add_points(Json& data, const Results& results, const std::optional<Contest>& contest) {
  Json listings = Json::array();
  data["points"] = data["compared"] = Json::array();
  for (const std::size_t index : thinned_grid(results.experiment.axis_sizes(), most_points_drawn)) {
    if (index % results.shard.count != results.shard.index) continue;
    data["points"].push_back(point_of(results.experiment, results.at(index), listings));
  }
  if (contest) {
    for (const std::size_t index : {contest->widest.slow.index, contest->widest.fast.index}) {
      data["compared"].push_back(point_of(results.experiment, results.at(index), listings));
    }
  }
  data["listings"] = listings;
}

}  // namespace

Page run_page() {
  return {.body = "commands/run/run.html",
          .styles = {"output/page/pages.css"},
          .scripts = {"output/page/heat_map.js", "commands/run/run_summary.js",
                      "commands/run/run_overview.js", "commands/run/run_closer.js"},
          .charts = true};
}

Json run_page_data(const Results& results) {
  const Experiment& experiment = results.experiment;
  Survey survey(experiment);
  std::vector<Summary> failed;
  std::size_t points = 0;
  std::size_t failures = 0;
  results.for_each([&](const Summary& point) {
    survey.add(point);
    ++points;
    if (point.status != RunStatus::ok && ++failures <= most_failures_shown) failed.push_back(point);
  });

  Json data{{"columns", experiment.columns()}, {"axis_count", experiment.axis_sizes().size()}};
  data["time_causes"] = transformed(time_causes, &Cause::label);
  data["preemption_causes"] = transformed(preemption_causes, &Cause::label);
  data["findings"] = survey.findings([&](std::size_t index) { return results.at(index); });
  data["point_count"] = points;
  data["shard"] = results.shard.count > 1 ? results.shard.name() : "";
  data["failure_count"] = failures;
  data["failures"] = failures_of(experiment, failed);
  add_points(data, results, survey.contest());
  return data;
}

void write_run_page(const Results& results, const Gate& gate, const Sink& out) {
  Json data = run_page_data(results);
  data["setting"] = setting_for_page(results.experiment);
  data["requirements"] = gate.sentences();
  if (const std::optional<Printout> advice = advice_printout(results))
    data["advice"] = blocks_for_page(advice->blocks);
  Page page = run_page();
  page.title = results.experiment.title().empty() ? "spinlab results" : results.experiment.title();
  page.data = json_text(data);
  page.version = version_line(results.saved.heading().model);
  out(render_page(page));
}

}  // namespace spinlab
