#pragma once

#include <string>

#include "commands/teach/lesson.h"
#include "output/page/page.h"

namespace spinlab::teach {

// What the scripts in page/ draw, for a lesson's page and for the playground.
std::string lesson_json(const Lesson& lesson);

// The markup, styles and scripts that step through a lesson, once a script calls spinlab.lesson.show.
Page player_page();

// One HTML file that needs no network.
std::string lesson_page(const Lesson& lesson);

}  // namespace spinlab::teach
