#include "cli/command.h"
#include "cli/console.h"
#include "cli/machine_output.h"
#include "cli/printing.h"
#include "experiment/input/text_file.h"
#include "experiment/runner.h"

namespace spinlab {
namespace {

struct ProbeArguments {
  std::optional<std::string> output;
  std::optional<std::string> emit;
  std::optional<std::string> from;
  std::string format;
  int jobs = 0;
};

probe::LearntMachine learn_with_progress(const probe::Findings& findings, int jobs) {
  const std::size_t points = probe::suite_points(static_cast<int>(findings.handoffs.cpus.size())).size();
  ProgressBar bar(points);
  return probe::learn_machine(
      findings, {.jobs = jobs, .progress = [&](double done) { bar(static_cast<double>(points) * done); }});
}

int run_probe(const ProbeArguments& arguments) {
  if (arguments.emit) {
    if (arguments.output || arguments.from)
      throw InputError({"--emit"}, "this only writes a program, so it takes neither --output nor --from");
    OutputFile("--emit", *arguments.emit).write(probe::probe_program());
    tell("Wrote " + *arguments.emit +
         ". Its first lines say how to build it; give its output to `spinlab probe --from`.");
    return exit_done;
  }
  if (!arguments.output) throw InputError({}, "--output is required, unless --emit is given");
  const OutputFile output("-o", *arguments.output, arguments.from.value_or(""));
  probe::LearntMachine learnt =
      arguments.from ? learn_with_progress(probe::read_findings(read_text(*arguments.from), *arguments.from),
                                           arguments.jobs)
                     : probe_this_host(arguments.jobs);
  finish_calibration(std::move(learnt.calibration), output, arguments.format, learnt.contention);
  return exit_done;
}

}  // namespace

probe::LearntMachine probe_this_host(int jobs) {
  const probe::Findings findings = [] {
    const std::size_t points = probe::suite_points(usable_cpus()).size();
    ProgressBar bar(points);
    return probe::examine_host([&](double done) { bar(static_cast<double>(points) * done); });
  }();
  return learn_with_progress(findings, jobs);
}

void declare_probe(Command& command) {
  auto& arguments = command.runs(run_probe);
  command.option("-o,--output", arguments.output, "FILE", "The machine file to write");
  command.option("--emit", arguments.emit, "FILE", "Only write a C++ program that measures another machine");
  command.option("--from", arguments.from, "FILE", "Take the figures from what that program printed");
  declare_format(command, arguments.format);
  declare_jobs(command, arguments.jobs);
  command.examples({"spinlab probe -o host.yaml", "spinlab run --set machine=host.yaml",
                    "spinlab probe --emit probe.cpp", "spinlab probe --from figures.csv -o theirs.yaml"});
}

}  // namespace spinlab
