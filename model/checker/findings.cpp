#include "checker/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "checker/notes.h"
#include "checker/search/schedule.h"
#include "checker/search/search.h"

namespace spinlab::checker {
namespace {

constexpr const char* stall_reason =
    "In one schedule no round ended for millions of steps, and a hang was neither proved nor ruled out.";

SearchResult unfinished(SearchResult result, const std::string& why) {
  result.verdict = Verdict::unfinished;
  result.why_unfinished = why;
  result.counterexample.reset();
  return result;
}

// Stops at the first that goes wrong.
ScheduleResult sample_schedules(const Program& program, const Slice& slice, Size size) {
  constexpr int most_schedules = 1000;
  constexpr std::int64_t enough_instructions = 2'000'000;
  ScheduleResult result;
  for (std::int64_t seed = 0, spent = 0; seed < most_schedules && spent < enough_instructions; ++seed) {
    result = run_schedule(program, slice, size, seed);
    if (result.counterexample) break;
    spent += result.instructions;
  }
  return result;
}

void take_failure(Findings& findings, ScheduleResult& schedule) {
  findings.counterexample = std::move(schedule.counterexample);
  findings.is_from_schedule = true;
  findings.events_left_out = schedule.events_left_out;
}

// Ranges can hide a hang or invent a failure. So a verdict that rests on them is tested by random schedules
// with exact values, and then by a search with exact counts, whose verdict is taken if it finishes.
SearchResult decide(const Program& program, const Slice& slice, SearchOptions options, Findings& findings) {
  constexpr std::int64_t states_to_confirm_a_pass = 50'000;
  constexpr std::int64_t states_to_confirm_a_failure = 1'000'000;
  SearchResult result = search(program, slice, options);
  if (result.verdict == Verdict::unfinished) return result;
  const bool may_fault = !result.log.possible_faults.empty();
  const bool has_doubts =
      result.widened() || may_fault || result.most_early_wakes || !result.log.wide_draws.empty();
  if (result.counterexample ? !result.counterexample->was_widened : !has_doubts) return result;

  ScheduleResult schedule =
      result.counterexample ? ScheduleResult{} : sample_schedules(program, slice, options.size);
  if (schedule.counterexample) {
    take_failure(findings, schedule);
    result.verdict = Verdict::broken;
    return result;
  }
  if (result.widened()) {
    const bool is_suspect = result.counterexample || may_fault;
    options.widens = false;
    // A failure after many timeouts must not be dismissed by a search that allows only a few.
    options.may_bound_early_wakes = result.most_early_wakes.has_value();
    options.budget.most_states = std::min(
        options.budget.most_states, is_suspect ? states_to_confirm_a_failure : states_to_confirm_a_pass);
    SearchResult exact = search(program, slice, options);
    if (exact.verdict != Verdict::unfinished || exact.was_stopped) result = std::move(exact);
  }

  if (result.verdict == Verdict::verified && !result.log.possible_faults.empty()) {
    return unfinished(result,
                      fmt::format("A negative time, a division by zero or a random number with no range at "
                                  "{} was neither found nor ruled out.",
                                  lines_at(program, result.log.possible_faults)));
  }
  if (result.verdict == Verdict::verified && result.widened() && schedule.is_stalled)
    return unfinished(result, stall_reason);
  if (!result.counterexample || !result.counterexample->was_widened) return result;
  if (!result.counting_words.empty()) {
    return unfinished(result,
                      fmt::format("A shared count that was followed as a range led to a possible {}, which "
                                  "exact counts neither confirmed nor ruled out.",
                                  name_of(result.counterexample->failure.violation)));
  }
  add_note(
      findings.report.notes,
      "Abstracted: this execution follows a count as a range, and exact counts were too many to confirm it.");
  return result;
}

}  // namespace

Findings explore_trials(const Request& request, const Trials& trials) {
  Findings findings{{.lock = request.lock.name,
                     .memory = request.memory,
                     .verdict = Verdict::verified,
                     .notes = trials.notes}};
  Report& report = findings.report;
  std::int64_t states_so_far = 0;
  Budget budget{request.most_states};
  if (request.progress)
    budget.progress = [&](std::int64_t more) { return request.progress(states_so_far += more); };

  for (std::size_t number = 0; number < trials.each.size(); ++number) {
    const auto& [size, build, target, program] = trials.each[number];
    const Slice slice = slice_of(program, size.threads, false);
    SearchResult result = decide(program, slice, {size, request.memory, true, budget}, findings);
    report.sizes.push_back({size, result.verdict, result.states, build});
    report.states += result.states;
    report.sources = program.sources;
    add_notes(report.notes, program, slice, result);
    findings.coverage.add(request, program, slice, result.log);
    if (const std::optional<int> wakes = result.most_early_wakes)
      findings.most_early_wakes = std::min(*wakes, findings.most_early_wakes.value_or(*wakes));
    if (result.verdict == Verdict::verified) continue;
    // After a trial that is unfinished, another may still show that the lock is broken.
    report.verdict = result.verdict;
    report.explanation = fmt::format("{} Nothing is proved of {}.", result.why_unfinished, describe(size));
    if (result.counterexample) findings.counterexample = std::move(result.counterexample);
    findings.failed_trial = number;
    findings.was_stopped = result.was_stopped;
    if (findings.counterexample || findings.was_stopped) break;
  }
  return findings;
}

void add_long_schedules(Findings& findings, const Request& request, const Trials& trials) {
  constexpr int rounds_to_wrap_a_byte = 1200;
  constexpr int rounds_to_wrap_two_bytes = 70'000;
  if (!request.runs_long_schedule || findings.counterexample || findings.was_stopped) return;
  Report& report = findings.report;
  for (std::size_t number = 0; number < trials.each.size(); ++number) {
    const auto& [size, build, target, program] = trials.each[number];
    const Slice slice = slice_of(program, size.threads, false);
    ScheduleResult schedule = run_schedule(program, slice, {size.threads, rounds_to_wrap_a_byte}, 0);
    const auto is_counting = [&] { return !schedule.counting_words.empty() || schedule.counts_privately; };
    const bool is_first_size = size == trials.each[0].size;
    if (!schedule.counterexample && schedule.rounds == rounds_to_wrap_a_byte && is_counting() &&
        is_first_size)
      schedule = run_schedule(program, slice, {size.threads, rounds_to_wrap_two_bytes}, 0);

    if (schedule.counterexample) {
      take_failure(findings, schedule);
      findings.failed_trial = number;
      report.verdict = Verdict::broken;
      report.sizes.push_back({{size.threads, schedule.rounds}, Verdict::broken, 0, build});
      report.sources = program.sources;
      return;
    }
    if (schedule.is_stalled && report.verdict == Verdict::verified) {
      report.verdict = Verdict::unfinished;
      report.explanation = stall_reason;
    }
    if (is_counting() && is_first_size) {
      const std::string counters =
          schedule.counting_words.empty() ? "a private variable" : names_of(program, schedule.counting_words);
      add_note(report.notes,
               fmt::format("Bounded: {} kept counting through one schedule of {}. A carry or a wrap "
                           "that comes later is not tried.",
                           counters, describe({size.threads, schedule.rounds})));
    }
  }
}

}  // namespace spinlab::checker
