#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/time.h"

// Which part of the runs a story tells.
namespace spinlab::teach {

struct Panel;

inline constexpr int most_steps_of_a_run = 1000;
inline constexpr int usual_steps_of_a_run = 250;  // when no length is given

// Whether a story follows every cache line, or only what threads, locks and the kernel do.
enum class Detail { caches, threads };

// What a lesson's file says of it.
struct Window {
  // By default just before whatever goes wrong, a scripted event or a holder's preemption, and failing those,
  // the end of the warm-up.
  std::optional<Picoseconds> from;
  std::optional<Picoseconds> length;
  std::optional<Detail> detail;  // by default `threads` if threads get preempted
  bool counts_hits = false;      // whether its text speaks of cache hits, whatever the detail
};

// The time strictly between these two is left out, as nothing that matters happens in it.
struct Gap {
  Picoseconds from = 0;
  Picoseconds until = 0;
};

// A Window with its defaults filled in.
struct Scope {
  Detail detail = Detail::caches;
  bool fast_forward = false;  // a story of threads does not need each pass of a spin loop
  Picoseconds from = 0;
  Picoseconds until = 0;
  std::vector<Gap> gaps;  // in order
  std::size_t most_steps = 0;
  Picoseconds must_reach = 0;  // however many steps that takes

  // How much is told before an instant that matters.
  [[nodiscard]] Picoseconds lead() const {
    return detail == Detail::caches ? 500 * nanosecond : 20 * microsecond;
  }
  // `time` if it is told, and otherwise the next instant that is.
  [[nodiscard]] Picoseconds next_told(Picoseconds time) const;
  [[nodiscard]] bool tells(Picoseconds time) const { return next_told(time) == time; }
};

// Each panel needs its spec and its verdict.
Scope scope_of(const std::vector<Panel>& panels, const Window& window);

}  // namespace spinlab::teach
