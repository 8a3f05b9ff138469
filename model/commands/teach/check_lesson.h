#pragma once

#include <string>
#include <vector>

#include "commands/check/check_report.h"
#include "output/printout.h"
#include "settings/value_types.h"

namespace spinlab::teach {

// A lesson with the key `checks`. A run keeps stores in order, so only a check can show a missing
// barrier.
struct CheckLesson {
  std::string title;
  std::vector<CheckSection> sections;
};

const TypeInfo& check_lesson_keys();

// Runs the checks, each with `sets` (KEY=VALUE) after its own. Throws an InputError.
CheckLesson prepare_check_lesson(const Node& file, const std::vector<std::string>& sets = {});

Printout check_lesson_printout(const CheckLesson& lesson);
std::string check_lesson_page(const CheckLesson& lesson);

}  // namespace spinlab::teach
