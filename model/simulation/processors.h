#pragma once

#include <memory>

#include "kernel/kernel.h"
#include "simulation/execution.h"
#include "simulation/fast_forward.h"
#include "simulation/load_store_unit.h"
#include "simulation/script.h"
#include "simulation/world.h"

namespace spinlab {

// The CPUs in user mode. They run threads' code, and join it to the coherence fabric and to the kernel.
class Processors final : public UserMode {
 public:
  Processors(World& world, Script& script);

  Kernel& kernel() { return *kernel_; }
  [[nodiscard]] std::uint64_t skipped_passes() const { return fast_forward_.parking.skipped_passes(); }

  // Handles the events of CPUs, homes and the kernel. Returns the first control event that is due, or
  // `none` once every thread has finished or the observer has seen enough.
  EventId run_until_control_event();
  void unpark_all();

  void resume(CpuId id, ThreadId thread) override;
  void interrupt(CpuId id) override;
  bool fetch_for_kernel(CpuId id, std::int64_t address) override;
  bool futex_unchanged(ThreadId thread) override;
  void set_futex_result(ThreadId thread, std::int64_t result) override;
  bool in_critical_section(ThreadId thread) override;
  void switched_in(CpuId id, ThreadId thread) override;
  void switched_out(CpuId id, ThreadId thread, SwitchCause cause) override;
  void set_use(CpuId id, CpuUse use) override;

 private:
  std::unique_ptr<Kernel> start_kernel();
  void step(CpuState& cpu);
  template <Smt smt>
  EventId take_events();
  template <Smt smt>
  void serve(LineId line);
  template <Smt smt>
  void deliver(const Snoop& snoop, LineId line);
  void notice_snoop(CpuState& cpu, LineId line, const Snoop& snoop);
  template <Smt smt>
  void answer(CpuState& requester, LineId line, const Service& service);
  void enter_kernel(CpuState& cpu);

  World& world_;
  Script& script_;
  FastForward fast_forward_;
  LoadStoreUnit memory_;
  std::unique_ptr<Kernel> kernel_;
  Execution execution_;
  bool has_exclusives_;
  int unfinished_threads_;
};

}  // namespace spinlab
