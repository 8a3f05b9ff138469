#pragma once

#include <string>

#include "commands/grade/judge.h"

namespace spinlab::playground {

// All that the page asks of the simulator, as JSON. A request has `experiment`, the text that the page offers
// for download, whose first case is the student's lock. Its `ask` is one of:
//   story   {lesson, warnings}: that lock with `threads` threads, beside the case called `beside`. Given
//           `preempt`, that case is the same lock under that mode of preemption
//   curve   {points}: as in `run`'s JSON
//   check   {check}: the data of a check's page
//   judge   {outcomes}: against `exercise`, an exercise's text
// Bad input gives {error} instead, with `codeLine` if it is in the student's code, or `line` if it is
// elsewhere in `experiment`.
std::string answer(const std::string& request, const grade::OnProgress& on_progress);

}  // namespace spinlab::playground
