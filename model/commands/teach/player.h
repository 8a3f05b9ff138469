#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "commands/teach/lesson.h"

namespace spinlab::teach {

inline constexpr std::string_view quitting_keys = "q\x03\x04";  // with Ctrl-C and Ctrl-D

// A lesson that is stepped through by key. The caller reads the keys and draws the screen.
class Player {
 public:
  explicit Player(const Lesson& lesson);

  // Takes whatever was typed, which may be several keys. False once the reader has quit.
  bool press(std::string_view keys);
  // While playing, call this now and then.
  void tick();

  [[nodiscard]] bool is_playing() const { return playing_; }
  // Whether the reader has reached a curve that has not been run.
  [[nodiscard]] bool awaits_curve() const { return shows_curve() && lesson_.awaits_curve(); }
  [[nodiscard]] std::size_t step() const { return step_; }
  // At most `rows` lines, of which the last says what the keys are. It stops any scrolling past the end.
  [[nodiscard]] std::string screen(std::size_t columns, std::size_t rows);

 private:
  [[nodiscard]] const Variant& variant() const { return lesson_.variants[variant_]; }
  [[nodiscard]] std::size_t chapter_count() const {
    return variant().chapters.size() + (lesson_.curve ? 1 : 0);
  }
  [[nodiscard]] bool shows_curve() const { return chapter_ == variant().chapters.size(); }
  [[nodiscard]] std::string body(std::size_t columns, bool roomy) const;

  void press_one(char key);
  void go_to(std::size_t step);
  void open(std::size_t chapter);

  const Lesson& lesson_;
  std::size_t variant_;
  std::size_t chapter_ = 0;
  std::size_t step_ = 0;
  std::size_t scroll_ = 0;
  bool playing_ = false;
};

}  // namespace spinlab::teach
