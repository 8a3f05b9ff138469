#include "report/teach/moment_finder.h"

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

// The moment ends now. One that is still going on is offered again as it grows.
void MomentFinder::offer(MomentKind kind, Moment moment) {
  moment.ends = now_;
  std::optional<Moment>& best = found_[static_cast<std::size_t>(kind)];
  if (!best || moment.count > best->count) best = moment;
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
    if (!watch.hits) watch.hits = now(step.cpu);
    if (++watch.hits->count > 1) offer(MomentKind::cached_wait, *watch.hits);
  }
  watch.words_used[line_of(step.address)].set(word_in_line(step.address));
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
  const auto& its_words = watches_[cast_.cpu_in(turn.last_snooped)].words_used[turn.line];
  const auto our_words =
      decltype(watch.words_used)::mapped_type(watch.words_used[turn.line]).set(word_in_line(step.address));
  // Both must have used the line before, or the words in common might just be yet to come.
  if (its_words.any() && watch.words_used[turn.line].any() && (its_words & our_words).none())
    offer(MomentKind::false_sharing, answer);
  answer.count = turn.snoops;
  offer(MomentKind::invalidation, answer);
}

void MomentFinder::on_wake(CpuId cpu) {
  std::optional<Moment>& doze = watches_[cpu].doze;
  if (doze) offer(MomentKind::wfe_sleep, *doze);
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
  if (scene_.thread(scene_.cpu(turn.cpu).thread).awaited != aftermath_->lock) return;
  ++aftermath_->stampede->count;
  aftermath_->rivals.insert(turn.cpu);
}

void MomentFinder::on(const Delivered& message) {
  if (message.kind != Message::Kind::snoop_invalidate) return;
  if (aftermath_ && !aftermath_->stampede && message.requester == aftermath_->hand_off.cpu)
    aftermath_->disturbed.insert(message.to);
  const CpuId cpu = cast_.cpu_in(message.to);
  std::optional<Moment> doze = watches_[cpu].doze;
  if (!doze || scene_.cpu(cpu).thread != doze->thread) return;
  const int monitored = scene_.thread(doze->thread).monitored;
  doze->time = now_;
  const bool by_release = scene_.thread(scene_.cpu(message.requester).thread).releasing;
  doze->count = by_release ? 1 : 0;
  if (monitored != none && line_of(monitored) == message.line) offer(MomentKind::wfe_wake, *doze);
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
      absence.count = std::max<std::int64_t>(absence.count, waiters);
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
  if (absence.empty()) return;
  offer(scene_.thread(change.thread).held.empty() ? MomentKind::preemption : MomentKind::holder_preemption,
        absence.mapped());
}

}  // namespace spinlab::teach
