#pragma once

#include <vector>

#include "kernel/cpu_quota.h"
#include "kernel/futex_table.h"
#include "kernel/kernel.h"
#include "kernel/scheduler.h"

namespace spinlab {

// Steps each CPU through the kernel. Time there is of two kinds. Overhead (interrupts and switches) belongs
// to the CPU, and is spent first. A thread's own work (a call or a fault) can be preempted, and moves with
// the thread.
class KernelModel final : public Kernel {
 public:
  KernelModel(const KernelSettings& settings, const Machine& machine, const KernelSetup& setup,
              EventQueue& queue, UserMode& user);

  void handle(EventId event) override;
  void enter(CpuId cpu, const Trap& trap) override;
  void line_arrived(CpuId cpu) override;
  void suspend(ThreadId thread, Picoseconds duration) override;
  [[nodiscard]] bool slice_extended(CpuId cpu) const override { return cpus_[cpu].grant == Grant::active; }

 private:
  // `hypervisor` is first, so that a stolen CPU is back before it takes a step that is due at the same time.
  enum class CpuEvent { hypervisor, step, ipi, tick, hrtick, device_interrupt, grant_expiry };
  static constexpr int cpu_event_count = 7;
  enum class QuotaEvent { new_period, time_returned };
  static constexpr int quota_event_count = 2;

  enum class Mode {
    idle,
    leaving_idle,
    user,
    leaving_user,  // interrupted, and finishing an instruction
    kernel,
  };
  enum class Resched { no, lazy, now };           // Linux's flags that ask the running thread to give way
  enum class Grant { available, active, spent };  // the slice extension, of which a turn gets one

  struct KernelCpu {
    Mode mode = Mode::idle;
    ThreadId thread = none;
    Picoseconds overhead_until = 0;  // when the thread's own work can go on; what it did before is counted
    Picoseconds overhead_owed = 0;   // for interrupts that came while the CPU was not yet in the kernel
    Resched resched = Resched::no;
    SwitchCause requester = SwitchCause::tick;
    Grant grant = Grant::available;
    CpuId next_spinner = none;        // the CPU behind it in the queue for a kernel spinlock
    ThreadId first_throttled = none;  // of the threads that left its queue until it has quota again
    Random random;

    Picoseconds absent_until = 0;  // the end of the hypervisor's latest absence
    bool stolen = false;           // it has work to do, and is absent
    bool only_stolen = false;      // it left user mode for the hypervisor, and the kernel has not run since
    Random hypervisor_random;
  };

  // The parts of a trap, in order. `spinning` and `holding` are for and of a kernel spinlock. Under that, a
  // futex_wait goes on to `fetching` the word's line and `comparing` the word.
  enum class Stage { working, spinning, holding, fetching, comparing, waking, returning };
  // Each thread has one event, its alarm, which makes it runnable. `release` is its start, or the end of a
  // scripted preemption.
  enum class Alarm { release, timer, futex_timeout, io };

  struct ThreadState {
    Trap trap;
    Stage stage = Stage::returning;
    Picoseconds work_done = 0;
    Picoseconds work_left = 0;
    bool runnable = false;
    Alarm alarm = Alarm::release;
    ThreadId first_to_wake = none;  // of the waiters that its futex_wake has taken, and not yet woken
    ThreadId next_throttled = none;
    CpuId last_cpu = none;
    bool arrives_free = false;  // its start and the end of a scripted preemption cost nothing
    Picoseconds suspend_for = 0;
    Picoseconds suspended_until = 0;

    void begin(Stage next, Picoseconds work) {
      stage = next;
      work_done = 0;
      work_left = work;
    }
    [[nodiscard]] bool works_under_lock() const {
      return stage == Stage::holding || stage == Stage::comparing;
    }
  };

  [[nodiscard]] Picoseconds now() const { return queue_.now(); }
  [[nodiscard]] EventId event_of(CpuId cpu, CpuEvent event) const {
    return first_cpu_event_ + cpu * cpu_event_count + static_cast<int>(event);
  }
  [[nodiscard]] EventId event_of(QuotaEvent event) const {
    return first_quota_event_ + static_cast<int>(event);
  }
  [[nodiscard]] bool pending(CpuId cpu, CpuEvent event) const {
    return queue_.time_of(event_of(cpu, event)) != never;
  }

  // switching.cpp
  void step(CpuId cpu);
  void plan(CpuId cpu);
  void count_work(CpuId cpu);
  [[nodiscard]] Picoseconds next_step_time(CpuId cpu) const;
  void act(CpuId cpu);
  void reschedule(CpuId cpu, SwitchCause cause);
  void dismiss(CpuId cpu, SwitchCause cause);
  void switch_in(CpuId cpu, ThreadId thread);

  // preemption.cpp
  void request_resched(CpuId cpu, SwitchCause requester, bool remote);
  [[nodiscard]] Picoseconds work_before_preemption(CpuId cpu) const;
  [[nodiscard]] SwitchCause preemption_cause(CpuId cpu) const;
  void return_to_user(CpuId cpu);
  bool try_grant(CpuId cpu);
  void end_grant(CpuId cpu);

  // throttling.cpp
  bool stops_for_quota(CpuId cpu);
  void throttle_thread(CpuId cpu);
  void return_unused_quota(CpuId cpu);
  void share_out_quota(QuotaEvent event);

  // stolen_time.cpp
  void start_hypervisor(CpuId cpu);
  void begin_or_end_absence(CpuId cpu);
  void begin_absence(CpuId cpu);
  void plan_next_absence(CpuId cpu);
  void stop_if_absent(CpuId cpu);
  [[nodiscard]] bool is_absent(CpuId cpu) const { return now() < cpus_[cpu].absent_until; }

  // traps.cpp
  Picoseconds cost_of(CpuId cpu, const Trap& trap);
  Picoseconds draw_syscall(CpuId cpu);
  void finish_work(CpuId cpu);
  void finish_locked_work(CpuId cpu);
  void block(CpuId cpu, Alarm alarm, Picoseconds duration);
  void wait_on_futex(CpuId cpu, const Trap& trap);
  void wake_futex(CpuId cpu, const Trap& trap);
  void wake_next_waiter(CpuId cpu);

  // spinlocks.cpp
  KernelSpinlock& spinlock_for(const Trap& trap);
  [[nodiscard]] Picoseconds time_under_lock(CpuId cpu, CpuId last_holder) const;
  void join_spinlock(CpuId cpu);
  void take_spinlock(CpuId cpu);
  void release_spinlock(CpuId cpu);

  // interrupts.cpp
  void interrupt(CpuId cpu, Picoseconds cost);
  void arm_interrupts(CpuId cpu);
  void tick(CpuId cpu);
  bool start_hrtick(CpuId cpu);
  void hrtick(CpuId cpu);
  void balance(CpuId cpu);
  void send_ipi(CpuId cpu);
  void rouse(CpuId cpu, Picoseconds delay);
  void rouse_from_afar(CpuId cpu);
  void set_alarm(ThreadId thread, Alarm alarm, Picoseconds time);
  void ring_alarm(ThreadId thread);
  void wake(ThreadId thread, Waker waker);

  KernelSettings settings_;
  const Machine& machine_;
  EventQueue& queue_;
  UserMode& user_;
  std::vector<CpuId> allowed_;
  std::vector<KernelCpu> cpus_;
  std::vector<ThreadState> threads_;
  Scheduler scheduler_;
  FutexTable futexes_;
  CpuQuota quota_;
  Random io_random_;
  KernelSpinlock serial_lock_;
  EventId first_cpu_event_;
  EventId first_quota_event_;
  EventId first_alarm_;
};

}  // namespace spinlab
