#include "lesson/check_lesson.h"

#include "experiment/check_request.h"
#include "experiment/document.h"
#include "lesson/lesson.h"
#include "report/results/text_table.h"

namespace spinlab::teach {
namespace {

void expect_keys(const Node& map, const std::vector<std::string>& keys) {
  for (const Node::Entry& entry : map.entries()) read_choice(Node(entry.key, entry.place), keys);
}

std::string text_under(const Node& map, const char* key) {
  const Node* value = map.find(key);
  return value != nullptr ? value->text() : "";
}

CheckSettings settings_of(const Node& file, const Node& check) {
  expect_keys(check, {"heading", "text", "lock", "workload", "set", "threads", "rounds", "memory"});
  const auto own_or_shared = [&](const char* key) {
    return check.find(key) != nullptr ? check.find(key) : file.find(key);
  };
  const Node* lock = own_or_shared("lock");
  if (lock == nullptr) throw InputError(check.place(), "this check needs a `lock`");
  CheckSettings settings{.lock = *lock};
  if (const Node* workload = own_or_shared("workload")) settings.workload = *workload;
  if (const Node* sets = check.find("set")) settings.sets = sets->entries();
  if (const Node* threads = check.find("threads"))
    settings.threads = static_cast<int>(Integer{1, checker::most_threads}.read(*threads));
  if (const Node* rounds = check.find("rounds"))
    settings.rounds = static_cast<int>(Integer{1, checker::most_rounds}.read(*rounds));
  if (const Node* memory = check.find("memory");
      memory != nullptr && read_choice(*memory, {"c11", "sc"}) == 1)
    settings.memory = checker::MemoryModel::sc;
  return settings;
}

}  // namespace

bool is_check_lesson(const std::string& name_or_path) {
  return load_lesson(name_or_path).find("checks") != nullptr;
}

CheckLesson prepare_check_lesson(const std::string& name_or_path, const std::vector<std::string>& sets) {
  const Node file = load_lesson(name_or_path);
  expect_keys(file, {"format", "title", "lock", "workload", "checks"});
  CheckLesson lesson{text_under(file, "title")};
  for (const Node& check : file.find("checks")->items()) {
    CheckSettings settings = settings_of(file, check);
    for (const std::string& text : sets) settings.sets.push_back(read_flag("--set", text));
    lesson.sections.push_back(
        {text_under(check, "heading"), text_under(check, "text"), checker::check(check_request(settings))});
  }
  return lesson;
}

std::string check_lesson_text(const CheckLesson& lesson) {
  std::string text = wrapped(lesson.title);
  for (const CheckSection& section : lesson.sections)
    text +=
        "\n== " + wrapped(section.heading) + "\n" + wrapped(section.text) + "\n" + check_text(section.report);
  return text;
}

}  // namespace spinlab::teach
