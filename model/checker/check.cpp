#include "checker/check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checker/notes.h"
#include "checker/trace.h"

namespace spinlab::checker {
namespace {

// Ranges can hide a hang or invent a failure, so exact counts have the last word whenever they can finish.
SearchResult decide(const Program& program, const Slice& slice, SearchOptions options,
                    std::vector<std::string>& notes) {
  constexpr std::int64_t states_to_confirm_a_pass = 50'000;
  constexpr std::int64_t states_to_confirm_a_failure = 1'000'000;
  SearchResult result = search(program, slice, options);
  const bool is_doubtful = result.counterexample ? result.counterexample->was_widened
                                                 : result.verdict == Verdict::verified && result.widened();
  if (!is_doubtful) return result;

  options.widens = false;
  options.budget.most_states =
      std::min(options.budget.most_states,
               result.counterexample ? states_to_confirm_a_failure : states_to_confirm_a_pass);
  SearchResult exact = search(program, slice, options);
  if (exact.verdict != Verdict::unfinished || exact.was_stopped) return exact;
  if (!result.counterexample) return result;
  if (result.counting_words.empty()) {
    notes.emplace_back(
        "Abstracted: this execution skips passes of a counted loop, and exact counts were too "
        "many to confirm it.");
    return result;
  }
  result.verdict = Verdict::unfinished;
  result.why_unfinished = fmt::format(
      "A shared count that was followed as a range led to a possible {}, which "
      "exact counts neither confirmed nor ruled out.",
      name_of(result.counterexample->failure.violation));
  result.counterexample.reset();
  return result;
}

std::string what_was_proved(const Report& report) {
  std::vector<std::string> sizes;
  sizes.reserve(report.sizes.size());
  for (const SizeReport& size : report.sizes) sizes.push_back(describe(size.size));
  return fmt::format("No {} of {} has two holders, a data race, a failed assertion or a hang.",
                     report.memory == MemoryModel::sc ? "interleaving" : "execution",
                     fmt::join(sizes, ", or of "));
}

}  // namespace

const char* name_of(MemoryModel model) {
  return model == MemoryModel::sc ? "sc" : "c11";
}

const char* name_of(Verdict verdict) {
  return verdict == Verdict::verified ? "verified" : verdict == Verdict::broken ? "broken" : "unfinished";
}

const char* name_of(Violation violation) {
  switch (violation) {
    case Violation::two_holders: return "two-holders";
    case Violation::data_race: return "data-race";
    case Violation::hang: return "hang";
    default: return "assertion";
  }
}

std::string describe(Size size) {
  return fmt::format("{} thread{} for {} round{}", size.threads, size.threads == 1 ? "" : "s", size.rounds,
                     size.rounds == 1 ? "" : "s");
}

Report check_trials(const Request& request, const Trials& trials, std::set<SiteName>& reached) {
  Report report{.lock = request.lock.name,
                .memory = request.memory,
                .verdict = Verdict::verified,
                .notes = trials.notes};
  std::int64_t states_so_far = 0;
  Budget budget{request.most_states};
  if (request.progress)
    budget.progress = [&](std::int64_t more) { return request.progress(states_so_far += more); };

  for (const auto& [size, program] : trials.each) {
    const Slice slice = slice_of(program, size.threads, false);
    const SearchResult result = decide(program, slice, {size, request.memory, true, budget}, report.notes);
    report.sizes.push_back({size, result.verdict, result.states});
    report.states += result.states;
    report.sources = program.sources;
    add_notes(report.notes, program, slice, result);
    for (const int site : result.sites_reached) reached.insert(site_name(program, program.order_sites[site]));
    if (result.verdict == Verdict::verified) continue;
    // After a size that is unfinished, another may still show that the lock is broken.
    report.verdict = result.verdict;
    report.explanation = fmt::format("{} Nothing is proved of {}.", result.why_unfinished, describe(size));
    if (result.counterexample) tell_counterexample(report, program, slice, *result.counterexample);
    if (result.counterexample || result.was_stopped) break;
  }
  if (report.verdict == Verdict::verified) {
    report.explanation = what_was_proved(report);
    add_note_on_unreached(report.notes, trials, reached);
  }
  return report;
}

Report check(const Request& request) {
  std::set<SiteName> reached;
  return check_trials(request, compile_trials(request), reached);
}

}  // namespace spinlab::checker
