#pragma once

#include <string>

#include "lesson/lesson.h"

namespace spinlab::teach {

// One HTML file that needs no network.
std::string lesson_page(const Lesson& lesson);

}  // namespace spinlab::teach
