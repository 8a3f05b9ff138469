#include <algorithm>

#include "experiment/experiment.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/uncertain_keys.h"
#include "fuzz/brief_run.h"
#include "fuzz/harness.h"

namespace spinlab::fuzz {
namespace {

constexpr std::size_t most_threads_to_run = 8;

// Relative paths lead from here into the bundle, so only an absolute one could reach a file of the host.
const char* const file_name = "bundled:experiments/fuzz.yaml";

bool has_absolute_path(const Node& node) {
  if (node.is_list()) return std::ranges::any_of(node.items(), has_absolute_path);
  if (node.is_map()) return std::ranges::any_of(node.entries(), has_absolute_path, &Node::Entry::value);
  // Code may open with a comment, and may name a lock's file in quotes.
  const std::string& text = node.text();
  return (text.starts_with('/') && text.find('\n') == std::string::npos) ||
         text.find("\"/") != std::string::npos;
}

void require_that_it_resolves(const Experiment& experiment) {
  const std::string resolved = to_yaml(experiment.resolved());
  try {
    const Experiment again = Experiment::from_text(resolved, {}, file_name);
    require(again.size() == experiment.size(), "the resolved experiment has the same points");
    require(to_yaml(again.resolved()) == resolved, "resolving again changes nothing");
  } catch (const InputError& error) {
    require(false, std::string("the resolved experiment loads: ") + error.what());
  }
}

void check_loader(const std::string& text) {
  const Node file = parse_yaml(text, file_name);
  if (has_absolute_path(file)) throw InputError({}, "this could read a file of the host");
  const Experiment experiment = Experiment::from_node(file);
  require_that_it_resolves(experiment);
  for (const PartKind kind : part_kinds) {
    for (const UncertainKey& key : uncertain_keys(experiment.part(0, kind))) {
      for (const double share : key.extremes())
        require(key.changes_at(share).size() <= key.figures.size(), "a range changes only its own figures");
    }
  }
  const Point point = experiment.point(experiment.size() - 1);
  if (point.unsupported.empty() && point.shared.pinned_to.size() <= most_threads_to_run)
    run_briefly(point.spec(point.replicas.front()));
}

std::string indented(const std::string& text) {
  std::string result = "\n  ";
  for (const char c : text) result += c == '\n' ? "\n  " : std::string(1, c);
  return result;
}

std::vector<std::string> loader_seeds() {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): a file spans several literals
  std::vector<std::string> texts{
      "machine: toy\ncpus: [0, 2]\nhome: 0\niterations: 5\nreplica: 1\nsweep: {lock: [tas, mcs]}\n"
      "baseline: {lock: tas}\n",
      "machine: Toy\nformat: 1\ncases:\n  a: &a {threads: 2, workload.hold: 12 cycles}\n"
      "  b: {<<: *a, atomics: llsc, start: calm}\nevents: [{at: 2us, preempt: holder, for: 1us}]\n",
      "machine: {use: toy, topology: {sockets: 2}}\nplacement: spread\nparts: {lock: {mine: {use: "
      "backoff}}}\n"
      "lock: mine\nsweep: {lock.max_pauses: [16, 1_000]}\n",
      "machine: {use: toy, ranges: {coherence: {hold: 1ns..9ns}, core_types: 0.5x..2x}}\ncpus: 0,2-3\n"
      "precision: 2%\nkernel: {use: linux-7.0, cpu_quota: 1.5, ranges: {hz: [100, 250]}}\n",
      "machine: toy\nparts: {lock: {common: {code: 'idle() { work(5ns); }'}}}\n"
      "workload: {code: 'include \"common\"; loop() { idle(); }'}\n",
      "machine: toy\nlock: ../configs/locks/cas.yaml\nkernel: {use: linux-6.1, hz: 1000}\nthreads: 6\n",
  };
  // NOLINTEND(bugprone-suspicious-missing-comma)
  for (const PartKind kind : part_kinds) {
    const std::string setting = kind == PartKind::machine ? "threads: 2\n" : "machine: toy\n";
    for (const std::string& name : bundled_names(folder_of(kind))) {
      const std::string text = read_text(*find_bundled(folder_of(kind), name));
      if (text.size() < 4000) texts.push_back(setting + key_of(kind) + ":" + indented(text));
    }
  }
  for (const char* name : {"ttas", "preempt-lazy"})
    texts.push_back(read_text(*find_bundled(experiments_folder, name)));
  return texts;
}

}  // namespace

const Harness loader{"loader", check_loader, loader_seeds};

}  // namespace spinlab::fuzz
