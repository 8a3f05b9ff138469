#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/event_queue.h"
#include "engine/ids.h"
#include "engine/random.h"
#include "engine/time.h"
#include "kernel/kernel_settings.h"
#include "machine/machine.h"

namespace spinlab {

// Why a thread left user mode.
struct Trap {
  enum class Kind {
    interrupted,  // the answer to UserMode::interrupt
    syscall,
    serial_syscall,
    page_fault,
    sleep,
    wait_for_io,
    sched_yield,
    futex_wait,
    futex_wake,
    extension_done,  // it left the critical section for which its slice was extended
    exit,
  };
  Kind kind = Kind::interrupted;
  // For futex_wait it is the timeout, and 0 means none. A page fault with a negative one takes the kernel's
  // `page_fault` time.
  Picoseconds duration = 0;
  std::int64_t futex = 0;          // a byte address
  std::int64_t count = 0;          // how many to wake
  bool ends_by_interrupt = false;  // for wait_for_io: whatever `io_interrupt_percent` says
};

// Why a thread lost its CPU. The preemptions come first.
enum class SwitchCause {
  tick,
  wake_up,
  fault_return,
  syscall_return,
  scripted,
  throttled,
  stolen,  // the hypervisor took the CPU, and the thread with it
  yielded,
  blocked,
  exited
};
inline constexpr int preemption_cause_count = 7;

constexpr bool is_preemption(SwitchCause cause) {
  return static_cast<int>(cause) < preemption_cause_count;
}

// What a CPU does while it is not in user mode.
enum class CpuUse { kernel, idle, throttled, stolen };

// The threads' side of a run, as the kernel sees it. Every call happens at the queue's present time, and
// none calls back into the kernel before it returns.
class UserMode {
 public:
  virtual ~UserMode() = default;

  // Runs `thread` in user mode from now, until it calls Kernel::enter.
  virtual void resume(CpuId cpu, ThreadId thread) = 0;
  // Stops the thread on `cpu` at its next instruction boundary, which may be a cache miss away.
  // Exactly one Kernel::enter follows, of any kind, however often this is called before it.
  virtual void interrupt(CpuId cpu) = 0;

  // The kernel is about to read this word on `cpu`. If it misses, the answer is false, and
  // Kernel::line_arrived follows.
  virtual bool fetch_for_kernel(CpuId cpu, std::int64_t address) = 0;
  // Whether the word that the thread passed to futex_wait still has the expected value.
  virtual bool futex_unchanged(ThreadId thread) = 0;
  // What the thread's futex call returns, unless another result follows.
  virtual void set_futex_result(ThreadId thread, std::int64_t result) = 0;
  virtual bool in_critical_section(ThreadId thread) = 0;

  // A thread is on a CPU, in either mode, between these two.
  virtual void switched_in(CpuId cpu, ThreadId thread) = 0;
  virtual void switched_out(CpuId cpu, ThreadId thread, SwitchCause cause) = 0;
  // CPUs start idle, and Kernel::enter implies CpuUse::kernel.
  virtual void set_use(CpuId cpu, CpuUse use) = 0;
};

struct KernelSetup {
  std::vector<CpuId> cpus;               // those that threads may use
  std::vector<CpuId> pinned_to;          // for each thread; `none` lets it move
  std::vector<Picoseconds> start_times;  // for each thread
  Random random;
};

// Decides which thread runs where, and owns all CPU time outside user mode. It reserves its event ids
// when it is made, and allocates nothing afterwards.
class Kernel {
 public:
  virtual ~Kernel() = default;

  // One of the kernel's own events is due.
  virtual void handle(EventId event) = 0;
  // The thread on `cpu` leaves user mode now.
  virtual void enter(CpuId cpu, const Trap& trap) = 0;
  // The line that UserMode::fetch_for_kernel missed has come.
  virtual void line_arrived(CpuId cpu) = 0;
  // A scripted preemption: keeps the thread off every CPU for `duration`, whatever it is doing.
  virtual void suspend(ThreadId thread, Picoseconds duration) = 0;
  // Whether the thread on `cpu` is running on a slice extension, and so owes Trap::Kind::extension_done.
  [[nodiscard]] virtual bool slice_extended(CpuId cpu) const = 0;
};

// `machine`, `queue` and `user` must outlive the kernel.
std::unique_ptr<Kernel> make_kernel(const KernelSettings& settings, const Machine& machine,
                                    const KernelSetup& setup, EventQueue& queue, UserMode& user);

}  // namespace spinlab
