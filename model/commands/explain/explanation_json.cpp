#include <cmath>

#include "commands/explain/causes.h"
#include "commands/explain/explain.h"
#include "commands/explain/shares.h"
#include "engine/transformed.h"
#include "output/point_json.h"

namespace spinlab {
namespace {

template <std::size_t count, class Value>
Json by_cause(const std::array<Cause, count>& causes, const Value& value_of) {
  Json values;
  for (std::size_t cause = 0; cause < count; ++cause) values[causes[cause].key] = value_of(cause);
  return values;
}

Json locks_of(const Summary& point) {
  Json locks = json_of_locks(point);
  for (const LockSummary& lock : point.locks) {
    locks[lock.name]["holder_preemptions"] =
        by_cause(preemption_causes, [&](auto cause) { return lock.holder_preemptions[cause]; });
  }
  return locks;
}

Json cache_lines_of(const Summary& point) {
  return transformed(point.profile.hottest_lines, [&](const HotLine& line) {
    return Json{{"words", line.name},
                {"requests_per_op", per_operation(point, static_cast<double>(line.requests))},
                {"time_share", share_of_cpu(point, line.wait_s)}};
  });
}

Json source_lines_of(const Summary& point, const Program& program) {
  Json lines = Json::array();
  for (int index = 0; index < std::ssize(program.sources); ++index) {
    const SourceText& source = program.sources[index];
    const std::vector<double> shares = line_shares(point, program, index);
    for (std::size_t line = 0; line < shares.size(); ++line) {
      if (std::isnan(shares[line])) continue;
      lines.push_back({{"source", source.name},
                       {"file", source.file},
                       {"line", source.first_line + line},
                       {"code", source.lines[line]},
                       {"time_share", shares[line]}});
    }
  }
  return lines;
}

Json point_of(const Experiment& experiment, const Summary& point) {
  Json json{{"params", json_of_params(point.params)}, {"status", name_of(point.status)}};
  if (point.status != RunStatus::ok) {
    json["reason"] = point.reason;
    return json;
  }
  json["regime"] = name_of(point.regime);
  json["notes"] = json_of_notes(point);
  json["lower_bounds"] = point.lower_bounds;
  json["ops_per_s"] = point.metrics.ops_per_s;
  json["ops"] = static_cast<std::uint64_t>(point.metrics.ops);
  json["cpu_s"] = cpu_seconds(point);
  json["time_shares"] =
      by_cause(time_causes, [&](auto cause) { return share_of_cpu(point, point.profile.cpu_s[cause]); });
  json["holder_preemptions"] =
      by_cause(preemption_causes, [&](auto cause) { return holder_preemptions(point)[cause]; });
  json["locks"] = locks_of(point);
  json["cache_lines"] = cache_lines_of(point);
  json["source_lines"] = source_lines_of(point, *experiment.point(point.index).shared.program);
  return json;
}

}  // namespace

std::string explanation_json(const Experiment& experiment, const std::vector<Summary>& points) {
  Json json = json_heading(experiment);
  json["findings"] = findings_of(experiment, points);
  json["points"] = transformed(points, [&](const Summary& point) { return point_of(experiment, point); });
  return json_text(json, 2) + "\n";
}

}  // namespace spinlab
