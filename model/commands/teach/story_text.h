#pragma once

#include <string>

#include "commands/teach/lesson.h"
#include "output/printout.h"

// A lesson as plain text. Whatever a user wrote is made printable here.
namespace spinlab::teach {

// A row for each CPU at this step, then the home's queue and the messages in flight. No line is over `width`.
std::string state_table(const SteppedRuns& runs, const Panel& panel, std::size_t step, std::size_t width);

std::string curve_text(const Curve& curve, std::size_t width);

// The whole lesson for a pipe: each chapter, with the few steps that it is about.
Printout story_printout(const Lesson& lesson);

// Its last chapter, or nothing while it has no curve.
Printout closing_printout(const Lesson& lesson);

// Cuts each line to `width` characters.
std::string clipped(const std::string& text, std::size_t width);

}  // namespace spinlab::teach
