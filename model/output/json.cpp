#include "output/formats.h"
#include "output/page/page.h"
#include "output/point_json.h"
#include "settings/units.h"

namespace spinlab {
namespace {

std::string dump(const Json& json) {
  return escape_json(json_text(json));
}

// Text becomes a number only if JSON spells it the same way, so that this JSON reruns as an experiment file.
Json json_of_scalar(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  if (!as_real(text)) return text;
  Json number = Json::parse(text, nullptr, false);
  return number.is_number() && number.dump() == text ? number : Json(text);
}

Json json_of(const Node& node, bool is_prose) {
  if (node.is_scalar()) return is_prose ? Json(node.text()) : json_of_scalar(node.text());
  Json json = node.is_list() ? Json::array() : Json::object();
  if (node.is_list()) {
    for (const Node& item : node.items()) json.push_back(json_of(item, is_prose));
  } else {
    for (const auto& entry : node.entries()) {
      json[entry.key] = json_of(entry.value, is_prose || holds_prose(entry.key) || entry.key == case_key);
    }
  }
  return json;
}

// One point on each line.
void write_points(const Experiment& experiment, std::string_view model, const Shard& shard, const Sink& out,
                  const std::function<Json(std::size_t)>& point_at) {
  std::string heading = dump(json_heading(experiment, model));
  heading.pop_back();  // its closing brace
  out(heading + ",\n\"experiment\":" + dump(json_of(experiment.resolved(), false)) + ",\n");
  if (shard.count > 1) out(R"("shard":")" + shard.name() + "\",\n");
  out("\"points\":[");
  for (const std::size_t index : points_of(shard, experiment.size()))
    out((index == shard.index ? "\n" : ",\n") + dump(point_at(index)));
  out("\n]}\n");
}

}  // namespace

void write_json(const Results& results, const Sink& out) {
  const std::vector<MetricInfo> metrics = point_metrics(results.experiment);
  write_points(results.experiment, results.saved.heading().model, results.shard, out,
               [&](std::size_t index) { return json_of_point(results.at(index), metrics); });
}

void write_plan_json(const Experiment& experiment, const Shard& shard, const Sink& out) {
  write_points(experiment, model_version(), shard, out, [&](std::size_t index) {
    return Json{{"params", json_of_params(experiment.point(index).params)}};
  });
}

}  // namespace spinlab
