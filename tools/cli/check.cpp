#include <fmt/format.h>

#include <chrono>
#include <limits>
#include <optional>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/output_file.h"
#include "cli/printing.h"
#include "commands/check/check_report.h"
#include "experiment/check_request.h"

namespace spinlab {
namespace {

struct CheckArguments {
  std::optional<std::string> lock;
  std::optional<std::string> workload;
  std::vector<std::string> sets;
  std::string memory;
  std::string format;
  std::optional<std::string> html;
  std::optional<int> threads;
  std::optional<int> rounds;
  std::int64_t most_states = checker::default_most_states;
  bool relax = false;
};

// A search cannot know how much is left, so it tells what it has done, more and more rarely.
class SearchProgress {
 public:
  void show(std::int64_t states) {
    const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (elapsed < next_line_) return;
    tell(fmt::format("After {:.0f} s: {}{} states explored.", elapsed, stage, states));
    next_line_ = elapsed * 1.5 + 2;
  }

  std::string stage;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_line_ = 3;
};

checker::Request request_of(const CheckArguments& arguments) {
  CheckSettings settings{.threads = arguments.threads, .rounds = arguments.rounds};
  if (arguments.lock) settings.lock = Node(*arguments.lock);
  if (arguments.workload)
    settings.workload = Node(*arguments.workload, Place::of_flag("--workload " + *arguments.workload));
  for (const std::string& text : arguments.sets) settings.sets.push_back(read_flag("--set", text));
  if (arguments.memory == "sc") settings.memory = checker::MemoryModel::sc;
  checker::Request request = check_request(settings);
  request.most_states = arguments.most_states;
  return request;
}

int check_lock(const CheckArguments& arguments) {
  if (arguments.relax && arguments.memory == "sc")
    throw InputError(Place::of_flag("--relax"), "orders make no difference under --memory sc");
  const std::string subject = arguments.lock.value_or(arguments.workload.value_or(""));
  std::optional<OutputFile> page;
  if (arguments.html) page.emplace("--html", *arguments.html, subject);
  checker::Request request = request_of(arguments);
  SearchProgress progress;
  request.progress = [&](std::int64_t states) {
    progress.show(states);
    return true;
  };

  CheckSection result;
  if (arguments.relax) {
    const checker::Relaxation relaxed = checker::relax(request, [&](int done, int count) {
      progress.stage = fmt::format("order {} of {}, ", done + 1, count);
    });
    result = {.report = relaxed.report, .orders = relaxed.orders};
  } else {
    result.report = checker::check(request);
  }
  print_as(arguments.format, check_printout(result.report, result.orders));
  if (page) page->write(check_page("Checking " + subject, {result}));
  if (result.report.verdict == checker::Verdict::verified) return exit_done;
  return result.report.verdict == checker::Verdict::broken ? exit_lock_broke : exit_failed;
}

}  // namespace

void declare_check(Command& command) {
  auto& arguments = command.runs(check_lock);
  command.option("lock", arguments.lock, "",
                 "A lock, as a file or a bundled name; leave it out to check a workload alone");
  command.number("--threads", arguments.threads, 1, checker::most_threads,
                 "How many threads; with no size, two for two rounds and then three for one");
  command.number("--rounds", arguments.rounds, 1, checker::most_rounds,
                 "How often each takes the lock; without it, one long schedule is run too");
  command.option("--set", arguments.sets, "KEY=VALUE",
                 "Set lock.KEY, workload.KEY, machine or atomics; repeatable");
  command.choice("--memory", arguments.memory, {"c11", "sc"},
                 "C11's orders (the default), or interleavings alone");
  command.option("--workload", arguments.workload, "NAME_OR_FILE",
                 "Run this workload's loop() as each round");
  command.flag("--relax", arguments.relax, "Find the weakest orders that still pass");
  command.number(
      "--max-states", arguments.most_states, 1, std::numeric_limits<int>::max() / 2,
      fmt::format("Give up on a size after this many states; by default {}", checker::default_most_states));
  command.option("--html", arguments.html, "FILE", "Also write a page that steps through a failure");
  declare_format(command, arguments.format);
  command.examples({"spinlab check mcs", "spinlab check mine.yaml --threads 4 --html failure.html",
                    "spinlab check mine.yaml --relax"});
}

}  // namespace spinlab
