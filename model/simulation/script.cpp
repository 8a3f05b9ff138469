#include "simulation/script.h"

namespace spinlab {
namespace {

// A start plays out in the first half of the warm-up, which leaves the second half to settle in.
Picoseconds time_for_start(const RunSpec& spec) {
  return spec.iterations > 0 ? 0 : spec.warmup / 2;
}

}  // namespace

std::vector<Picoseconds> start_times(const RunSpec& spec, Random random) {
  std::vector<Picoseconds> times(spec.pinned_to.size());
  const Picoseconds slot = time_for_start(spec) / static_cast<Picoseconds>(times.size());
  if (spec.start == Start::stampede || slot == 0) return times;
  // The jitter keeps threads with a fixed think time from starting in step.
  for (std::size_t thread = 1; thread < times.size(); ++thread) {
    times[thread] = static_cast<Picoseconds>(thread * slot + random.below(slot));
  }
  return times;
}

Script::Script(World& world) : world_(world), events_(world.spec.events.rbegin(), world.spec.events.rend()) {
  std::stable_sort(events_.begin(), events_.end(), [](const auto& a, const auto& b) { return a.at > b.at; });
  if (!events_.empty()) world.queue.schedule(script_event, events_.back().at);
  const RunSpec& spec = world.spec;
  if (spec.start == Start::stampede && time_for_start(spec) > 0 && !world.program.locks.empty() &&
      world.thread_count() > 1) {
    stampede_ = Stampede::awaits_holder;
  }
}

Picoseconds Script::notice_acquisition(ThreadId thread, LockId lock, int pc) {
  if (stampede_ == Stampede::piling_up && lock == stalled_lock_) stampede_ = Stampede::over;
  if (world_.locks.lock(lock).group != 0) return 0;
  if (awaits_holder_) world_.queue.schedule(script_event, world_.queue.now());
  if (stampede_ != Stampede::awaits_holder) return 0;
  stampede_ = Stampede::over;
  if (piled_up(lock)) return 0;
  stampede_ = Stampede::piling_up;
  stalled_thread_ = thread;
  stalled_lock_ = lock;
  stalled_pc_ = pc;
  return std::max<Picoseconds>(0, time_for_start(world_.spec) - world_.queue.now());
}

void Script::notice_waiter(LockId lock) {
  if (stampede_ != Stampede::piling_up || lock != stalled_lock_ || !piled_up(lock)) return;
  stampede_ = Stampede::over;
  ThreadState& thread = world_.threads[stalled_thread_];
  if (thread.last_pc == stalled_pc_) thread.work_left = 0;
  if (thread.cpu == none) return;
  const CpuState& cpu = world_.cpus[thread.cpu];
  if (cpu.mode == CpuMode::working && world_.time.charged_pc(cpu.id) == stalled_pc_) {
    world_.queue.schedule(cpu.event, std::max(cpu.clock, world_.queue.now()));
  }
}

bool Script::piled_up(LockId lock) const {
  const auto at_once = std::min(world_.threads.size(), world_.spec.cpus.size());
  return world_.locks.lock(lock).waiters + 1 >= static_cast<int>(at_once);
}

// Events happen in order, so one that awaits a holder holds back those after it.
void Script::handle_event(Kernel& kernel) {
  const ScriptedPreemption event = events_.back();
  const ThreadId thread = event.thread == none ? primary_holder() : event.thread;
  awaits_holder_ = thread == none;
  if (awaits_holder_) return;
  events_.pop_back();
  world_.progress.note_kernel_delay(world_.queue.now(), event.duration);
  kernel.suspend(thread, event.duration);
  if (!events_.empty()) world_.queue.schedule(script_event, std::max(events_.back().at, world_.queue.now()));
}

// One whose release is already under way would let go before it could be stopped.
ThreadId Script::primary_holder() const {
  for (ThreadId thread = 0; thread < world_.thread_count(); ++thread) {
    const LockLedger::Account& account = world_.locks.account(thread);
    const CpuId cpu = world_.threads[thread].cpu;
    const bool mid_access = cpu != none && awaits_line(world_.cpus[cpu].mode);
    for (const LockLedger::Hold& hold : account.held) {
      if (world_.locks.lock(hold.lock).group == 0 && !hold.leaving &&
          (account.releasing != hold.lock || !mid_access)) {
        return thread;
      }
    }
  }
  return none;
}

}  // namespace spinlab
