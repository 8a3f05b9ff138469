#include "commands/teach/player.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "commands/teach/story_text.h"
#include "experiment/input/text_file.h"
#include "output/wrapping.h"

namespace spinlab::teach {
namespace {

// An escape sequence, which starts with ESC and `[` or `O`, becomes the letter that does the same.
char take_key(std::string_view& keys) {
  static const std::map<std::string_view, char> sequences{
      {"C", 'l'},  {"D", 'h'}, {"A", 'k'},  {"B", 'j'}, {"6~", 'n'},
      {"5~", 'p'}, {"H", 'g'}, {"1~", 'g'}, {"F", 'G'}, {"4~", 'G'},
  };
  const char first = keys.front();
  keys.remove_prefix(1);
  if (first != '\x1b' || !(keys.starts_with('[') || keys.starts_with('O'))) return first;
  const std::size_t length = std::min(keys.find_first_not_of("0123456789;", 1), keys.size() - 1);
  const std::string_view name = keys.substr(1, length);
  keys.remove_prefix(length + 1);
  return sequences.contains(name) ? sequences.at(name) : '\0';
}

std::string latest_remarks(const Panel& panel, std::size_t step) {
  const bool is_new = !panel.frames[step].remarks.empty();
  while (step > 0 && panel.frames[step].remarks.empty()) --step;
  std::string text = is_new ? ">" : "(earlier)";
  for (const Remark& remark : panel.frames[step].remarks) text += " " + remark.text;
  return panel.frames[step].remarks.empty() ? "" : text;
}

}  // namespace

Player::Player(const Lesson& lesson) : lesson_(lesson), variant_(lesson.first_variant) {
  open(0);
}

bool Player::press(std::string_view keys) {
  while (!keys.empty()) {
    const char key = take_key(keys);
    if (quitting_keys.find(key) != std::string_view::npos) return false;
    press_one(key);
  }
  return true;
}

void Player::press_one(char key) {
  const bool was_playing = std::exchange(playing_, false);
  switch (key) {
    case ' ': playing_ = !was_playing && !shows_curve(); return;
    case 'l': return go_to(step_ + 1);
    case 'h': return go_to(std::max<std::size_t>(step_, 1) - 1);
    case 'g': return go_to(0);
    case 'G': return go_to(variant().runs.times.size());
    case 'j': ++scroll_; return;
    case 'k': scroll_ = std::max<std::size_t>(scroll_, 1) - 1; return;
    case '\r':
    case '\n':
    case 'n': return open(chapter_ + 1);
    case 'p': return open(std::max<std::size_t>(chapter_, 1) - 1);
    default: break;
  }
  for (std::size_t index = 0; index < lesson_.variants.size(); ++index) {
    if (key != '0' + lesson_.variants[index].cpus) continue;
    variant_ = index;
    open(chapter_);
  }
}

void Player::tick() {
  go_to(step_ + 1);
  playing_ = playing_ && step_ + 1 < variant().runs.times.size();
}

void Player::go_to(std::size_t step) {
  step_ = std::min(step, variant().runs.times.size() - 1);
}

void Player::open(std::size_t chapter) {
  chapter_ = std::min(chapter, chapter_count() - 1);
  scroll_ = 0;
  go_to(shows_curve() ? step_ : variant().chapters[chapter_].step);
}

// A small terminal gets no blank lines, and the chapter's own run first.
std::string Player::body(std::size_t columns, bool roomy) const {
  const char* gap = roomy ? "\n" : "";
  const std::string& title = shows_curve() ? lesson_.curve->plan.title : variant().chapters[chapter_].title;
  std::string text = roomy ? printable(lesson_.title) + "\n\n" : "";
  text += fmt::format("[{}/{}] {}\n{}", chapter_ + 1, chapter_count(), printable(title), gap);
  if (shows_curve()) return text + (awaits_curve() ? "Simulating...\n" : curve_text(*lesson_.curve, columns));
  const SteppedRuns& runs = variant().runs;
  const Chapter& chapter = variant().chapters[chapter_];
  text += wrapped(chapter.text, columns);
  for (std::size_t turn = 0; turn < runs.panels.size(); ++turn) {
    const Panel& panel = runs.panels[(turn + (roomy ? 0 : chapter.panel.value_or(0))) % runs.panels.size()];
    text += gap + state_table(runs, panel, step_, columns) + wrapped(latest_remarks(panel, step_), columns);
  }
  return text;
}

std::string Player::screen(std::size_t columns, std::size_t rows) {
  constexpr std::size_t roomy_rows = 32;
  std::istringstream whole(body(std::min(columns, page_width), rows >= roomy_rows));
  std::vector<std::string> lines;
  for (std::string line; std::getline(whole, line);) lines.push_back(line);
  const std::size_t shown = std::max<std::size_t>(rows, 2) - 1;
  const std::size_t hidden = std::max(lines.size(), shown) - shown;
  scroll_ = std::min(scroll_, hidden);
  std::string text;
  for (std::size_t row = scroll_; row < scroll_ + shown; ++row)
    text += (row < lines.size() ? lines[row] : "") + "\n";
  text += fmt::format("{}/{}  ←→ step  space {}  n/p chapter  ", step_ + 1, variant().runs.times.size(),
                      playing_ ? "pause" : "play");
  if (lesson_.variants.size() > 1)
    text += fmt::format("{}-{} cores  ", lesson_.variants.front().cpus, lesson_.variants.back().cpus);
  return clipped(text + (hidden > 0 ? "↑↓ more  " : "") + "q quit", columns);
}

}  // namespace spinlab::teach
