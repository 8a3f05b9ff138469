#pragma once

#include <string>

#include "commands/teach/lesson.h"
#include "output/page/page.h"

namespace spinlab::teach {

// The markup, styles and scripts that step through a lesson, once a script calls spinlab.lesson.show.
Page player_page();

// One HTML file that needs no network.
std::string lesson_page(const Lesson& lesson);

}  // namespace spinlab::teach
