#include "lesson/lesson_page.h"

#include "lesson/lesson_json.h"

namespace spinlab::teach {

Page player_page() {
  return {.body = "lesson/page/lesson.html",
          .styles = {"lesson/page/lesson.css", "lesson/page/panel.css"},
          .scripts = {"lesson/page/text.js", "lesson/page/wires.js", "lesson/page/timeline.js",
                      "lesson/page/panel.js", "lesson/page/closing.js", "lesson/page/player.js"}};
}

std::string lesson_page(const Lesson& lesson) {
  Page page = player_page();
  page.title = lesson.title;
  page.scripts.emplace_back("lesson/page/open.js");
  page.data = lesson_json(lesson);
  page.charts = lesson.curve.has_value();
  return render_page(page);
}

}  // namespace spinlab::teach
