#include "simulation/diagnosis.h"

#include <fmt/format.h>

#include "program/source_lines.h"

namespace spinlab {
namespace {

constexpr int most_threads_listed = 12;

std::string whereabouts(const World& world, ThreadId id) {
  const ThreadState& thread = world.threads[id];
  if (thread.operation_began == never) return "not started";
  if (thread.finished) return "finished";
  const bool in_user_mode = thread.cpu != none && world.cpus[thread.cpu].mode != CpuMode::away;
  const int pc = in_user_mode ? world.time.charged_pc(thread.cpu) : thread.last_pc;
  return fmt::format("{} at {}", thread.cpu == none ? "off its CPU" : fmt::format("on CPU {}", thread.cpu),
                     describe_instruction(world.program, pc));
}

std::string describe_thread(const World& world, ThreadId thread) {
  const LockLedger::Account& account = world.locks.account(thread);
  std::string text;
  for (const LockLedger::Hold& hold : account.held) {
    text += fmt::format("holds '{}'{} since {}, ", lock_name(world.program, hold.lock),
                        hold.shared ? " shared" : "", exact_time(hold.since));
  }
  if (account.waiting_for != none) {
    text += fmt::format("waits for '{}' since {}, ", lock_name(world.program, account.waiting_for),
                        exact_time(account.waiting_since));
  }
  return fmt::format("  thread {}: {}{}\n", thread, text, whereabouts(world, thread));
}

std::string describe_event(const Program& program, const RecentEvents::Event& event) {
  switch (event.kind) {
    case RecentEvents::Kind::wrote:
      return fmt::format("sets {} to {}", word_name(program, event.subject), event.value);
    case RecentEvents::Kind::began_waiting:
      return fmt::format("asks for '{}'", lock_name(program, event.subject));
    case RecentEvents::Kind::acquired: return fmt::format("acquires '{}'", lock_name(program, event.subject));
    case RecentEvents::Kind::released: break;
  }
  return fmt::format("releases '{}'", lock_name(program, event.subject));
}

}  // namespace

std::string exact_time(Picoseconds time) {
  return fmt::format("{}.{:03} ns", time / nanosecond, time % nanosecond);
}

std::string diagnose(const World& world) {
  std::vector<ThreadId> threads(world.thread_count());
  for (ThreadId thread = 0; thread < world.thread_count(); ++thread) threads[thread] = thread;
  const auto interest = [&](ThreadId thread) {
    const LockLedger::Account& account = world.locks.account(thread);
    return std::pair(!account.held.empty(), account.waiting_for != none);
  };
  std::stable_sort(threads.begin(), threads.end(), [&](auto a, auto b) { return interest(a) > interest(b); });

  std::string text = fmt::format("Threads at {}:\n", exact_time(world.queue.now()));
  const int listed = std::min(most_threads_listed, world.thread_count());
  for (int n = 0; n < listed; ++n) text += describe_thread(world, threads[n]);
  if (listed < world.thread_count()) {
    const auto waiting = std::count_if(threads.begin() + listed, threads.end(),
                                       [&](ThreadId thread) { return interest(thread).second; });
    text +=
        fmt::format("  and {} more, of which {} wait for a lock\n", world.thread_count() - listed, waiting);
  }

  std::vector<RecentEvents::Event> events = world.recent.oldest_first();
  std::stable_sort(events.begin(), events.end(),
                   [](const auto& a, const auto& b) { return a.time < b.time; });
  text += "Last events:\n";
  for (const RecentEvents::Event& event : events) {
    text += fmt::format("  {}: thread {} {}\n", exact_time(event.time), event.thread,
                        describe_event(world.program, event));
  }
  return text;
}

}  // namespace spinlab
