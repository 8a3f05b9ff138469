#include "commands/teach/narrator.h"

#include <fmt/format.h>

namespace spinlab::teach {
namespace {

using enum Remark::Weight;

const char* occasion_of(SwitchCause cause) {
  switch (cause) {
    case SwitchCause::tick: return "at a timer tick, as its turn is over";
    case SwitchCause::wake_up: return "in favour of a thread that has woken";
    case SwitchCause::fault_return: return "as it returns from its page fault, where a switch was pending";
    case SwitchCause::syscall_return: return "as it returns from its system call, where a switch was pending";
    case SwitchCause::throttled: return "as the CPU quota has run out";
    case SwitchCause::stolen: return "as the hypervisor has taken its CPU";
    default: return "by the experiment's script";
  }
}

}  // namespace

Narrator::Narrator(const Names& names, const RunState& run, Detail detail)
    : names_(names), run_(run), detail_(detail), quiet_steps_(run.thread_count()) {}

std::optional<Remark> Narrator::describe(const Event& event) {
  now_ = event.time;
  if (const auto* change = std::get_if<LockChanged>(&event.what)) quiet_steps_[change->thread] = 0;
  Said said = std::visit([this](const auto& what) { return on_threads(what); }, event.what);
  if (said || detail_ != Detail::caches) return said;
  return std::visit([this](const auto& what) { return on_caches(what); }, event.what);
}

Narrator::Said Narrator::on_threads(const LockChanged& change) const {
  const std::string who = names_.thread(change.thread);
  const std::string lock = names_.lock(change.lock);
  if (change.event == LockEvent::acquired) return say(major, change.cpu, "{} now holds {}.", who, lock);
  if (change.event == LockEvent::released) return say(major, change.cpu, "{} has released {}.", who, lock);
  if (change.event != LockEvent::wait_begins) return std::nullopt;
  for (ThreadId other = 0; other < run_.thread_count(); ++other) {
    if (other == change.thread || !run_.holds(other, change.lock)) continue;
    const bool is_away = run_.thread(other).preempted;
    return say(is_away ? major : ordinary, change.cpu, "{} wants {}, but {} holds it{}.", who, lock,
               names_.thread(other), is_away ? " and is not even running" : "");
  }
  if (detail_ == Detail::threads) return std::nullopt;
  return say(minor, change.cpu, "{} wants {}.", who, lock);
}

Narrator::Said Narrator::on_threads(const Trapped& trap) const {
  const bool holds = run_.is_holder(trap.thread);
  const auto tell = [&](Remark::Weight weight, const char* what) {
    return say(weight, trap.cpu, "{}{} {}.", names_.thread(trap.thread), holds ? ", which holds a lock," : "",
               what);
  };
  switch (trap.kind) {
    case Trap::Kind::page_fault: return tell(ordinary, "takes a page fault, and so enters the kernel");
    case Trap::Kind::syscall:
    case Trap::Kind::serial_syscall: return tell(minor, "makes a system call");
    case Trap::Kind::sleep: return tell(ordinary, "asks the kernel to let it sleep for a while");
    case Trap::Kind::wait_for_io: return tell(minor, "leaves its CPU to wait for input");
    case Trap::Kind::sched_yield: return tell(ordinary, "offers its CPU to any other thread that wants it");
    case Trap::Kind::futex_wait:
      return tell(ordinary, "asks to sleep on a futex until another thread wakes it");
    case Trap::Kind::futex_wake:
      return tell(ordinary, "asks the kernel to wake a thread that sleeps on a futex");
    case Trap::Kind::extension_done:
      return tell(ordinary, "has left its critical section, and hands back the extra time that it was given");
    case Trap::Kind::exit: return tell(ordinary, "has finished");
    case Trap::Kind::interrupted: break;
  }
  return tell(minor, "is interrupted");
}

Narrator::Said Narrator::on_threads(const SwitchedIn& change) const {
  const RunState::Thread& thread = run_.thread(change.thread);
  const std::string who = names_.thread(change.thread);
  if (run_.is_holder(change.thread)) {
    return say(major, change.cpu, "{} is running again, and can at last get on towards releasing {}.", who,
               names_.lock(run_.held_by(change.thread)));
  }
  if (names_.threads_are_cpus()) {
    if (thread.pc == none) return std::nullopt;
    return Remark{minor, change.cpu, who + " is running again."};
  }
  return say(minor, change.cpu, "{} {} on {}.", who, thread.preempted ? "carries on" : "wakes and runs",
             names_.cpu(change.cpu));
}

Narrator::Said Narrator::on_threads(const SwitchedOut& change) const {
  const RunState::Thread& thread = run_.thread(change.thread);
  if (change.cause == SwitchCause::blocked && thread.last_trap == Trap::Kind::futex_wait) {
    return Remark{ordinary, change.cpu,
                  names_.thread(change.thread) + " falls asleep, and will run again only if it is woken."};
  }
  if (!is_preemption(change.cause)) return std::nullopt;
  const std::string text =
      fmt::format("{} is preempted {}.", names_.thread(change.thread), occasion_of(change.cause));
  if (!run_.is_holder(change.thread)) return Remark{ordinary, change.cpu, text + " It holds no lock."};
  return say(major, change.cpu, "{} It still holds {}, so no waiter can get in until it runs again.", text,
             names_.lock(run_.held_by(change.thread)));
}

}  // namespace spinlab::teach
