#include "cli/console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <system_error>
#include <utility>

#include "experiment/input/text_file.h"
#include "output/figures.h"

namespace spinlab {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";
constexpr double seconds_between_draws = 0.1;
constexpr double least_seconds_between_lines = 5;
constexpr double most_seconds_between_lines = 300;

void check_stdout() {
  if (std::ferror(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write the results");
}

}  // namespace

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  check_stdout();
}

void finish_printing() {
  std::fflush(stdout);
  check_stdout();
}

void print_as(const std::string& format, const Printout& printout) {
  winsize terminal{};
  const bool has_width = ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0;
  write_printout(printout, format, print, has_width ? terminal.ws_col : SIZE_MAX);
  finish_printing();
}

void tell(const std::string& message) {
  std::fflush(stdout);
  std::fputs((printable(message, true) + "\n").c_str(), stderr);
}

void warn(const std::string& message) {
  tell("warning: " + message);
}

Experiment load_and_warn(const std::string& name_or_path, const Overrides& overrides) {
  Experiment experiment = Experiment::load(name_or_path, overrides);
  for (const std::string& warning : experiment.warnings()) warn(warning);
  return experiment;
}

ProgressBar::ProgressBar(std::size_t points, const char* noun)
    : points_(points),
      noun_(noun),
      is_terminal_(isatty(STDERR_FILENO) != 0),
      next_draw_(is_terminal_ ? 0 : least_seconds_between_lines) {
  (*this)(0);
}

ProgressBar::~ProgressBar() {
  if (is_terminal_) std::fputs(wipe_line, stderr);
}

void ProgressBar::finish(const std::string& deed) {
  if (std::exchange(is_terminal_, false)) std::fputs(wipe_line, stderr);
  tell(fmt::format("{} in {:.1f} s.", deed, elapsed_seconds()));
}

double ProgressBar::elapsed_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressBar::operator()(double points_done) {
  constexpr std::size_t width = 30;
  const double elapsed = elapsed_seconds();
  if (points_ == 0 || elapsed < next_draw_) return;
  const double share = std::min(1.0, points_done / static_cast<double>(points_));
  const std::string left =
      share > 0 && elapsed > 1 ? fmt::format(", about {:.0f} s left", elapsed * (1 - share) / share) : "";
  const std::string text = fmt::format("{:.0f}% of {}{}", 100 * share, counted(points_, noun_), left);
  if (is_terminal_) {
    const std::string bar(static_cast<std::size_t>(share * width), '#');
    std::fputs(fmt::format("{}[{:<{}}] {}", wipe_line, bar, width, text).c_str(), stderr);
    next_draw_ = elapsed + seconds_between_draws;
  } else {
    tell(fmt::format("After {:.0f} s: {}.", elapsed, text));
    next_draw_ = elapsed + std::clamp(elapsed / 2, least_seconds_between_lines, most_seconds_between_lines);
  }
}

}  // namespace spinlab
