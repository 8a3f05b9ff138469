#include "checker/conclusion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checker/mend.h"
#include "checker/notes.h"
#include "checker/search/replay.h"
#include "checker/trace.h"

namespace spinlab::checker {
namespace {

std::string what_was_proved(const Request& request, const Findings& findings) {
  std::vector<std::string> sizes;
  for (const SizeReport& size : findings.report.sizes) add_note(sizes, describe(size.size));
  std::string text = fmt::format("No {} of {} has two holders, a data race, a failed assertion or a hang",
                                 request.memory == MemoryModel::sc ? "interleaving" : "execution",
                                 fmt::join(sizes, ", or of "));
  if (findings.most_early_wakes)
    text += fmt::format(", with up to {} spurious wake-ups or timeouts", *findings.most_early_wakes);
  return text + (request.runs_long_schedule ? ". Nor has one long schedule." : ".");
}

// The search follows only the values that matter. A trace shows the others too, if it can be replayed with
// them.
Counterexample with_all_values(const Request& request, const Trial& trial, const Counterexample& found) {
  const auto lacks_value = [&](const Event& event) {
    return (event.read || event.written) && !found.known_words.has(event.at.word);
  };
  if (std::ranges::none_of(found.events, lacks_value)) return found;
  const Slice slice = slice_of(trial.program, trial.size.threads, true);
  return replay(found, trial.program, slice, trial.size, request.memory).value_or(found);
}

std::string advice_of(const Report& report) {
  if (report.mend == Mend::impossible)
    return " No order will help: it is broken even if every order is seq_cst.";
  if (report.mend == Mend::unfinished)
    return " Stronger orders may mend it, but the check of them did not finish.";
  Lines lines;
  for (const OrderChange& fix : report.fixes) lines.add(fix.file, fix.line);
  if (report.fixes.size() == 1)
    return fmt::format(" It verifies with {} in place of {} at {}.", report.fixes[0].after,
                       report.fixes[0].before, lines.text());
  return report.fixes.empty() ? "" : " It verifies with stronger orders at " + lines.text() + ".";
}

bool depends_on_orders(const Counterexample& found) {
  return found.failure.violation == Violation::data_race ||
         std::ranges::any_of(found.events,
                             [](const Event& event) { return event.is_stale || event.overwritten_by != 0; });
}

// The shortest failure may need a reordering, which would mislead where no order helps. An interleaving that
// fails in the same way takes its place. If it fails in another, this gives a sentence that says so.
std::string prefer_an_interleaving(Counterexample& found, Request request, const Trial& trial) {
  request.memory = MemoryModel::sc;
  const Findings interleaved = explore_trials(request, {{trial}});
  if (!interleaved.counterexample || interleaved.is_from_schedule) return "";
  const Violation violation = interleaved.counterexample->failure.violation;
  if (violation != found.failure.violation)
    return fmt::format(" `--memory sc` shows the failure that is left: {}.", name_of(violation));
  found = *interleaved.counterexample;
  return "";
}

void tell_failure(Report& report, const Request& request, const Trials& trials, const Findings& findings) {
  const Trial& trial = trials.each[findings.failed_trial];
  Reordering changes;
  if (request.finds_fixes) {
    const Mending mending = mend(request, trials, findings);
    const Sites sites = sites_of(trials);
    changes = mending.changes;
    report.mend = mending.outcome;
    for (const auto& [name, orders] : changes) report.fixes.push_back(sites.at(name).change_to(orders));
    report.lines = changed_lines(sites, changes);
  }
  Counterexample found = *findings.counterexample;
  const bool may_mislead =
      report.mend == Mend::impossible && request.memory == MemoryModel::c11 && depends_on_orders(found);
  const std::string pointer = may_mislead ? prefer_an_interleaving(found, request, trial) : "";
  tell_counterexample(report, trial.program, reordered(trial.program, changes),
                      findings.is_from_schedule ? found : with_all_values(request, trial, found));
  if (trial.build != trials.each[0].build)
    report.explanation += " This is the build for " + trial.build + ".";
  if (findings.events_left_out > 0) {
    report.explanation +=
        fmt::format(" It happens by round {} of one schedule, whose first {} steps are left out.",
                    report.sizes.back().size.rounds, findings.events_left_out);
  }
  report.explanation += advice_of(report) + pointer;
}

}  // namespace

Report conclude(const Request& request, const Trials& trials, const Findings& findings) {
  Report report = findings.report;
  if (!request.needs_lock) report.lock = request.workload->name;
  if (findings.counterexample) tell_failure(report, request, trials, findings);
  if (report.verdict != Verdict::verified) return report;
  if (request.workload && request.needs_lock && !findings.coverage.is_lock_used()) {
    throw InputError(
        request.workload->place,
        fmt::format("this workload never takes the lock{}, so nothing of it was checked; leave out the "
                    "workload, or to check the workload alone, leave out the lock",
                    report.lock.empty() ? "" : " " + report.lock));
  }
  report.explanation = what_was_proved(request, findings);
  findings.coverage.add_notes(report.notes, trials);
  return report;
}

}  // namespace spinlab::checker
