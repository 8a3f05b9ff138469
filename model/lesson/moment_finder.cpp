#include "lesson/moment_finder.h"

#include <algorithm>
#include <utility>

#include "simulation/lock_ledger.h"

namespace spinlab::teach {
namespace {

int word_in_line(int address) {
  return address % line_bytes / word_bytes;
}

}  // namespace

void MomentFinder::notice(const Event& event) {
  now_ = event.time;
  dispatch(event, [this](const auto& what) -> decltype(on(what)) { on(what); });
}

Moments MomentFinder::finish(Picoseconds time) {
  now_ = time;
  for (auto& [thread, absence] : absences_) {
    absence.cut_short = true;
    offer_absence(absence);
  }
  return found_;
}

// The moment ends now, and the first of the highest rank is kept. One that is still going on is offered
// again as it grows.
void MomentFinder::offer(MomentKind kind, Moment moment, std::int64_t rank) {
  const auto index = static_cast<std::size_t>(kind);
  if (found_[index] && rank <= ranks_[index]) return;
  moment.ends = now_;
  found_[index] = moment;
  ranks_[index] = rank;
}

// `absence.time` is when the most threads waited.
void MomentFinder::offer_absence(const Moment& absence) {
  const std::int64_t rank = 2 * absence.count + (absence.cut_short ? 0 : 1);
  Moment preemption = absence;
  preemption.time = absence.begins;
  if (scene_.thread(absence.thread).held.empty()) return offer(MomentKind::preemption, preemption, rank);
  offer(MomentKind::holder_preemption, preemption, rank);
  if (absence.count > 0) offer(MomentKind::absent_holder, absence, rank);
}

void MomentFinder::on(const Step& step) {
  on_wake(step.cpu);
  Watch& watch = watches_[step.cpu];
  const Scene::Thread& thread = scene_.thread(step.thread);
  const Op op = cast_.op_at(step.pc);
  if (op == Op::wfe) watch.doze = now(step.cpu);
  if (step.address == none) return;
  if (thread.releasing && aftermath_) aftermath_->line = line_of(step.address);
  if (step.failed) {
    Moment failure = now(step.cpu);
    if (step.missed && watch.trip.cpu != none) failure.begins = watch.trip.begins;
    offer(MomentKind::failed_exclusive, failure);
  } else if (step.missed) {
    // A trip that began before the story did is not known.
    if (watch.trip.cpu != none) on_answer(step, watch);
  } else if (thread.awaited != none && (op == Op::load || op == Op::load_exclusive)) {
    const int sharers = scene_.copy_count(line_of(step.address));
    if (!watch.hits) {
      watch.hits = now(step.cpu);
      watch.sharers = sharers;
    } else if (sharers > watch.sharers) {
      watch.hits->time = now_;
      watch.sharers = sharers;
    }
    if (++watch.hits->count > 1) offer(MomentKind::cached_wait, *watch.hits);
  }
  watch.last_line = line_of(step.address);
  watch.words_used[watch.last_line].set(word_in_line(step.address));
}

void MomentFinder::on_answer(const Step& step, Watch& watch) {
  const Scene::Thread& thread = scene_.thread(step.thread);
  const Served& turn = watch.turn;
  Moment answer = now(step.cpu);
  answer.begins = watch.trip.begins;
  offer(MomentKind::miss, {answer.begins, answer.begins, now_, step.cpu, step.thread});
  if (thread.releasing && watch.trip.count > 0) offer(MomentKind::queued_release, watch.trip);
  if (scene_.copy(cast_.core_of(step.cpu), turn.line) == Mesi::exclusive)
    offer(MomentKind::exclusive_read, answer);
  if (aftermath_ && aftermath_->stampede && aftermath_->rivals.size() > 1 &&
      aftermath_->rivals.contains(step.cpu)) {
    offer(MomentKind::stampede, *aftermath_->stampede);
  }
  if (turn.snoops == 0) return;
  if (turn.kind == RequestKind::share) return offer(MomentKind::shared_read, answer);

  const bool in_vain = is_atomic(cast_.op_at(step.pc)) && step.before == step.after;
  if (in_vain && thread.awaited != none) offer(MomentKind::wasted_atomic, answer);
  // Both must have used the line before, or the words in common might just be yet to come.
  const auto theirs = watches_[cast_.cpu_in(turn.last_snooped)].words_used[turn.line];
  auto ours = watch.words_used[turn.line];
  if (theirs.any() && ours.any() && (theirs & ours.set(word_in_line(step.address))).none()) {
    answer.count = ++false_sharings_;
    offer(MomentKind::false_sharing, answer);
  }
  answer.count = turn.snoops;
  offer(MomentKind::invalidation, answer);
}

void MomentFinder::on_wake(CpuId cpu) {
  std::optional<Moment>& doze = watches_[cpu].doze;
  if (doze) offer(MomentKind::wfe_sleep, *doze, now_ - doze->begins);
  doze.reset();
}

void MomentFinder::on(const Issued& request) {
  on_wake(request.cpu);
  Watch& watch = watches_[request.cpu];
  watch.trip = now(request.cpu);
  watch.hits.reset();
}

void MomentFinder::on(const Queued& request) {
  const Scene::Home& home = scene_.home(request.line);
  Moment& trip = watches_[request.cpu].trip;
  trip.time = now_;
  trip.count = home.free_at > now_ ? 1 : 0;
  if (aftermath_ && aftermath_->stampede && request.line == aftermath_->line &&
      home.queue.size() + 1 > aftermath_->longest_queue) {
    aftermath_->longest_queue = home.queue.size() + 1;
    aftermath_->stampede->time = now_;
  }
}

void MomentFinder::on(const Served& turn) {
  watches_[turn.cpu].turn = turn;
  for (const Request& waiting : scene_.home(turn.line).queue) {
    if (waiting.cpu != turn.cpu) ++watches_[waiting.cpu].trip.count;
  }
  if (!aftermath_ || !aftermath_->stampede || turn.line != aftermath_->line) return;
  const ThreadId thread = scene_.cpu(turn.cpu).thread;
  if (scene_.thread(thread).awaited != aftermath_->lock) return;
  if (!aftermath_->waiters.contains(thread)) {
    // What a newcomer stirs up is not the release's doing.
    aftermath_->waiters.clear();
    aftermath_->rivals.clear();
    return;
  }
  ++aftermath_->stampede->count;
  aftermath_->rivals.insert(turn.cpu);
}

void MomentFinder::on(const Delivered& message) {
  if (message.kind != Message::Kind::snoop_invalidate) return;
  const CpuId cpu = cast_.cpu_in(message.to);
  if (aftermath_ && message.requester == aftermath_->hand_off.cpu &&
      watches_[cpu].last_line == message.line) {
    const ThreadId victim = scene_.cpu(cpu).thread;
    if (victim != none && scene_.thread(victim).awaited == aftermath_->lock)
      aftermath_->disturbed.insert(message.to);
  }
  std::optional<Moment> doze = watches_[cpu].doze;
  if (!doze || scene_.cpu(cpu).thread != doze->thread) return;
  const int monitored = scene_.thread(doze->thread).monitored;
  doze->time = now_;
  if (monitored == none || line_of(monitored) != message.line) return;
  const bool by_release = scene_.thread(scene_.cpu(message.requester).thread).releasing;
  offer(MomentKind::wfe_wake, *doze, by_release ? now_ - doze->begins : 0);
}

void MomentFinder::on(const CopyChanged& change) {
  if (change.state == Mesi::modified && scene_.copy(change.core, change.line) == Mesi::exclusive) {
    offer(MomentKind::silent_write, now(cast_.cpu_in(change.core)));
  }
}

void MomentFinder::on(const LockChanged& change) {
  watches_[change.cpu].hits.reset();
  if (change.event == LockEvent::wait_begins) {
    for (auto& [id, absence] : absences_) {
      const std::vector<LockId>& held = scene_.thread(id).held;
      if (held.empty() || held.back() != change.lock) continue;
      const int waiters = scene_.running_waiters(change.lock) + 1;
      if (waiters <= absence.count) continue;
      absence.count = waiters;
      absence.time = now_;
    }
  } else if (change.event == LockEvent::acquired) {
    offer(MomentKind::acquisition, now(change.cpu));
    if (!aftermath_ || aftermath_->lock != change.lock || std::exchange(aftermath_->handed_over, true))
      return;
    aftermath_->hand_off.count = static_cast<std::int64_t>(aftermath_->disturbed.size());
    if (change.thread != aftermath_->hand_off.thread) offer(MomentKind::hand_off, aftermath_->hand_off);
  } else {
    on_release(change);
  }
}

void MomentFinder::on_release(const LockChanged& change) {
  if (change.event == LockEvent::release_begins) {
    aftermath_.reset();
    if (scene_.running_waiters(change.lock) > 0) aftermath_ = Aftermath{change.lock, now(change.cpu)};
  } else if (aftermath_ && aftermath_->hand_off.thread == change.thread) {
    aftermath_->hand_off.time = now_;
    aftermath_->stampede = now(change.cpu);
    aftermath_->stampede->begins = aftermath_->hand_off.begins;
    for (ThreadId id = 0; id < std::ssize(scene_.threads()); ++id) {
      if (scene_.thread(id).awaited == change.lock) aftermath_->waiters.insert(id);
    }
  }
}

void MomentFinder::on(const SwitchedOut& change) {
  if (!is_preemption(change.cause)) return;
  const std::vector<LockId>& held = scene_.thread(change.thread).held;
  Moment& absence = absences_[change.thread] = now(change.cpu);
  absence.count = held.empty() ? 0 : scene_.running_waiters(held.back());
}

void MomentFinder::on(const SwitchedIn& change) {
  const auto absence = absences_.extract(change.thread);
  if (!absence.empty()) offer_absence(absence.mapped());
}

}  // namespace spinlab::teach
