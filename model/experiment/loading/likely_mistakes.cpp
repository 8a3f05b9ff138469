#include "experiment/loading/likely_mistakes.h"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/kernel_advice.h"
#include "settings/units.h"

namespace spinlab {
namespace {

bool all_on_one_core(const RunSpec& spec) {
  const std::vector<CpuId>& used = spec.pinned_to[0] == none ? spec.cpus : spec.pinned_to;
  const auto core_of = [&](CpuId cpu) { return spec.machine->cpus[cpu].core; };
  return spec.pinned_to.size() > 1 && spec.machine->core_count > 1 &&
         std::ranges::any_of(used, [&](CpuId cpu) { return cpu != used[0]; }) &&
         std::ranges::all_of(used, [&](CpuId cpu) { return core_of(cpu) == core_of(used[0]); });
}

// A warning about a parameter also names the place in the code that uses it.
LikelyMistake mistake_in_code(const std::string& warning, const Program& program) {
  std::string cause = without_place(warning);
  for (const SourceText& source : program.sources) {
    const std::string mention = " at " + source.file + ":";
    if (const std::size_t at = cause.find(mention); at != std::string::npos)
      cause.erase(at, cause.find_first_not_of("0123456789:", at + mention.size()) - at);
  }
  return {warning, cause};
}

}  // namespace

std::string without_place(const std::string& message) {
  const std::size_t first = message.find(": ");
  if (first == std::string::npos) return message;
  // A path may hold ": " too, so a separator that follows a line and column is preferred.
  std::size_t at = first;
  for (; at != std::string::npos; at = message.find(": ", at + 1)) {
    const std::size_t colon = message.find_last_not_of("0123456789", at - 1);
    if (colon != std::string::npos && colon + 1 < at && message[colon] == ':') break;
  }
  return message.substr((at == std::string::npos ? first : at) + 2);
}

std::vector<LikelyMistake> mistakes_in_machine(const Machine& machine, const Node& body) {
  if (machine.socket_count == 1) return {};
  std::vector<LikelyMistake> mistakes;
  const Node& topology = *body.find("topology");
  const auto add = [&](const std::string& cause) {
    mistakes.push_back({InputError(topology.place_of("sockets"), cause).what(), cause, true});
  };
  const Node* link = topology.find("socket_link");
  if (link == nullptr || as_time(link->text(), 1) == 0) {
    add("a machine with several sockets needs a `topology.socket_link` above 0, or a line would cross "
        "between "
        "them at no cost; the bundled ones have 20 to 50 ns");
  }
  for (int socket = 0; socket < machine.socket_count; ++socket) {
    if (std::ranges::count(machine.cpus, socket, &Cpu::socket) > 0) continue;
    add(
        fmt::format("socket {} has no cores, so the machine has only {} CPUs; where "
                    "`topology.cores` lists them, each must name its socket",
                    socket, machine.cpus.size()));
    break;
  }
  return mistakes;
}

std::vector<LikelyMistake> mistakes_in_run(const RunSpec& spec, bool chose_cpus) {
  std::vector<LikelyMistake> mistakes;
  const auto add = [&](const std::string& cause) { mistakes.push_back({cause, cause}); };
  for (const std::string& warning : spec.program->warnings)
    mistakes.push_back(mistake_in_code(warning, *spec.program));
  for (const std::string& warning :
       kernel_warnings(spec.kernel, *spec.machine, spec.iterations == 0 ? spec.duration : 0))
    add(warning);
  if (std::ranges::any_of(spec.events,
                          [&](const ScriptedPreemption& event) { return event.at >= spec.end(); }))
    add("one of the `events` comes after the run ends, at `warmup` plus `duration`");
  if (!chose_cpus && all_on_one_core(spec)) {
    add(fmt::format(
        "with {} threads, all are SMT siblings on one core, so they share a cache and make no requests; "
        "a count of `cpus` takes whole cores, so list them instead",
        spec.pinned_to.size()));
  }
  return mistakes;
}

}  // namespace spinlab
