#include "commands/playground/playground_page.h"

#include <set>

#include "commands/grade/marks.h"
#include "commands/teach/lesson_page.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "output/page/json.h"

namespace spinlab::playground {
namespace {

Json settings_json(const Node& settings) {
  Json json = Json::object();
  for (const Node::Entry& entry : settings.entries()) json[entry.key] = entry.value.text();
  return json;
}

Json exercise_json(const std::string& path) {
  Node file = read_yaml(path);
  const grade::Exercise exercise = grade::read_exercise(file);
  grade::expect_verdicts(exercise, grade::mark_answers(grade::Judge(exercise)));
  for (const char* key : {"solution", "other_solutions", "wrong_answers"}) file.erase(key);
  Json json{{"title", exercise.title}, {"task", exercise.task},
            {"hint", exercise.hint},   {"code", exercise.code.text()},
            {"file", to_yaml(file)},   {"settings", settings_json(grade::settings_of(exercise))}};
  for (const grade::Goal& goal : exercise.goals) json["goals"].push_back(goal.text);
  if (const auto& metric = exercise.goals.front().metric) json["metric"] = metric->name;
  return json;
}

}  // namespace

std::string playground_page(const PageSources& sources) {
  Json data{{"exercises", Json::array()}, {"kernels", bundled_names(folder_of(PartKind::kernel))}};
  std::set<std::string> titles{"Free play"};
  for (const std::string& path : sources.exercises) {
    const std::string title = data["exercises"].emplace_back(exercise_json(path))["title"];
    if (!titles.insert(title).second)
      throw InputError({path}, "the title " + in_quotes(title) +
                                   " is taken, and drafts are kept by their exercise's title");
  }
  for (const std::string& name : bundled_names(folder_of(PartKind::machine)))
    data["machines"][name] = Part::load(PartKind::machine, name).machine().cpus.size();
  data["defaults"] = settings_json(grade::default_settings());
  Node offered = read_yaml(std::string(bundled_prefix) + "configs/playground.yaml");
  data["rivals"] = settings_json(offered.section("rivals"));
  for (const Node::Entry& workload : offered.section("workloads").entries())
    data["workloads"][workload.key] = settings_json(workload.value);
  data["simulator"] = read_text(sources.simulator);

  Page page = teach::player_page();
  page.title = "spinlab playground";
  page.preface = "commands/playground/page/playground.html";
  page.styles.insert(page.styles.end(),
                     {"commands/check/check.css", "commands/playground/page/playground.css"});
  page.scripts.emplace_back("commands/check/check.js");
  for (const char* script :
       {"simulator", "draft", "experiment", "settings", "curve", "results", "playground"})
    page.scripts.push_back(std::string("commands/playground/page/") + script + ".js");
  page.library_styles = {read_text(sources.editor + "/lib/codemirror.css")};
  for (const char* script : {"/lib/codemirror.js", "/mode/clike/clike.js", "/addon/edit/matchbrackets.js"})
    page.library_scripts.push_back(read_text(sources.editor + script));
  page.data = json_text(data);
  page.charts = true;
  return render_page(page);
}

}  // namespace spinlab::playground
