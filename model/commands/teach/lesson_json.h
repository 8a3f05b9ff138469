#pragma once

#include <string>

#include "commands/teach/lesson.h"

namespace spinlab::teach {

// What the scripts in page/ draw, for a lesson's page and for the playground.
std::string lesson_json(const Lesson& lesson);

}  // namespace spinlab::teach
