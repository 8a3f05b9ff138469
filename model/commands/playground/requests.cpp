#include "commands/playground/requests.h"

#include <cstdlib>
#include <exception>
#include <utility>

#include "commands/check/check_report.h"
#include "commands/teach/lesson_page.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/runner.h"
#include "output/point_json.h"
#include "settings/units.h"

namespace spinlab::playground {
namespace {

using grade::OnProgress;

constexpr const char* file_name = "my-lock.yaml";
constexpr const char* code_name = "your lock";

Node& students_code(Node& file) {
  return file.section("cases").entries().at(0).value.section("lock").section("code");
}

// The page has no flags, and calls a case by its name alone.
std::string for_the_page(const std::string& message) {
  return replace_all(replace_all(grade::for_students(message), "--set ", ""), "case=", "");
}

Json story(Node file, const Json& request, const OnProgress& on_progress) {
  file.erase("sweep");
  file.set("threads", Node(request.at("threads").get<std::string>(), Place::of_flag("Threads")));
  const std::string beside = request.at("beside");
  std::vector<Node::Entry>& cases = file.section("cases").entries();
  const std::string own = cases.at(0).key;
  std::erase_if(cases, [&](const Node::Entry& entry) { return entry.key != own && entry.key != beside; });
  if (request.contains("preempt")) {
    Node same = cases.at(0).value;
    same.set("kernel.preempt", request.at("preempt").get<std::string>());
    file.section("cases").set(beside, same);
  }
  teach::Lesson lesson = teach::prepare_lesson(file, {}, teach::Sizes::as_written, on_progress);
  for (std::string& warning : lesson.warnings) warning = for_the_page(warning);
  for (const std::string& omission : lesson.omissions)
    lesson.caveat += "In this story, " + for_the_page(omission) + ". ";
  for (teach::Variant& variant : lesson.variants) {
    for (teach::Panel& panel : variant.runs.panels) panel.verdict.reason = for_the_page(panel.verdict.reason);
    for (teach::Chapter& chapter : variant.chapters) chapter.text = for_the_page(chapter.text);
  }
  return {{"lesson", teach::lesson_json(lesson)}, {"warnings", lesson.warnings}};
}

Json curve(const Node& file, const OnProgress& on_progress) {
  const Experiment experiment = Experiment::from_node(file);
  const RunOptions options{.jobs = 1, .on_progress = [&](double done) {
                             on_progress(done / static_cast<double>(experiment.size()));
                           }};
  Json points = Json::array();
  for (Summary& point : run_all(experiment, options)) {
    point.reason = for_the_page(point.reason);
    points.push_back(json_of_point(point, point_metrics(experiment)));
  }
  return {{"points", points}};
}

Json check(const Node& code, const OnProgress& on_progress) {
  return {
      {"check", check_page_data({{.report = grade::check_lock(grade::lock_with(code),
                                                              checker::MemoryModel::c11, on_progress)}})}};
}

Json outcomes(const std::string& exercise, const Node& code, const OnProgress& on_progress) {
  Json list = Json::array();
  const grade::Judge judge(grade::read_exercise(parse_yaml(exercise, "exercise")));
  for (const grade::Outcome& outcome : judge.judge(grade::lock_with(code), on_progress))
    list.push_back({{"met", outcome.met}, {"finding", outcome.finding}});
  return {{"outcomes", list}};
}

Json serve(const Json& request, const OnProgress& on_progress) {
  Node file = parse_yaml(decode_text(request.at("experiment").get<std::string>(), file_name), file_name);
  // Every message then numbers the code's lines as the editor does.
  Node& code = students_code(file);
  code = Node(code.text(), {code_name, 1, 1});
  const std::string ask = request.at("ask");
  if (ask == "story") return story(file, request, on_progress);
  if (ask == "curve") return curve(file, on_progress);
  if (ask == "check") return check(code, on_progress);
  return outcomes(request.at("exercise"), code, on_progress);
}

// An InputError starts with "file:line:column: ".
Json failure(const std::string& message) {
  for (const auto& [name, key] : {std::pair(code_name, "codeLine"), std::pair(file_name, "line")}) {
    const std::string prefix = std::string(name) + ":";
    if (!message.starts_with(prefix)) continue;
    return {{"error", message.substr(message.find(": ") + 2)},
            {key, std::strtol(message.c_str() + prefix.size(), nullptr, 10)}};
  }
  return {{"error", message}};
}

}  // namespace

std::string answer(const std::string& request, const OnProgress& on_progress) {
  try {
    return json_text(serve(Json::parse(request), on_progress));
  } catch (const std::exception& error) {
    return json_text(failure(for_the_page(error.what())));
  }
}

}  // namespace spinlab::playground
