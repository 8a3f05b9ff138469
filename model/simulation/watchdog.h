#pragma once

#include "simulation/world.h"

namespace spinlab {

// Ends a run in which a lock, or the whole workload, has stopped making progress. It counts simulated
// time, so fast-forward does not change its verdict. No CPU may be parked when it is asked.
class Watchdog {
 public:
  explicit Watchdog(World& world);

  // Handles watchdog_event.
  void check();

  // Whether something has been stuck since well before the end of the window. If so the run goes on,
  // unmeasured, until this turns false or check() gives its verdict.
  bool wants_overtime();

  // How long nothing may move.
  [[nodiscard]] Picoseconds limit() const;

 private:
  struct Stall {
    Picoseconds since = 0;
    LockId lock = none;  // `none`: no operation has finished
  };

  [[nodiscard]] bool is_long_delay_under_way() const;
  [[nodiscard]] Stall oldest_stall() const;
  [[nodiscard]] Picoseconds progress_of_holders(LockId lock) const;
  [[noreturn]] void give_up(const Stall& stall) const;

  World& world_;
  Picoseconds least_limit_;
  std::uint64_t requests_at_last_check_ = 0;
};

}  // namespace spinlab
