#include "cli/commands.h"
#include "cli/console.h"
#include "cli/machine_output.h"
#include "experiment/part.h"
#include "probe/host.h"
#include "probe/host_machine.h"

namespace spinlab {
namespace {

probe::Handoffs measure_with_progress() {
  const std::size_t cpus = probe::allowed_cpus().size();
  ProgressBar bar(cpus * (cpus - 1) / 2);
  return probe::measure_handoffs([&](int pairs) { bar.show(pairs); });
}

int run_probe(const std::string& path) {
  const OutputFile output("-o", path);
  const probe::Instructions instructions = probe::measure_instructions();
  const Part like = Part::load(PartKind::machine, instructions.arm ? "graviton4" : "xeon-8375c");
  finish_calibration(probe::host_machine(instructions, measure_with_progress(), like.body(), like.name()),
                     output);
  return exit_done;
}

}  // namespace

void declare_probe(Command& command) {
  auto& path = command.make<std::string>();
  declare_machine_output(command, path);
  command.examples({"spinlab probe -o host.yaml", "spinlab run --set machine=host.yaml"});
  command.action([&path] { return run_probe(path); });
}

}  // namespace spinlab
