#include "cli/full_screen.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "cli/console.h"
#include "settings/units.h"

namespace spinlab {
namespace {

volatile std::sig_atomic_t fatal_signal = 0;

void note_signal(int number) {
  if (number != SIGWINCH) fatal_signal = number;
}

}  // namespace

bool FullScreen::is_possible() {
  const char* kind = std::getenv("TERM");
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 &&
         (kind == nullptr || std::string_view(kind) != "dumb");
}

FullScreen::Size FullScreen::size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) return {};
  // Writing in the last column would leave the cursor there, and erasing the rest of the line would undo it.
  return {window.ws_col - 1U, window.ws_row};
}

void FullScreen::draw(const std::string& text) {
  print("\x1b[H" + replace_all(text, "\n", "\x1b[K\n") + "\x1b[J");
  finish_printing();
}

FullScreen::FullScreen() {
  struct sigaction action{};
  action.sa_handler = note_signal;
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &action, &actions_[i]);
  tcgetattr(STDIN_FILENO, &settings_);
  termios raw = settings_;
  raw.c_lflag &= ~(ICANON | ECHO | ISIG);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  std::fputs("\x1b[?1049h\x1b[?25l", stdout);  // the alternate screen, with no cursor
}

FullScreen::~FullScreen() {
  std::fputs("\x1b[?25h\x1b[?1049l", stdout);
  std::fflush(stdout);
  tcsetattr(STDIN_FILENO, TCSANOW, &settings_);
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &actions_[i], nullptr);
  if (fatal_signal != 0) std::raise(fatal_signal);
}

std::optional<std::string> FullScreen::read_keys(int milliseconds) const {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  const bool ready = fatal_signal == 0 && poll(&input, 1, milliseconds) > 0;
  if (fatal_signal != 0) return std::nullopt;
  if (!ready) return "";
  std::array<char, 256> bytes{};
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) return std::nullopt;
  return std::string(bytes.data(), count);
}

}  // namespace spinlab
