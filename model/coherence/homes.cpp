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
      caches_(caches),
      queue_(queue),
      first_event_(queue.reserve(static_cast<int>(home_of_line.size()))),
      random_(random),
      queues_(
          static_cast<int>(std::min(home_of_line.size(), machine.cpus.size() * (most_misses_in_flight + 2))),
          machine.core_count),
      burst_(machine.core_count),
      snoops_(machine.core_count) {
  lines_.reserve(home_of_line.size());
  for (LineId line = 0; line < std::ssize(home_of_line); ++line)
    lines_.push_back(
        {.from_home = links_.distances_from(home_of_line[line]), .id = line, .home = home_of_line[line]});
  set_observer(nullptr);
}

void Homes::set_observer(CoherenceObserver* observer) {
  observer_ = observer;
  for (int kind = 0; kind < request_kind_count; ++kind) {
    for (const bool has_copy : {false, true}) {
      const HomeEvent event = home_event_for(static_cast<RequestKind>(kind), has_copy);
      for (int leader = 0; leader < line_state_count; ++leader)
        carry_out_[kind][has_copy][leader] =
            how_to_carry_out(protocol_.at_home(static_cast<LineState>(leader), event));
    }
  }
}

[[gnu::flatten]] void Homes::carry_out_any(Homes& homes, DirectoryEntry& line, Dice dice) {
  const HomeEvent event = home_event_for(homes.service_.request.kind, homes.service_.had_copy);
  Transaction(homes, line, homes.protocol_.at_home(line.leader_state(), event), dice,
              Transaction::Kind::general)
      .run();
}

template <std::size_t which>
[[gnu::flatten]] void Homes::carry_out_compiled(Homes& homes, DirectoryEntry& line, Dice dice) {
  constexpr HomeRule row = distinct_rules.first[which];
  Transaction(homes, line, row, dice, Transaction::Kind::compiled).run();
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

[[gnu::flatten]] void Homes::enqueue(CpuId cpu, LineId id, RequestKind kind, Picoseconds sent) {
  DirectoryEntry& line = lines_[id];
  const Request request = route(cpu, line, kind, sent);
  queues_.push(line.waiting, request);
  const Picoseconds turn = std::max(request.arrives, line.next_choice_at);
  if (&line != serving_ && turn < queue_.time_of(event_of(line))) queue_.schedule(event_of(line), turn);
}

void Homes::announce_request(CpuId cpu, LineId line, RequestKind kind, Picoseconds sent) const {
  const Request request = route(cpu, lines_[line], kind, sent);
  observer_->on_request(cpu, line, kind, sent, request.arrives);
  observer_->on_message({Message::Kind::request, line, cpu, request.core, none,
                         std::max(request.departs(), sent), request.arrives});
}

void Homes::withdraw(CpuId cpu, LineId id) {
  DirectoryEntry& line = lines_[id];
  queues_.remove(line.waiting, cpu);
  if (&line == serving_) return;
  line.waiting.empty() ? queue_.cancel(event_of(line)) : queue_.schedule(event_of(line), next_turn(line));
}

// A request goes to whichever site serves the line when it is sent.
[[gnu::noinline]] void Homes::reroute_unsent(DirectoryEntry& line) {
  if (line.waiting.empty()) return;
  const Picoseconds now = queue_.now();
  for (Request* request = line.waiting.first_travelling(now); request != line.waiting.end; ++request)
    RequestQueue::insert(request, request->sent >= now ? links_.route(*request, line) : Request(*request));
}

}  // namespace spinlab
