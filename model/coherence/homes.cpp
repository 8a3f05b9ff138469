#include "coherence/homes.h"

#include "coherence/transaction.h"

namespace spinlab {
namespace {

HomeEvent home_event_for(RequestKind kind, bool has_copy) {
  if (kind == RequestKind::share) return HomeEvent::read;
  if (kind == RequestKind::far_atomic) return HomeEvent::far_atomic;
  if (has_copy) return HomeEvent::upgrade;
  return kind == RequestKind::upgrade ? HomeEvent::lost_upgrade : HomeEvent::write;
}

}  // namespace

Homes::Homes(const Machine& machine, Caches& caches, std::span<const HomeId> home_of_line, EventQueue& queue,
             Random random)
    : rules_(machine.coherence),
      protocol_(caches.protocol()),
      links_(machine),
      has_clusters_(links_.has_cluster_caches || machine.cluster_count > 1),
      queue_(queue),
      first_event_(queue.reserve(static_cast<int>(home_of_line.size()))),
      random_(random),
      queues_(
          static_cast<int>(std::min(home_of_line.size(), machine.cpus.size() * (most_misses_in_flight + 2))),
          machine.core_count),
      snoops_(machine.core_count) {
  lines_.reserve(home_of_line.size());
  for (LineId line = 0; line < std::ssize(home_of_line); ++line)
    lines_.push_back({.copies = caches.copies_of(line), .id = line, .home = home_of_line[line]});
}

void Homes::request(CpuId cpu, LineId id, RequestKind kind) {
  DirectoryEntry& line = lines_[id];
  const Cpu& place = links_.machine.cpus[cpu];
  Request request{queue_.now(), 0, 0, cpu, place.core, static_cast<std::int16_t>(place.cluster), kind};
  Dice dice(random_);
  request.distance = links_.distances_for(request, line)[request.core];
  request.arrives = request.sent + links_.draw_pace(dice).of(rules_.request_delay + request.distance);
  queues_.push(line.waiting, request);

  const Picoseconds turn = std::max(request.arrives, line.next_choice_at);
  if (turn < queue_.time_of(first_event_ + id)) queue_.schedule(first_event_ + id, turn);

  if (observer_ != nullptr) [[unlikely]] {
    observer_->on_request(cpu, id, kind, request.sent, request.arrives);
    observer_->on_message({Message::Kind::request, id, cpu, request.core, none,
                           std::max(request.departs(), request.sent), request.arrives});
  }
}

[[gnu::flatten]] const Service& Homes::serve(LineId id) {
  DirectoryEntry& line = lines_[id];
  Dice dice(random_);
  if (line.waiting.size > 1 && line.state != HomeState::recalling) choose_next(line, dice);
  service_.request = queues_.front(line.waiting);
  service_.had_copy = line.copies[service_.request.core].state != LineState::invalid;
  const HomeEvent event = home_event_for(service_.request.kind, service_.had_copy);
  Transaction(*this, line, protocol_.at_home(line.leader_state(), event), dice, observer_).run();
  if (line.state != HomeState::recalling) queues_.pop(line.waiting);
  if (line.waiting.size != 0)
    queue_.schedule(first_event_ + id, std::max(line.next_choice_at, queues_.front(line.waiting).arrives));
  return service_;
}

// Arbitration: brings the request that is to be served to the front.
inline void Homes::choose_next(DirectoryEntry& line, Dice& dice) {
  const Picoseconds now = queue_.now();
  const bool draws = rules_.arbitration == Arbitration::random;
  const auto is_local = [&](const Request& request) { return request.cluster == line.cluster; };
  const bool stays = line.cluster != none && now < line.in_cluster_since + rules_.cluster_stay &&
                     links_.machine.cluster_count > 1;
  if (stays && queues_.prefer(line.waiting, now, draws ? &dice : nullptr, is_local)) return;
  if (draws) queues_.draw_front(line.waiting, now, dice);
}

void Homes::extend_tenure(CoreId core, LineId id, Picoseconds time) {
  DirectoryEntry& line = lines_[id];
  const bool just_granted = line.state == HomeState::granting && line.owned_from == queue_.now();
  if (rules_.tenure == 0 || !just_granted || line.leader != core) return;
  line.owned_from += time;
  line.owner_keeps_until = std::max(line.owner_keeps_until, line.owned_from + 1);
  line.home_free_at += time;
}

}  // namespace spinlab
