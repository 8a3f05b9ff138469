#include "simulation/scenario.h"

#include <numeric>

#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "kernel/kernel_keys.h"
#include "machine/machine_file.h"
#include "program/compiler.h"

namespace spinlab {
namespace {

Node bundled_part(const std::string& folder, const std::string& name) {
  return parse_yaml(read_text(find_bundled(folder, name).value()), name);
}

}  // namespace

Machine bundled_machine(const std::string& name) {
  return read_machine(bundled_part("configs/machines", name));
}

KernelSettings bundled_kernel(const std::string& name) {
  return read_kernel(bundled_part("configs/kernels", name));
}

RunSpec Scenario::build() const {
  RunSpec built = spec;
  built.machine = std::make_shared<Machine>(machine);
  const Target target{.threads = threads,
                      .cpus = static_cast<int>(machine.cpus.size()),
                      .nodes = machine.socket_count,
                      .arm = machine.architecture == Architecture::arm,
                      .llsc = llsc || !machine.has_lse};
  built.program = std::make_shared<Program>(
      compile({.code = workload, .place = {"workload", 1, 1}, .params = workload_params},
              {.code = lock, .place = {"lock", 1, 1}}, target));
  built.cpus = cpus;
  if (cpus.empty()) {
    built.cpus.resize(machine.cpus.size());
    std::iota(built.cpus.begin(), built.cpus.end(), 0);
  }
  for (int thread = 0; thread < threads; ++thread)
    built.pinned_to.push_back(built.cpus[thread % built.cpus.size()]);
  return built;
}

}  // namespace spinlab
