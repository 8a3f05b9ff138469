#include "commands/teach/lesson_page.h"

namespace spinlab::teach {

Page player_page() {
  return {.body = "commands/teach/page/lesson.html",
          .styles = {"commands/teach/page/lesson.css", "commands/teach/page/panel.css",
                     "commands/teach/page/slides.css"},
          .scripts = {"commands/teach/page/text.js", "commands/teach/page/wires.js",
                      "commands/teach/page/timeline.js", "commands/teach/page/panel.js",
                      "commands/teach/page/closing.js", "commands/teach/page/snapshot.js",
                      "commands/teach/page/slides.js", "commands/teach/page/player.js"}};
}

std::string lesson_page(const Lesson& lesson) {
  Page page = player_page();
  page.title = lesson.title;
  page.scripts.emplace_back("commands/teach/page/open.js");
  page.data = lesson_json(lesson);
  page.charts = lesson.curve.has_value();
  return render_page(page);
}

}  // namespace spinlab::teach
