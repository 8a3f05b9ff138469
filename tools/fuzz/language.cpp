#include <sstream>

#include "experiment/experiment.h"
#include "experiment/input/bundle.h"
#include "fuzz/brief_run.h"
#include "fuzz/harness.h"

namespace spinlab::fuzz {
namespace {

// The input is code, after a line "@NAME VALUE" for each parameter. Without YAML, more mutations reach
// the compiler.
PartSource source_from(const std::string& text) {
  PartSource source{.place = {"fuzz", 1, 1}};
  std::istringstream lines(text);
  for (std::string line; lines.peek() == '@' && std::getline(lines, line);) {
    const std::size_t space = line.find(' ');
    const std::string value = line.substr(space + 1);
    source.params.push_back({line.substr(1, space - 1), value, source.place, value});
  }
  source.code.assign(std::istreambuf_iterator<char>(lines), {});
  return source;
}

PartSource bundled_lock(const std::string& name, const Place& place) {
  if (!find_bundled(folder_of(PartKind::lock), name) && !find_bundled(library_folder, name))
    throw InputError(place, "this could read a file of the host");
  return Part::load(PartKind::lock, Node(name, place)).source();
}

// The input's length chooses the kernel, the atomics and the start.
RunSpec setting_for(std::size_t length) {
  static const Experiment settings = Experiment::from_text(R"(
    machine: toy
    threads: 3
    cases:
      bare: {}
      crowded: {cpus: 2, kernel: {use: linux-7.0, context_switch: 100ns, wake_up: 100ns, idle_exit: 100ns}}
      preempted: {events: [{at: 2us, preempt: holder, for: 500ns}]}
  )");
  return settings.point(length % 3).spec({.start = length % 5 == 0 ? Start::stampede : Start::calm});
}

void check_language(const std::string& text) {
  static const PartSource plain_lock = bundled_lock("ttas", {});
  static const PartSource plain_workload{
      .code = "lock guard; loop() { acquire(guard); work(200ns); release(guard); work(random(300ns)); }"};
  const PartSource source = source_from(text);
  const Target target{.threads = 3, .cpus = 4, .llsc = text.size() % 2 == 0};
  const bool is_workload = source.code.find("loop(") != std::string::npos;
  const auto program = std::make_shared<Program>(compile(
      is_workload ? source : plain_workload, is_workload ? plain_lock : source, target, bundled_lock));
  RunSpec spec = setting_for(text.size());
  spec.program = program;
  run_briefly(spec);
}

std::vector<std::string> language_seeds() {
  std::vector<std::string> texts;
  for (const PartKind kind : {PartKind::lock, PartKind::workload}) {
    for (const std::string& name : bundled_names(folder_of(kind))) {
      const PartSource source = Part::load(kind, name).source();
      std::string params;
      for (const Param& param : source.params) params += "@" + param.name + " " + param.text + "\n";
      texts.push_back(params + source.code);
    }
  }
  return texts;
}

}  // namespace

const Harness language{"language", check_language, language_seeds};

}  // namespace spinlab::fuzz
