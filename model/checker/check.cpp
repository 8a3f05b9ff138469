#include "checker/check.h"

#include <fmt/format.h>

#include "checker/conclusion.h"

namespace spinlab::checker {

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
    case Violation::assertion: break;
  }
  return "assertion";
}

const char* name_of(Mend mend) {
  return mend == Mend::found ? "found" : mend == Mend::impossible ? "impossible" : "unfinished";
}

std::string describe(Size size) {
  return fmt::format("{} thread{} for {} round{}", size.threads, size.threads == 1 ? "" : "s", size.rounds,
                     size.rounds == 1 ? "" : "s");
}

Report check(const Request& request) {
  const Trials trials = compile_trials(request);
  Findings findings = explore_trials(request, trials);
  add_long_schedules(findings, request, trials);
  return conclude(request, trials, findings);
}

}  // namespace spinlab::checker
