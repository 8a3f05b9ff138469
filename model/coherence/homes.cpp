#include "coherence/homes.h"

#include <algorithm>
#include <utility>

#include "coherence/protocol_tables.h"
#include "coherence/transaction.h"

namespace spinlab {
namespace {

HomeEvent home_event_for(RequestKind kind, bool has_copy) {
  if (kind == RequestKind::share) return HomeEvent::read;
  if (kind == RequestKind::far_atomic) return HomeEvent::far_atomic;
  if (has_copy) return HomeEvent::upgrade;
  return kind == RequestKind::upgrade ? HomeEvent::lost_upgrade : HomeEvent::write;
}

// The different rules in the homes' tables of all protocols. A transaction is compiled for each, in which
// the rule is a constant and nobody observes.
constexpr auto distinct_rules = [] {
  std::pair<std::array<HomeRule, std::size_t{line_state_count} * home_event_count>, std::size_t> found{};
  auto& [rules, count] = found;
  for (int kind = 0; kind < protocol_count; ++kind) {
    const Protocol protocol = make_protocol(static_cast<ProtocolKind>(kind));
    for (int row = 0; row < line_state_count * home_event_count; ++row) {
      const HomeRule& rule = protocol.at_home(static_cast<LineState>(row % line_state_count),
                                              static_cast<HomeEvent>(row / line_state_count));
      if (rule.answer != Answer::impossible && std::count(rules.begin(), rules.begin() + count, rule) == 0)
        rules.at(count++) = rule;
    }
  }
  return found;
}();

}  // namespace

Homes::Homes(const Machine& machine, Caches& caches, std::span<const HomeId> home_of_line, EventQueue& queue,
             Random random, bool compiled_rows)
    : rules_(machine.coherence),
      protocol_(caches.protocol()),
      links_(machine, random.split(0)),
      has_clusters_(links_.has_cluster_caches || machine.cluster_count > 1),
      compiled_rows_(compiled_rows),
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
  set_observer(nullptr);
}

void Homes::set_observer(CoherenceObserver* observer) {
  observer_ = observer;
  for (int event = 0; event < home_event_count; ++event) {
    for (int leader = 0; leader < line_state_count; ++leader) {
      carry_out_[event][leader] =
          how_to_carry_out(protocol_.at_home(static_cast<LineState>(leader), static_cast<HomeEvent>(event)));
    }
  }
}

[[gnu::flatten]] void Homes::carry_out_any(Homes& homes, DirectoryEntry& line, const HomeRule& row,
                                           Dice dice) {
  Transaction(homes, line, row, dice, homes.observer_).run();
}

template <std::size_t which>
[[gnu::flatten]] void Homes::carry_out_compiled(Homes& homes, DirectoryEntry& line, const HomeRule&,
                                                Dice dice) {
  constexpr HomeRule row = distinct_rules.first[which];
  Transaction(homes, line, row, dice, nullptr).run();
}

Homes::CarryOut Homes::how_to_carry_out(const HomeRule& row) const {
  constexpr auto compiled = []<std::size_t... which>(std::index_sequence<which...>) {
    return std::array<CarryOut, sizeof...(which)>{&carry_out_compiled<which>...};
  }(std::make_index_sequence<distinct_rules.second>());
  for (std::size_t which = 0; which < compiled.size() && compiled_rows_ && observer_ == nullptr; ++which) {
    if (distinct_rules.first[which] == row) return compiled[which];
  }
  return &carry_out_any;
}

[[gnu::flatten]] void Homes::request(CpuId cpu, LineId id, RequestKind kind, Picoseconds sent) {
  DirectoryEntry& line = lines_[id];
  const Cpu& place = links_.machine.cpus[cpu];
  const Request request =
      links_.route({sent, 0, 0, cpu, place.core, static_cast<std::int16_t>(place.cluster), kind}, line);
  queues_.push(line.waiting, request);
  if (id != serving_) {
    const Picoseconds turn = std::max(request.arrives, line.next_choice_at);
    if (turn < queue_.time_of(first_event_ + id)) queue_.schedule(first_event_ + id, turn);
  }
  if (observer_ != nullptr) [[unlikely]] {
    observer_->on_request(cpu, id, kind, sent, request.arrives);
    observer_->on_message({Message::Kind::request, id, cpu, request.core, none,
                           std::max(request.departs(), sent), request.arrives});
  }
}

void Homes::withdraw(CpuId cpu, LineId id) {
  queues_.remove(lines_[id].waiting, cpu);
  if (id == serving_) return;
  const Picoseconds turn = next_turn(lines_[id]);
  turn == never ? queue_.cancel(first_event_ + id) : queue_.schedule(first_event_ + id, turn);
}

const Service& Homes::serve(LineId id) {
  DirectoryEntry& line = lines_[id];
  serving_ = id;
  Dice dice(random_);
  if (line.waiting.size > 1 && line.state != HomeState::recalling) choose_next(line, dice);
  service_.request = queues_.front(line.waiting);
  service_.had_copy = line.copies[service_.request.core].state != LineState::invalid;
  const HomeEvent event = home_event_for(service_.request.kind, service_.had_copy);
  const LineState leader = line.leader_state();
  const std::pair place(line.cluster, line.socket);
  carry_out_[static_cast<int>(event)][static_cast<int>(leader)](*this, line, protocol_.at_home(leader, event),
                                                                dice);
  if (line.state != HomeState::recalling) queues_.pop(line.waiting);
  if (links_.has_cluster_caches && place != std::pair(line.cluster, line.socket)) reroute_unsent(line);
  return service_;
}

// Arbitration: brings the request that is to be served to the front.
inline void Homes::choose_next(DirectoryEntry& line, Dice& dice) {
  const Picoseconds now = queue_.now();
  const bool in_one_cluster = line.cluster != none && links_.machine.cluster_count > 1;
  const bool stays = in_one_cluster && now < line.in_cluster_since + rules_.cluster_stay;
  if (rules_.arbitration == Arbitration::first_come) {
    if (stays) queues_.advance_first_from(line.cluster, line.waiting, now);
  } else if (!in_one_cluster || !queues_.draw_front_from(line.cluster, stays, line.waiting, now, dice)) {
    queues_.draw_front(line.waiting, now, dice);
  }
}

// A request goes to whichever site serves the line when it is sent.
[[gnu::noinline]] void Homes::reroute_unsent(DirectoryEntry& line) {
  queues_.retime_travelling(line.waiting, queue_.now(), [&](const Request& request) {
    return request.sent >= queue_.now() ? links_.route(request, line) : request;
  });
}

}  // namespace spinlab
