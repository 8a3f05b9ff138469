#include "store/saved_form.h"

#include <algorithm>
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

static void to_json(Json& json, const Profile& profile) {
  json = {{"cpu_s", profile.cpu_s},
          {"timelines", profile.timelines},
          {"hottest_lines", profile.hottest_lines},
          {"source_times", profile.source_times}};
}

static void from_json(const Json& json, Profile& profile) {
  // An earlier model knew fewer activities.
  const auto seconds = json.at("cpu_s").get<std::vector<double>>();
  std::copy_n(seconds.begin(), std::min(seconds.size(), profile.cpu_s.size()), profile.cpu_s.begin());
  json.at("timelines").get_to(profile.timelines);
  json.at("hottest_lines").get_to(profile.hottest_lines);
  json.at("source_times").get_to(profile.source_times);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReplicaSummary, number, metrics, timeline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PointNote, kind, text)

static void to_json(Json& json, const OwnMetric& metric) {
  json = Json::array({metric.group, metric.name, metric.metric, metric.value});
}

static void from_json(const Json& json, OwnMetric& metric) {
  metric = {json.at(0), json.at(1), json.at(2), json.at(3).is_null() ? no_value : json.at(3).get<double>()};
}

static void to_json(Json& json, const LockSummary& lock) {
  json = {{"name", lock.name},
          {"metrics", lock.metrics},
          {"holder_preemptions", lock.holder_preemptions},
          {"waits", lock.waits}};
}

static void from_json(const Json& json, LockSummary& lock) {
  json.at("name").get_to(lock.name);
  json.at("metrics").get_to(lock.metrics);
  json.at("waits").get_to(lock.waits);
  // An earlier model knew fewer causes.
  const auto counts = json.at("holder_preemptions").get<std::vector<std::uint64_t>>();
  std::copy_n(counts.begin(), std::min(counts.size(), lock.holder_preemptions.size()),
              lock.holder_preemptions.begin());
}

template <class AnySummary, class Visit>
static void for_each_field(AnySummary& summary, const Visit& visit) {
  visit("index", summary.index);
  visit("params", summary.params);
  visit("status", summary.status);
  visit("reason", summary.reason);
  visit("details", summary.details);
  visit("failed_replica", summary.failed_replica);
  visit("regime", summary.regime);
  visit("metrics", summary.metrics);
  visit("locks", summary.locks);
  visit("profile", summary.profile);
  visit("own_metrics", summary.own_metrics);
  visit("replicas", summary.replicas);
  visit("notes", summary.notes);
  visit("lower_bounds", summary.lower_bounds);
  visit("digest", summary.digest);
}

static void to_json(Json& json, const Summary& summary) {
  for_each_field(summary, [&](const char* name, const auto& field) { json[name] = field; });
}

// A point that an earlier version saved lacks the later fields.
static void from_json(const Json& json, Summary& summary) {
  for_each_field(summary, [&](const char* name, auto& field) {
    if (json.contains(name)) json.at(name).get_to(field);
  });
}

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
  return Json::parse(line).at("summary").get<Summary>();
}

}  // namespace spinlab
