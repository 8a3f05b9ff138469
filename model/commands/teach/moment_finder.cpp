#include "commands/teach/moment_finder.h"

#include <algorithm>
#include <utility>

#include "program/opcodes.h"

namespace spinlab::teach {
namespace {

int word_in_line(int address) {
  return address % line_bytes / word_bytes;
}

}  // namespace

void MomentFinder::notice(const Event& event) {
  now_ = event.time;
  std::visit([this](const auto& what) { on(what); }, event.what);
}

Moments MomentFinder::finish(Picoseconds time) {
  now_ = time;
  for (auto& [thread, absence] : absences_) {
    absence.cut_short = true;
    offer_absence(absence);
  }
  return found_;
}

// Of each kind, keeps the first moment with the highest rank, and notes that it ends now. A moment that goes
// on, such as a wait, is offered again each time that it grows.
void MomentFinder::offer(MomentKind kind, Moment moment, std::int64_t rank) {
  if ((found_.contains(kind) && rank <= ranks_[kind]) || !scope_.tells(moment.time)) return;
  moment.ends = now_;
  found_[kind] = moment;
  ranks_[kind] = rank;
}

// `absence.time` is when the most threads waited.
void MomentFinder::offer_absence(const Moment& absence) {
  const std::int64_t rank = 2 * absence.count + (absence.cut_short ? 0 : 1);
  Moment preemption = absence;
  preemption.time = absence.begins;
  if (!run_.is_holder(absence.thread)) return offer(MomentKind::preemption, preemption, rank);
  offer(MomentKind::holder_preemption, preemption, rank);
  if (absence.count > 0) offer(MomentKind::absent_holder, absence, rank);
}

void MomentFinder::on(const Step& step) {
  on_wake(step.cpu);
  Watch& watch = watches_[step.cpu];
  const Op op = names_.op_at(step.pc);
  if (op == Op::wfe) watch.doze = now(step.cpu);
  if (step.address == none) return;
  if (run_.is_releasing(step.thread) && release_) release_->line = line_of(step.address);
  // A request that was issued before the story began has no record.
  const auto trip = watch.trips.extract(line_of(step.address));
  if (step.failed) {
    Moment failure = now(step.cpu);
    if (step.missed && !trip.empty()) failure.begins = trip.mapped().moment.begins;
    offer(MomentKind::failed_exclusive, failure);
  } else if (step.missed) {
    if (!trip.empty()) on_answer(step, trip.mapped(), watch);
  } else if (run_.is_waiting(step.thread) && !writes_memory(op) && !step.forwarded) {
    const LineId line = line_of(step.address);
    const RunState::Home& home = run_.home(line);
    const std::pair clarity(home.free_at <= now_ && home.queue.empty(), run_.copy_count(line));
    if (!watch.hits || clarity > watch.clarity) {
      if (!watch.hits) watch.hits = now(step.cpu);
      watch.hits->time = now_;
      watch.hits->state = run_.copy(names_.core_of(step.cpu), line);
      watch.clarity = clarity;
    }
    if (++watch.hits->count > 1) offer(MomentKind::cached_wait, *watch.hits);
  }
  watch.last_line = line_of(step.address);
  watch.words_used[watch.last_line].set(word_in_line(step.address));
}

void MomentFinder::on_answer(const Step& step, const Trip& trip, Watch& watch) {
  const Served& turn = trip.turn;
  Moment answer = now(step.cpu);
  answer.begins = trip.moment.begins;
  answer.state = run_.copy(names_.core_of(step.cpu), turn.line);
  if (turn.snoops > 0) answer.other_state = run_.copy(turn.last_snooped, turn.line);
  offer(MomentKind::miss, {answer.begins, answer.begins, now_, step.cpu, step.thread});
  const bool releases = run_.is_releasing(step.thread);
  if (releases && trip.moment.count > 0) offer(MomentKind::queued_release, trip.moment);
  if (!releases && run_.is_holder(step.thread) && watch.taken_by_waiter.contains(turn.line))
    offer(MomentKind::stalled_holder, trip.moment);
  if (answer.state == LineState::exclusive) offer(MomentKind::exclusive_read, answer);
  if (release_ && release_->rush && release_->rivals.size() > 1 && release_->rivals.contains(step.cpu)) {
    offer(MomentKind::rush, *release_->rush);
  }
  if (turn.snoops == 0) return;
  if (turn.kind == RequestKind::share) return offer(MomentKind::shared_read, answer);

  const bool in_vain = is_atomic(names_.op_at(step.pc)) && step.before == step.after;
  if (in_vain && run_.is_waiting(step.thread)) offer(MomentKind::wasted_atomic, answer);
  // On a core's first visit to the line, we cannot yet tell which words it uses.
  const auto theirs = watches_[names_.cpu_in(turn.last_snooped)].words_used[turn.line];
  auto ours = watch.words_used[turn.line];
  if (theirs.any() && ours.any() && (theirs & ours.set(word_in_line(step.address))).none()) {
    answer.count = ++false_sharings_;
    offer(MomentKind::false_sharing, answer);
  }
  answer.count = turn.snoops;
  offer(MomentKind::invalidation, answer);
}

MomentFinder::Trip* MomentFinder::trip_of(const Request& request) {
  std::map<LineId, Trip>& trips = watches_[request.cpu].trips;
  const auto found = trips.find(request.line);
  return found == trips.end() ? nullptr : &found->second;
}

void MomentFinder::on_wake(CpuId cpu) {
  std::optional<Moment>& doze = watches_[cpu].doze;
  if (doze) offer(MomentKind::wfe_sleep, *doze, now_ - doze->begins);
  doze.reset();
}

void MomentFinder::on(const Issued& request) {
  on_wake(request.cpu);
  Watch& watch = watches_[request.cpu];
  watch.trips[request.line] = {now(request.cpu)};
  watch.hits.reset();
}

void MomentFinder::on(const Queued& request) {
  const RunState::Home& home = run_.home(request.line);
  if (Trip* trip = trip_of(request)) {
    trip->moment.time = now_;
    trip->moment.count = home.free_at > now_ ? 1 : 0;
  }
  if (release_ && release_->rush && request.line == release_->line &&
      home.queue.size() + 1 > release_->longest_queue) {
    release_->longest_queue = home.queue.size() + 1;
    release_->rush->time = now_;
  }
}

void MomentFinder::on(const Served& turn) {
  if (Trip* trip = trip_of(turn)) trip->turn = turn;
  for (const Request& waiting : run_.home(turn.line).queue) {
    if (Trip* trip = trip_of(waiting); trip != nullptr && waiting.cpu != turn.cpu) ++trip->moment.count;
  }
  if (!release_ || !release_->rush || turn.line != release_->line) return;
  const ThreadId thread = run_.cpu(turn.cpu).thread;
  if (thread == none || run_.awaited_by(thread) != release_->lock) return;
  if (!release_->waiters.contains(thread)) {
    // A thread that began to wait after the release causes requests of its own, so stop counting.
    release_->waiters.clear();
    release_->rivals.clear();
    return;
  }
  ++release_->rush->count;
  release_->rivals.insert(turn.cpu);
}

void MomentFinder::on(const Delivered& message) {
  if (message.kind != Message::Kind::snoop_invalidate) return;
  const CpuId cpu = names_.cpu_in(message.to);
  const ThreadId taker = run_.cpu(message.requester).thread;
  if (taker != none && run_.is_waiting(taker)) watches_[cpu].taken_by_waiter.insert(message.line);
  if (release_ && message.requester == release_->hand_off.cpu && watches_[cpu].last_line == message.line) {
    const ThreadId victim = run_.cpu(cpu).thread;
    if (victim != none && run_.awaited_by(victim) == release_->lock) release_->disturbed.insert(message.to);
  }
  std::optional<Moment> doze = watches_[cpu].doze;
  if (!doze || run_.cpu(cpu).thread != doze->thread) return;
  if (run_.thread(doze->thread).monitored != message.line) return;
  doze->time = now_;
  const bool by_release = taker != none && run_.is_releasing(taker);
  offer(MomentKind::wfe_wake, *doze, by_release ? now_ - doze->begins : 0);
}

void MomentFinder::on(const CopyChanged& change) {
  if (change.state == LineState::modified && run_.copy(change.core, change.line) == LineState::exclusive) {
    offer(MomentKind::silent_write, now(names_.cpu_in(change.core)));
  }
}

void MomentFinder::on(const LockChanged& change) {
  watches_[change.cpu].hits.reset();
  if (change.event == LockEvent::wait_begins) {
    for (auto& [id, absence] : absences_) {
      const int waiters = run_.waiters_behind(id) + 1;
      if (!run_.holds(id, change.lock) || waiters <= absence.count) continue;
      absence.count = waiters;
      absence.time = now_;
    }
  } else if (change.event == LockEvent::acquired) {
    watches_[change.cpu].taken_by_waiter.clear();
    offer(MomentKind::acquisition, now(change.cpu));
    if (!release_ || release_->lock != change.lock || std::exchange(release_->handed_over, true)) return;
    release_->hand_off.count = static_cast<std::int64_t>(release_->disturbed.size());
    if (change.thread != release_->hand_off.thread) offer(MomentKind::hand_off, release_->hand_off);
  } else {
    on_release(change);
  }
}

void MomentFinder::on_release(const LockChanged& change) {
  if (change.event == LockEvent::release_begins) {
    if (const auto fault = std::exchange(watches_[change.cpu].holder_fault, {}))
      offer(MomentKind::holder_fault, *fault);
    release_.reset();
    if (run_.running_waiters(change.lock) > 0) release_ = Release{change.lock, now(change.cpu)};
  } else if (release_ && release_->hand_off.thread == change.thread) {
    release_->hand_off.time = now_;
    release_->rush = now(change.cpu);
    release_->rush->begins = release_->hand_off.begins;
    for (ThreadId id = 0; id < run_.thread_count(); ++id) {
      if (run_.awaited_by(id) == change.lock) release_->waiters.insert(id);
    }
  }
}

void MomentFinder::on(const Trapped& trap) {
  if (trap.kind == Trap::Kind::page_fault && run_.is_holder(trap.thread))
    watches_[trap.cpu].holder_fault = now(trap.cpu);
}

void MomentFinder::on(const SwitchedOut& change) {
  watches_[change.cpu].holder_fault.reset();
  if (!is_preemption(change.cause)) return;
  Moment& absence = absences_[change.thread] = now(change.cpu);
  absence.count = run_.waiters_behind(change.thread);
}

void MomentFinder::on(const SwitchedIn& change) {
  const auto absence = absences_.extract(change.thread);
  if (!absence.empty()) offer_absence(absence.mapped());
}

}  // namespace spinlab::teach
