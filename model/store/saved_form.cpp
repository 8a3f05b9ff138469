#include "store/saved_form.h"

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "experiment/input/file.h"
#include "experiment/input/yaml.h"
#include "experiment/loading/grid.h"
#include "store/migration.h"

namespace spinlab {

using Json = nlohmann::json;

// These names are part of the file format.
NLOHMANN_JSON_SERIALIZE_ENUM(Start, {{Start::calm, "calm"}, {Start::stampede, "stampede"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Regime, {{Regime::steady, "steady"},
                                      {Regime::unsettled, "unsettled"},
                                      {Regime::bistable, "bistable"}})
NLOHMANN_JSON_SERIALIZE_ENUM(RunStatus, {{RunStatus::ok, "ok"},
                                         {RunStatus::broken, "broken"},
                                         {RunStatus::program_error, "program_error"},
                                         {RunStatus::panic, "panic"},
                                         {RunStatus::unsupported, "unsupported"}})

static void to_json(Json& json, const Metrics& metrics) {
  json = Json::object();
  for (const MetricInfo& metric : metric_table()) {
    if (!std::isnan(metrics.*metric.member)) json[metric.name] = metrics.*metric.member;
  }
}

static void from_json(const Json& json, Metrics& metrics) {
  for (const MetricInfo& metric : metric_table()) metrics.*metric.member = json.value(metric.name, no_value);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PointParam, key, text, literal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timeline, start, step, ops)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HotLine, name, requests, wait_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceTime, source, line, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile, cpu_s, timelines, hottest_lines, source_times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReplicaSummary, number, metrics, timeline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PointNote, kind, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LockSummary, name, metrics, holder_preemptions, waits)

static void to_json(Json& json, const OwnMetric& metric) {
  json = Json::array({metric.group, metric.name, metric.metric, metric.value});
}

static void from_json(const Json& json, OwnMetric& metric) {
  metric = {json.at(0), json.at(1), json.at(2), json.at(3).is_null() ? no_value : json.at(3).get<double>()};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Summary, index, params, status, reason, details, failed_replica, regime,
                                   metrics, locks, profile, own_metrics, replicas, notes, lower_bounds,
                                   digest)

namespace {

// A point's line is {"check":"DIGEST","point":INDEX,"summary":{...}}, so resuming need not parse it.
constexpr std::string_view before_check = R"({"check":")";
constexpr std::string_view before_index = R"(","point":)";
constexpr std::size_t check_size = 16;
constexpr const char* heading_key = "spinlab_runs_format";

}  // namespace

std::vector<std::size_t> points_of(const Shard& shard, std::size_t points) {
  std::vector<std::size_t> indices;
  for (std::size_t index = shard.index; index < points; index += shard.count) indices.push_back(index);
  return indices;
}

std::string saved_line(const RunsHeading& heading) {
  const Json json{
      {heading_key, file_format},     {"command", heading.command},   {"model", heading.model},
      {"question", heading.question}, {"shard", heading.shard.index}, {"shards", heading.shard.count},
      {"points", heading.points},     {"draws", heading.draws},       {"only", heading.only}};
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string saved_line(const Summary& summary) {
  const std::string checked = std::string(before_index) + std::to_string(summary.index) + R"(,"summary":)" +
                              Json(summary).dump(-1, ' ', false, Json::error_handler_t::replace) + "}";
  return std::string(before_check) + Digest().add(checked).hex() + checked + "\n";
}

std::optional<RunsHeading> heading_in(std::string_view line, const std::string& file) {
  try {
    Json json = Json::parse(line);
    migrate_heading(json);
    if (json.at(heading_key) != file_format) {
      throw InputError({file}, "this is format " + json.at(heading_key).dump() +
                                   ", and this spinlab reads only format " + std::to_string(file_format));
    }
    const RunsHeading heading{
        json.at("command"), json.at("question"), {json.at("shard"), json.at("shards")},
        json.at("points"),  json.at("draws"),    json.at("only").get<std::vector<std::string>>(),
        json.at("model")};
    const bool is_sound = heading.points <= most_points && heading.shard.count <= most_points &&
                          heading.shard.index < heading.shard.count;
    return is_sound ? std::optional(heading) : std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::optional<std::size_t> point_index_in(std::string_view line) {
  if (!line.starts_with(before_check) || line.size() < before_check.size() + check_size + before_index.size())
    return std::nullopt;
  const std::string_view checked = line.substr(before_check.size() + check_size);
  if (line.substr(before_check.size(), check_size) != Digest().add(checked).hex()) return std::nullopt;
  std::size_t index = 0;
  std::from_chars(checked.data() + before_index.size(), checked.data() + checked.size(), index);
  return index;
}

// No text inside the line can match, as its quote marks are escaped.
std::string digest_in(std::string_view line) {
  constexpr std::string_view before = R"(,"digest":")";
  if (line.find(before) == std::string_view::npos) return "";
  line.remove_prefix(line.find(before) + before.size());
  return std::string(line.substr(0, line.find('"')));
}

Summary summary_in(std::string_view line) {
  // A point that an earlier version saved lacks the later fields.
  Json json = Summary();
  json.update(Json::parse(line).at("summary"));
  migrate_summary(json);
  return json.get<Summary>();
}

}  // namespace spinlab
