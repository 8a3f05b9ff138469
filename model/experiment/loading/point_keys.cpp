#include "experiment/loading/point_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "experiment/document.h"
#include "experiment/loading/cpu_list.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr Picoseconds usual_window = 20 * millisecond;
constexpr Picoseconds window_for_scheduling = 2 * second;

// Long enough for a hypervisor to take about 100 turns among the CPUs in use.
Picoseconds window_for_steal(const KernelSettings& kernel, std::int64_t cpus) {
  constexpr double absences = 100;
  constexpr int longest_absence_in_means = 30;
  if (kernel.steal == 0) return 0;
  const double window =
      absences * static_cast<double>(kernel.steal_time) / kernel.steal / static_cast<double>(cpus);
  const auto capped = static_cast<Picoseconds>(std::min<double>(window, window_for_scheduling));
  return std::max(capped / millisecond * millisecond, longest_absence_in_means * kernel.steal_time);
}

void fall_back(Node& keys, const char* key, const std::string& text) {
  if (keys.find(key) == nullptr) keys.set(key, text);
}

void add_window(Node& keys, const KernelSettings& kernel, std::int64_t cpus, bool may_choose) {
  const std::int64_t threads =
      std::max<std::int64_t>(as_integer(keys.find("threads")->text()).value_or(1), 1);
  const bool waits_for_cpus = threads > cpus || kernel.cpu_quota > 0;
  const Picoseconds window = waits_for_cpus ? window_for_scheduling : usual_window;
  fall_back(keys, "warmup", waits_for_cpus ? "500ms" : "2ms");
  fall_back(keys, "duration",
            format_time(std::max(window, window_for_steal(kernel, std::min(threads, cpus)))));
  if (!may_choose) return;
  fall_back(keys, "max_duration", format_time(default_max_duration));
  const auto duration = as_time(keys.find("duration")->text());
  if (kernel.cpu_quota > 0 && duration && *duration % kernel.cpu_period != 0)
    keys.set("duration", format_time((*duration / kernel.cpu_period + 1) * kernel.cpu_period));
}

}  // namespace

bool is_given(const std::vector<const Layer*>& layers, const std::string& key) {
  return std::any_of(layers.begin() + 1, layers.end(), [&](const Layer* layer) {
    if (is_whole_part(key)) return layer->part(*part_of(key)) != nullptr;
    return std::ranges::count(layer->keys, key, &Node::Entry::key) > 0;
  });
}

Node keys_with_defaults(const std::vector<const Layer*>& layers, Origin origin, const Machine& machine,
                        const std::vector<CpuId>& compact, const KernelSettings& kernel) {
  Node keys;
  for (const Layer* layer : layers) {
    for (const auto& entry : layer->keys) {
      if (entry.key == "duration") keys.erase("iterations");
      if (entry.key == "iterations") keys.erase("duration");
      if (!part_of(entry.key)) keys.set(entry);
    }
  }
  if (keys.find("precision") != nullptr)
    fall_back(keys, "replicas", std::to_string(most_replicas_for_precision));
  keys = with_defaults(std::move(keys), run_keys().describe());
  const std::int64_t cpus = std::ssize(allowed_cpus(*keys.find("cpus"), compact));
  fall_back(keys, "threads", std::to_string(cpus));
  // A saved experiment leaves out the defaults that differ between its points, so it needs those of its day.
  const bool is_old = origin == Origin::saved_by_1_0;
  fall_back(keys, "placement",
            kernel.scheduler != SchedulerKind::bare ? "unpinned"
            : is_old                                ? "compact"
                                                    : "cores");
  if (machine.architecture == Architecture::arm) fall_back(keys, "atomics", machine.has_lse ? "lse" : "llsc");
  if (keys.find("iterations") != nullptr) {
    keys.erase("warmup");
    keys.erase("max_duration");
  } else {
    add_window(keys, kernel, cpus, !is_old && !is_given(layers, "duration"));
  }
  return keys;
}

void check_settings(const RunSettings& settings, const Node& keys) {
  const auto refuse = [&](const char* key, const std::string& cause) {
    throw InputError(keys.place_of(key), cause);
  };
  if (settings.kernel.scheduler == SchedulerKind::bare && settings.threads > std::ssize(settings.cpus)) {
    refuse("threads",
           fmt::format("{} threads are more than the {} CPUs, and the bare kernel runs one on each; "
                       "use fewer, or a kernel with a scheduler",
                       settings.threads, settings.cpus.size()));
  }
  if (settings.home >= settings.machine->home_count)
    refuse("home",
           fmt::format("this machine's homes are numbered from 0 to {}", settings.machine->home_count - 1));
  if (settings.only_replica >= settings.replicas)
    refuse("replica", fmt::format("the replicas are numbered from 0 to {}", settings.replicas - 1));
  for (const ScriptedPreemption& event : settings.events) {
    if (event.thread >= settings.threads) {
      refuse("events", fmt::format("there is no thread {}: they are numbered from 0 to {}", event.thread,
                                   settings.threads - 1));
    }
  }
}

}  // namespace spinlab
