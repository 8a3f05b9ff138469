#include <fmt/format.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/machine_output.h"
#include "cli/many_runs.h"
#include "cli/output_file.h"
#include "cli/printing.h"
#include "commands/measure/formats.h"
#include "commands/measure/jobs.h"
#include "commands/measure/request.h"
#include "commands/probe/host_machine.h"
#include "commands/run/run_printout.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "native/build_and_run.h"
#include "native/runtime/host.h"

namespace spinlab {
namespace {

using measure::Repeat;

struct MeasureArguments : RunFlags {
  std::optional<std::string> emit;
  std::optional<std::string> from;

  [[nodiscard]] measure::Choice choice() const { return {experiment, overrides}; }
};

std::string run_natively(const std::vector<native::Job>& jobs, const native::Extras& extras) {
  double lines = 1;
  for (const native::Job& job : jobs) lines += job.repeats;
  ProgressBar bar(jobs.size());
  return native::build_and_run(native::source_file(jobs, extras),
                               [&](int done) { bar(static_cast<double>(jobs.size()) * done / lines); });
}

Node probed_machine(const Node& stand_in, int jobs) {
  tell(
      "The experiment names no machine, so this host is probed. To save the time, name a file from `spinlab "
      "probe`.");
  try {
    const Calibration calibration = probe_this_host(jobs).calibration;
    for (const std::string& warning : calibration.warnings) warn(warning);
    return calibration.file;
  } catch (const std::runtime_error& error) {
    warn(std::string("the simulated machine is only a guess, as ") + error.what());
    return stand_in;
  }
}

// `are_printed` is whether the reader of stdout has just seen the warnings.
int tell_of_problems(const std::vector<measure::ComparedPoint>& points, bool are_printed) {
  int code = exit_done;
  for (const auto& [point, simulated, error, share, rates, warnings] : points) {
    const std::string where = point.params.empty() ? "" : " at " + label_of(point.params);
    for (const std::string& warning : warnings) {
      if (!are_printed) tell(fmt::format("warning{}: {}", where, warning));
    }
    if (point.status == RunStatus::ok) continue;
    const bool is_error = point.status == RunStatus::program_error;
    tell(fmt::format("{}{}: {}", is_error ? "error" : name_of(point.status), where, point.reason));
    code = exit_code_with(code, point.status);
  }
  return code;
}

void save_figures(ResultFolder& folder, const Experiment& experiment, const std::string& figures) {
  folder.write(measured_layout.extra, [&](const Sink& out) { out(figures); });
  folder.write_experiment(experiment);
}

int compare_and_print(const MeasureArguments& arguments, const Experiment& experiment,
                      const std::vector<Repeat>& repeats, ResultFolder& folder) {
  const std::vector<std::size_t> indices = points_of(arguments.shard, experiment.size());
  const std::vector<measure::ComparedPoint> points = [&] {
    ProgressBar bar(indices.size());
    return measure::compare(
        experiment, indices, repeats, folder.runs(), arguments.options(std::ref(bar)),
        arguments.from ? measure::as_emitted(arguments.choice(), repeats[0]) : std::nullopt);
  }();
  folder.finish_runs();
  const Printout printout = measure::measure_printout(experiment, points);
  save_results(folder, printout, {});
  print_as(arguments.format, printout);
  return tell_of_problems(points, isatty(STDOUT_FILENO) != 0 && arguments.format.empty());
}

int run_measure(const MeasureArguments& arguments) {
  if (arguments.emit && (arguments.from || arguments.out))
    throw InputError({"--emit"}, "this only writes a program, so it takes neither --from nor --out");
  const Shard& shard = arguments.shard;
  std::string figures = arguments.from ? read_text(*arguments.from) : "";
  auto repeats = arguments.from ? measure::read_repeats(figures, *arguments.from) : std::vector<Repeat>();
  const measure::Choice choice =
      arguments.from ? arguments.choice().after(repeats[0].arguments) : arguments.choice();

  const measure::Request request(choice);
  const bool probes = !request.names("machine") && !arguments.emit && !arguments.from;
  const Node stand_in = probe::stand_in_machine(native::on_arm, native::has_lse(), usable_cpus());
  Experiment experiment = probes ? request.load_on(stand_in) : request.load();
  for (const std::string& warning : experiment.warnings()) warn(warning);
  if (arguments.dry_run) {
    print_as(arguments.format, plan_printout(experiment, shard));
    return exit_done;
  }
  const native::Extras extras{
      .introduction = "// Times locks on real threads, for `spinlab measure --from`.\n",
      .arguments = choice.recorded()};
  if (arguments.emit) {
    OutputFile("--emit", *arguments.emit, choice.experiment)
        .write(native::source_file(measure::jobs_for(experiment, shard), extras));
    tell("Wrote " + *arguments.emit +
         ". Its first lines say how to build it; give its output to `spinlab measure --from`.");
    return exit_done;
  }

  // A new measurement is never the same as a saved one.
  const std::string question = arguments.from ? question_of(to_yaml(experiment.resolved()), figures) : "";
  ResultFolder folder(arguments.out, measured_layout, {"measure", question, shard}, warn);
  if (probes) experiment = request.load_on(probed_machine(stand_in, arguments.jobs));
  if (arguments.from && !request.names("machine"))
    warn("no machine is named, so the default one is simulated; `spinlab probe --emit` learns theirs");
  const bool measures = !arguments.from && shard.index < experiment.size();
  if (measures) figures = run_natively(measure::jobs_for(experiment, shard), extras);
  // These cannot be made again, so they are saved before anything else can fail.
  save_figures(folder, experiment, figures);
  if (measures) repeats = measure::read_repeats(figures, "the compiled program's output");
  return compare_and_print(arguments, experiment, repeats, folder);
}

}  // namespace

int merge_measurements(const std::vector<std::string>& folders, const std::string& out,
                       const std::string& format) {
  std::string figures;
  for (const std::string& folder : folders) figures += read_text(folder + "/" + measured_layout.extra) + "\n";
  // The JSON has the experiment with its machine, which may have been probed.
  const Node saved = read_yaml(folders[0] + "/" + measured_layout.json);
  if (saved.find("experiment") == nullptr)
    throw InputError(saved.place(), "this is not what `measure --out` wrote");
  const Experiment experiment = Experiment::from_node(*saved.find("experiment"));
  const std::vector<Repeat> repeats = measure::read_repeats(figures, measured_layout.extra);
  ResultFolder folder(out, measured_layout, {"measure", question_of(to_yaml(experiment.resolved()), figures)},
                      warn);
  save_figures(folder, experiment, figures);
  return compare_and_print({{.format = format}, {}, measured_layout.extra}, experiment, repeats, folder);
}

void declare_measure(Command& command) {
  auto& arguments = command.runs(run_measure);
  declare_run_flags(command, arguments);
  declare_shard(command, arguments.shard, "point");
  command.option("--emit", arguments.emit, "FILE",
                 "Only write a C++ program, for somebody else to build and run");
  command.option("--from", arguments.from, "FILE",
                 "Take the measured figures from what that program printed");
  command.examples({"spinlab measure --sweep lock=tas,ticket,mcs --sweep threads=1,2",
                    "spinlab measure --sweep lock=tas,ttas --sweep threads=8,64 --emit bench.cpp",
                    "spinlab measure --from figures.csv --set machine=theirs.yaml"});
}

}  // namespace spinlab
