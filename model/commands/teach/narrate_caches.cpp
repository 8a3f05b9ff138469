// The narrator's sentences about cache lines.
#include <fmt/format.h>

#include "commands/teach/narrator.h"
#include "program/opcodes.h"

namespace spinlab::teach {
namespace {

using enum Remark::Weight;

// A loop that stays in its own cache is told this far; after that only the count of hits shows it.
constexpr int most_quiet_steps = 3;

}  // namespace

Narrator::Said Narrator::on_caches(const Step& step) {
  int& quiet = quiet_steps_[step.thread];
  const Op op = names_.op_at(step.pc);
  if (op == Op::hint || op == Op::fence) return std::nullopt;
  if (step.missed || step.failed || op == Op::wfe) quiet = 0;
  if (step.failed) return on_failed_exclusive(step);
  if (run_.is_from_buffer(step)) {
    return say(ordinary, step.cpu, "{}'s store leaves the store buffer, and {}.", names_.thread(step.thread),
               effect_of(step));
  }
  // An access may also have waited only for earlier stores, or for a sibling's request.
  if (step.missed && run_.cpu(step.cpu).asked_for.contains(line_of(step.address))) return on_answer(step);
  Remark remark = step.address == none ? on_delay(step) : on_hit(step);
  if (++quiet > most_quiet_steps && !run_.is_releasing(step.thread)) remark.weight = repeated;
  return remark;
}

Remark Narrator::on_delay(const Step& step) const {
  const std::string who = names_.thread(step.thread);
  if (names_.op_at(step.pc) == Op::wfe) {
    const LineId line = run_.thread(step.thread).monitored;
    const std::string until =
        line == none ? "the next timer event" : "another core writes " + names_.line(line);
    return say(ordinary, step.cpu, "{} executes WFE and dozes. It runs no instruction until {}.", who, until);
  }
  if (run_.is_holder(step.thread)) return {minor, step.cpu, who + " works inside its critical section."};
  if (!run_.is_waiting(step.thread)) return {minor, step.cpu, who + " does some work of its own."};
  return {minor, step.cpu, who + " lets some time pass before it tries again."};
}

std::string Narrator::effect_of(const Step& step) const {
  const Op op = names_.op_at(step.pc);
  const std::string word = names_.word(step.address);
  if (!writes_memory(op)) return fmt::format("finds {} in {}", step.before, word);
  if (step.before != step.after)
    return fmt::format("changes {} from {} to {}", word, step.before, step.after);
  return fmt::format("finds {} in {} and leaves it at {}", step.before, word, step.after);
}

Remark Narrator::on_answer(const Step& step) const {
  const Op op = names_.op_at(step.pc);
  const std::string who = names_.thread(step.thread);
  const LineState state = run_.copy(names_.core_of(step.cpu), line_of(step.address));
  if (state == LineState::invalid) {
    return say(ordinary, step.cpu, "The home itself runs {}'s {}, which {}. The line does not move.", who,
               access_name(op), effect_of(step));
  }
  const bool in_vain = is_atomic(op) && step.before == step.after && run_.is_waiting(step.thread);
  const char* moral = in_vain ? ": the line has moved for nothing" : "";
  return say(ordinary, step.cpu, "{} gets {}, {}. Its {} {}{}.", who, names_.that_line(line_of(step.address)),
             state_name(state), access_name(op), effect_of(step), moral);
}

Remark Narrator::on_hit(const Step& step) const {
  if (step.forwarded) {
    return say(minor, step.cpu,
               "{}'s load {}. That comes from its own store buffer, so it needs no copy of the line.",
               names_.thread(step.thread), effect_of(step));
  }
  const LineState state = run_.copy(names_.core_of(step.cpu), line_of(step.address));
  return say(minor, step.cpu, "{}'s {} {}. It hits in the core's own {} copy, so no message is sent.",
             names_.thread(step.thread), access_name(names_.op_at(step.pc)), effect_of(step),
             state_name(state));
}

Remark Narrator::on_failed_exclusive(const Step& step) const {
  const bool armed = run_.thread(step.thread).monitored != none;
  return say(major, step.cpu, "{}'s store-exclusive fails and stores nothing, because {}.",
             names_.thread(step.thread),
             armed ? "the line was taken away after its load-exclusive" : "its monitor is not armed");
}

Narrator::Said Narrator::on_caches(const Buffered& store) const {
  return say(ordinary, store.cpu,
             "{}'s store to {} goes into its store buffer, where no other core sees it. The core runs on.",
             names_.thread(store.thread), names_.line(store.line));
}

Narrator::Said Narrator::on_caches(const Issued& request) const {
  const RunState::Cpu& cpu = run_.cpu(request.cpu);
  const ThreadId id = cpu.thread;
  // A load can go ahead of the buffered stores, but a request to write is for the oldest of them.
  if (id == none || !cpu.stalled || cpu.awaited_line != request.line ||
      (request.kind != RequestKind::share && !run_.thread(id).stores.empty())) {
    return say(ordinary, request.cpu, "{} asks the home for {}, for a {} that is still to take effect.",
               names_.cpu(request.cpu), names_.line(request.line), name_of(request.kind));
  }
  const bool releases = run_.is_releasing(id);
  const std::string line = names_.line(request.line);
  const std::string access = names_.thread(id) + (releases ? " wants to release, but its " : "'s ") +
                             access_name(names_.op_at(run_.thread(id).pc));
  const auto tell = [&](const std::string& rest) {
    return Remark{releases ? major : ordinary, request.cpu, access + rest};
  };
  if (request.kind == RequestKind::far_atomic)
    return tell(fmt::format(" is sent to the home of {}, to be run there.", line));
  if (request.kind == RequestKind::share)
    return tell(fmt::format(" misses: it has no copy of {}. It asks the home for one to read.", line));
  if (const LineState state = run_.copy(names_.core_of(request.cpu), request.line);
      state != LineState::invalid) {
    return tell(
        fmt::format(" cannot write its {} copy of {}. It asks the home to make that copy the only one.",
                    state_name(state), line));
  }
  return tell(fmt::format(" misses: it needs {} to itself, in order to write. It asks the home.", line));
}

Narrator::Said Narrator::on_caches(const Queued& request) const {
  const RunState::Home& home = run_.home(request.line);
  const auto ahead = static_cast<int>(home.queue.size()) + (home.free_at > now_ ? 1 : 0);
  if (ahead == 0) return std::nullopt;
  const ThreadId thread = run_.cpu(request.cpu).thread;
  const bool holds = thread != none && run_.is_holder(thread);
  const char* reason =
      holds ? "Holding a lock gives it no priority" : "The home serves a line's requests one at a time";
  return say(holds ? major : minor, request.cpu,
             "{}'s request reaches the home and finds {} there. {}, so it waits.", names_.cpu(request.cpu),
             counted(ahead, "other"), reason);
}

std::string Narrator::plan_for(const Served& turn) const {
  if (turn.refused) return "That core has lost its copy while it waited, so the answer is no.";
  if (turn.kind == RequestKind::far_atomic && turn.snoops == 0)
    return "No cache has the line now, so the home can change it in place.";
  if (turn.snoops > 1) {
    return fmt::format("A writer must have the only copy, so the home will invalidate the other {}.",
                       turn.snoops);
  }
  if (turn.snoops == 1) {
    const LineState state = run_.copy(turn.last_snooped, turn.line);
    const std::string owner = names_.core(turn.last_snooped);
    // That core's own copy may still be on its way.
    const std::string has =
        state == LineState::invalid
            ? fmt::format("The line is on its way to {}", owner)
            : fmt::format("{} has {} {}", owner, names_.that_line(turn.line), state_name(state));
    if (turn.kind == RequestKind::share) return has + ", so the home will ask it to share it.";
    return has + ", and a writer must have the only copy, so the home will ask it to give that up.";
  }
  if (run_.copy(names_.core_of(turn.cpu), turn.line) != LineState::invalid)
    return "No other cache has a copy, so it may go ahead.";
  return "No cache owns the line, so the home will send the data itself.";
}

Narrator::Said Narrator::on_caches(const Served& turn) const {
  return say(ordinary, turn.cpu, "The home takes up {}'s {} request. {}", names_.cpu(turn.cpu),
             name_of(turn.kind), plan_for(turn));
}

Narrator::Said Narrator::on_caches(const Delivered& message) const {
  if (message.kind != Message::Kind::snoop_share && message.kind != Message::Kind::snoop_invalidate)
    return std::nullopt;
  const CpuId cpu = names_.cpu_in(message.to);
  const std::string who = names_.cpu(cpu);
  const std::string rival = names_.cpu(message.requester);
  const LineState state = run_.copy(message.to, message.line);
  if (message.kind == Message::Kind::snoop_share) {
    const LineState next = names_.after(state, CacheEvent::other_read);
    const std::string change = next == state
                                   ? fmt::format("stays {}", state_name(state))
                                   : fmt::format("goes from {} to {}", state_name(state), state_name(next));
    return say(ordinary, cpu, "{} is asked to share {} with {}. Its own copy {}.", who,
               names_.that_line(message.line), rival, change);
  }
  const std::string text = fmt::format("{}'s {} copy{} becomes Invalid, because {} is about to write.", who,
                                       state_name(state), names_.of_line(message.line), rival);
  const RunState::Cpu& victim = run_.cpu(cpu);
  if (victim.thread == none || run_.thread(victim.thread).monitored != message.line)
    return Remark{ordinary, cpu, text};
  return Remark{victim.asleep ? major : ordinary, cpu,
                text + (victim.asleep ? " That wakes it from WFE." : " That clears its exclusive monitor.")};
}

Narrator::Said Narrator::on_caches(const CopyChanged& change) const {
  if (change.state != LineState::modified || run_.copy(change.core, change.line) != LineState::exclusive)
    return std::nullopt;
  return say(ordinary, names_.cpu_in(change.core),
             "{} has the only copy, so it goes from Exclusive to Modified without asking anyone.",
             names_.core(change.core));
}

}  // namespace spinlab::teach
