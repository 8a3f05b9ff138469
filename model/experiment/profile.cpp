#include "experiment/profile.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "engine/transformed.h"

namespace spinlab {
namespace {

constexpr std::size_t most_hot_lines = 8;
constexpr std::size_t most_steps = 64;

std::string name_of_line(const Program& program, LineId line) {
  constexpr int most_names = 3;
  const auto is_before = [](const NamedWord& word, int address) { return word.address < address; };
  const auto first =
      std::lower_bound(program.words.begin(), program.words.end(), line * line_bytes, is_before);
  const auto last = std::lower_bound(first, program.words.end(), (line + 1) * line_bytes, is_before);
  std::string name;
  for (auto word = first; word != last; ++word) {
    if (word - first == most_names) return name + ", ...";
    name += (word == first ? "" : ", ") + word->name;
  }
  return name.empty() ? "line " + std::to_string(line) : name;
}

std::vector<HotLine> hottest_lines(const Program& program, const Runs& runs) {
  std::vector<std::pair<double, LineId>> waits;
  for (LineId line = 0; line < std::ssize(runs[0]->lines); ++line) {
    const double wait = total(runs, [&](const RunResult& run) { return run.lines[line].wait_time; });
    if (wait > 0) waits.emplace_back(-wait, line);
  }
  std::sort(waits.begin(), waits.end());
  waits.resize(std::min(waits.size(), most_hot_lines));
  std::vector<HotLine> hottest;
  for (const auto& wait : waits) {
    const double requests =
        total(runs, [&](const RunResult& run) { return run.lines[wait.second].requests; });
    hottest.push_back(
        {name_of_line(program, wait.second), static_cast<std::uint64_t>(requests), -wait.first / second});
  }
  return hottest;
}

std::vector<SourceTime> source_times(const Program& program, const Runs& runs) {
  std::map<std::pair<int, int>, double> by_line;
  for (std::size_t i = 0; i < runs[0]->instruction_time.size(); ++i) {
    by_line[{program.origin[i].source, program.origin[i].line}] +=
        total(runs, [&](const RunResult& run) { return run.instruction_time[i]; });
  }
  std::vector<SourceTime> times;
  for (const auto& [line, time] : by_line) {
    if (time > 0) times.push_back({line.first, line.second, time / second});
  }
  return times;
}

}  // namespace

double ratio(double part, double whole) {
  return whole > 0 ? part / whole : no_value;
}

double rate_of(const Runs& runs) {
  return ratio(total(runs, &RunResult::ops) * second, total(runs, &RunResult::window));
}

double ci95_of_rate(const Runs& runs) {
  return ci95_of(transformed(runs, [](const RunResult* run) { return rate_of({run}); }));
}

double threads_in_role(const Runs& runs, std::size_t role) {
  return total(runs, [&](const RunResult& run) {
    return std::ranges::count(run.role_by_thread, static_cast<int>(role));
  });
}

double jain_index(const std::vector<std::uint64_t>& counts) {
  double sum = 0;
  double squares = 0;
  for (const std::uint64_t count : counts) {
    sum += static_cast<double>(count);
    squares += static_cast<double>(count) * static_cast<double>(count);
  }
  return ratio(sum * sum, static_cast<double>(counts.size()) * squares);
}

double ns_unless_empty(const Histogram& histogram, double picoseconds) {
  return histogram.count() > 0 ? picoseconds / nanosecond : no_value;
}

double quantile_ns(const Histogram& histogram, double fraction) {
  return ns_unless_empty(histogram, static_cast<double>(histogram.quantile(fraction)));
}

Profile profile_of(const RunSpec& spec, const Runs& runs) {
  const Program& program = *spec.program;
  Profile profile{.hottest_lines = hottest_lines(program, runs), .source_times = source_times(program, runs)};
  for (int activity = 0; activity < activity_count; ++activity) {
    profile.cpu_s[activity] =
        total(runs, [&](const RunResult& run) { return run.cpu_time[activity]; }) / second;
  }
  // CPUs that are left over when every thread has one would idle whatever the program did.
  const auto spare_cpus =
      static_cast<double>(spec.cpus.size() - std::min(spec.cpus.size(), spec.pinned_to.size()));
  double& idle = profile.cpu_s[static_cast<int>(Activity::idle)];
  idle = std::max(0.0, idle - spare_cpus * total(runs, &RunResult::window) / second);
  return profile;
}

Timeline timeline_of(const RunResult& run, Start start) {
  const std::size_t width = std::max<std::size_t>(1, (run.timeline.size() + most_steps - 1) / most_steps);
  Timeline timeline{start, run.timeline_step * static_cast<Picoseconds>(width),
                    std::vector<std::uint64_t>(run.timeline.size() / width)};
  for (std::size_t i = 0; i < timeline.ops.size() * width; ++i) timeline.ops[i / width] += run.timeline[i];
  return timeline;
}

std::vector<std::uint64_t> coarse_counts(const Histogram& histogram) {
  std::vector<std::uint64_t> counts;
  for (int bucket = 0; bucket < Histogram::bucket_count; ++bucket) {
    if (histogram.count_in(bucket) == 0) continue;
    const std::size_t octave =
        std::bit_width(static_cast<std::uint64_t>(Histogram::lower_edge(bucket) / nanosecond));
    counts.resize(octave + 1);
    counts[octave] += histogram.count_in(bucket);
  }
  return counts;
}

}  // namespace spinlab
