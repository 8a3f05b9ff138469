#pragma once

#include <termios.h>

#include <array>
#include <csignal>
#include <cstddef>
#include <optional>
#include <string>

namespace spinlab {

// Takes the terminal over, to read single keys and redraw. It is put back as it was, even after a signal.
class FullScreen {
 public:
  struct Size {
    std::size_t columns = 80;
    std::size_t rows = 24;
  };

  // Whether stdin and stdout are a terminal that can move its cursor.
  static bool is_possible();
  static Size size();
  static void draw(const std::string& text);

  FullScreen();
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;
  ~FullScreen();

  // Empty if the time runs out or the window is resized, and nothing if it is time to stop. -1 waits for
  // ever.
  [[nodiscard]] std::optional<std::string> read_keys(int milliseconds) const;

 private:
  static constexpr std::array signals{SIGWINCH, SIGINT, SIGTERM, SIGHUP};

  termios settings_{};
  std::array<struct sigaction, signals.size()> actions_{};
};

}  // namespace spinlab
