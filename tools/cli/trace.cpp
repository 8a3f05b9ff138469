#include "commands/trace/trace.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "cli/printing.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr int most_megabytes = 1000;

struct TraceArguments {
  std::string experiment;
  Overrides overrides;
  std::string output;
  std::optional<std::string> from;
  std::optional<std::string> length;
  std::optional<int> megabytes;
  TraceOptions options;
};

Point only_point(const Experiment& experiment, int replica) {
  if (experiment.size() > 1) {
    throw InputError(
        {},
        fmt::format(
            "a trace is of one run, and this experiment has {} points; pick one with --set and --case, as "
            "in:\n  spinlab trace {} -o trace.json",
            experiment.size(), experiment.replay_arguments(experiment.size() - 1, replica)));
  }
  Point point = experiment.point(0);
  if (!point.unsupported.empty()) throw InputError({}, "this point cannot run: " + point.unsupported);
  return point;
}

TraceOptions options_of(const TraceArguments& arguments) {
  TraceOptions options = arguments.options;
  if (arguments.megabytes) options.most_bytes = *arguments.megabytes * megabyte;
  if (arguments.from) options.from = parse_time(*arguments.from, {"--from " + *arguments.from});
  if (arguments.length) {
    const Place place{"--for " + *arguments.length};
    options.length = parse_time(*arguments.length, place);
    if (*options.length < nanosecond) throw InputError(place, "a trace lasts at least 1ns");
  }
  return options;
}

void tell_of(const Trace& trace, const TraceArguments& arguments, const Replica& replica) {
  const auto time = [](Picoseconds exact) { return format_time(exact / nanosecond * nanosecond); };
  tell(fmt::format("Wrote '{}' ({:.1f} MB): replica {} ({} start), from {} to {}. Open it in Perfetto.",
                   arguments.output, static_cast<double>(trace.json.size()) / megabyte, replica.number,
                   name_of(replica.start), time(trace.from), time(trace.to)));
  if (trace.preemption) tell("The holder is preempted at " + time(*trace.preemption) + ".");
  if (trace.cut) {
    warn(fmt::format("the trace is cut short to stay within {} MB; raise --max-mb to see more",
                     options_of(arguments).most_bytes / megabyte));
  }
  if (trace.status != RunStatus::ok) tell("The run ended early: " + trace.reason);
}

int trace(const TraceArguments& arguments) {
  const OutputFile output("-o", arguments.output, arguments.experiment);
  TraceOptions options = options_of(arguments);
  const Experiment experiment = load_and_warn(arguments.experiment, arguments.overrides);
  const Point point = only_point(experiment, arguments.overrides.replica.value_or(0));
  options.title = experiment.title();
  const Trace result = trace_run(point.spec(point.replicas.front()), options);
  output.write(result.json);
  tell_of(result, arguments, point.replicas.front());
  return exit_code_with(exit_done, result.status);
}

}  // namespace

void declare_trace(Command& command) {
  auto& arguments = command.runs(trace);
  declare_experiment(command, arguments.experiment, arguments.overrides);
  command.option("-o,--output", arguments.output, "FILE", "Where to write the trace").required();
  command.option("--from", arguments.from, "TIME",
                 "When to start, warm-up included; by default, as the warm-up ends");
  command.option("--for", arguments.length, "TIME", "How long to go on; by default 1ms");
  command.flag(
      "--at-preemption", arguments.options.at_preemption,
      "Start just before the first holder preemption, and go on until 1ms after that holder's release");
  command.number("--max-mb", arguments.megabytes, 1, most_megabytes,
                 "End early to stay within this size; by default 32");
  command.examples(
      {"spinlab trace --set lock=mcs --set threads=8 --for 50us -o mcs.json",
       "spinlab trace --set kernel=linux-7.0 --set cpus=4 --set threads=8 --at-preemption -o stall.json"});
}

}  // namespace spinlab
