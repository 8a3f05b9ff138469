#include <stdexcept>

#include "coherence/coherence.h"

namespace spinlab {
namespace {

[[noreturn, gnu::noinline]] void report_faulty_table() {
  throw std::logic_error("the coherence protocol has no row that fits");
}

}  // namespace

// One request's turn at its home: it carries out the home's row, and works out when each message arrives.
class Coherence::Transaction {
 public:
  Transaction(Coherence& fabric, LineId line, const Request& request, Dice dice)
      : fabric_(fabric),
        dice_(dice),
        rules_(fabric.machine_.coherence),
        id_(line),
        line_(fabric.lines_[line]),
        request_(request),
        requester_(fabric.requesters_[request.cpu]),
        copy_(fabric.copy_of(requester_.core, line)),
        site_(fabric.site_for(requester_, line_)),
        to_requester_(from_site(requester_.core)),
        starts_(earliest_start()),
        looked_up_(starts_ + rules_.home_lookup),
        pace_(fabric.draw_pace(dice_)),
        row_(fabric.protocol_.at_home(leader_state(), event())) {}

  Service run() {
    // A monitor must not mistake the new copy for the one that it was watching.
    if (copy_.state == LineState::invalid) fabric_.lose_monitors(requester_.core, id_, none);
    send_snoops();
    answer();
    if (row_.fill) fill(*row_.fill);
    occupy_home();
    line_.front_keeps_turn = row_.answer == Answer::next_turn;
    if (fabric_.observer_ != nullptr && !line_.front_keeps_turn) [[unlikely]] {
      fabric_.observer_->on_service(request_.cpu, id_, request_.kind, std::min(starts_, first_snoop_departs_),
                                    line_.home_free_at);
    }
    return {request_, line_.front_keeps_turn ? never : arrives_, {fabric_.snoops_.data(), snoop_count_}};
  }

 private:
  [[nodiscard]] Picoseconds earliest_start() const {
    Picoseconds home_free = line_.home_free_at;
    // A cluster's cache need not wait while a distant home learns that the line has arrived.
    if (rules_.cluster_stay > 0 && line_.owned_from != never) {
      home_free = std::min(home_free, line_.owned_from + from_site(line_.leader));
    }
    // A request sent to its cluster's cache travels on if the line has left the cluster since.
    return std::max({fabric_.queue_.now(), request_.departs + to_requester_, home_free});
  }

  [[nodiscard]] LineState leader_state() const {
    return line_.leader == none ? LineState::invalid : fabric_.copy_of(line_.leader, id_).state;
  }

  [[nodiscard]] HomeEvent event() const {
    if (request_.kind == RequestKind::share) return HomeEvent::read;
    if (request_.kind == RequestKind::far_atomic) return HomeEvent::far_atomic;
    if (copy_.state != LineState::invalid) return HomeEvent::upgrade;
    return request_.kind == RequestKind::upgrade ? HomeEvent::lost_upgrade : HomeEvent::write;
  }

  void send_snoops() {
    if (row_.snoop == Snooping::nobody) return;
    if (line_.leader == none) report_faulty_table();
    const bool shares = row_.snoop == Snooping::share_leader;
    Picoseconds departs = looked_up_;
    for (CoreId core = line_.leader; core != none; core = fabric_.copy_of(core, id_).next_holder) {
      if (core == requester_.core && row_.fill) continue;
      snoop(core, shares ? CacheEvent::other_read : CacheEvent::other_write, departs);
      if (shares) return;
      departs += rules_.invalidation_gap;
    }
    line_.leader = none;
  }

  void snoop(CoreId core, CacheEvent event, Picoseconds departs) {
    Copy& copy = fabric_.copy_of(core, id_);
    const CacheRule rule = fabric_.protocol_.in_cache(copy.state, event);
    const Picoseconds distance = from_site(core);
    // The instruction that asked for a line always gets to use it.
    const Picoseconds keeps_until = std::max(line_.owner_keeps_until, copy.valid_from + 1);
    const Picoseconds lands = std::max(departs + distance, keeps_until);
    const Picoseconds responds = lands + paced(rules_.owner_response, pace_);
    const bool has_tenure = rules_.tenure > 0 && line_.owned_from != never;
    copy.changes_at = has_tenure ? std::clamp(end_of_tenure(distance), keeps_until, responds) : lands;
    copy.before = copy.state;
    copy.state = rule.next;
    fabric_.snoops_[snoop_count_++] = {core, copy.state, copy.changes_at};
    if (fabric_.observer_ != nullptr) [[unlikely]] {
      departs = std::min(departs, std::max(fabric_.queue_.now(), copy.changes_at - distance));
      first_snoop_departs_ = std::min(first_snoop_departs_, departs);
      announce(event == CacheEvent::other_read ? Message::Kind::snoop_share : Message::Kind::snoop_invalidate,
               none, core, departs, copy.changes_at);
      if (copy.state != copy.before) fabric_.observer_->on_state(core, id_, copy.state, copy.changes_at);
    }
    respond(core, rule.action, responds, responds + distance);
  }

  // The snoop for a request that is already waiting follows the data without awaiting the acknowledgement.
  // The line still moves on no sooner, so a tenure only divides a turn between use and transit.
  Picoseconds end_of_tenure(Picoseconds distance) {
    const Picoseconds could_land = request_.departs + to_requester_ + rules_.home_lookup + distance;
    return std::max({fabric_.queue_.now(), could_land, line_.owned_from + dice_.exponential(rules_.tenure)});
  }

  void respond(CoreId core, CacheAction action, Picoseconds departs, Picoseconds at_home) {
    const bool writes_back =
        action == CacheAction::supply_and_write_back && row_.snoop == Snooping::share_leader;
    const bool supplies = writes_back || action == CacheAction::supply_data;
    if (!supplies && (action != CacheAction::acknowledge || row_.answer == Answer::leader_data))
      report_faulty_table();
    snoops_answered_ = std::max(snoops_answered_, at_home);
    const bool forwards = row_.answer == Answer::leader_data && rules_.forwards_directly;
    if (forwards) {
      arrives_ = departs + paced(fabric_.core_to_core_.at(core, requester_.core), pace_);
      announce(Message::Kind::data, core, requester_.core, departs, arrives_);
      // When the line moves whole, the new owner's acknowledgement is all that the home needs.
      if (row_.snoop == Snooping::invalidate) return;
    }
    const bool data_to_home = writes_back || (supplies && !forwards);
    announce(data_to_home ? Message::Kind::data : Message::Kind::acknowledge, core, none, departs, at_home);
  }

  void answer() {
    const Picoseconds ready = std::max(looked_up_, snoops_answered_);
    switch (row_.answer) {
      case Answer::home_data:
        return reply(Message::Kind::data, std::max(looked_up_ + rules_.home_read, ready));
      case Answer::leader_data:
        if (snoop_count_ != 1) report_faulty_table();
        if (!rules_.forwards_directly) reply(Message::Kind::data, ready);
        return;
      case Answer::grant: return reply(Message::Kind::grant, ready);
      case Answer::refusal: return reply(Message::Kind::refusal, ready);
      case Answer::atomic_result:
        cluster_fetch_ = fetch_from_other_cluster();
        line_.cluster = requester_.cluster;
        line_.socket = requester_.socket;
        return reply(Message::Kind::far_result, ready + cluster_fetch_);
      case Answer::next_turn: return;
      default: report_faulty_table();
    }
  }

  // A far atomic leaves the line in its cluster's cache, and another cluster's must fetch it from there.
  [[nodiscard]] Picoseconds fetch_from_other_cluster() const {
    const Machine& machine = fabric_.machine_;
    if (machine.cluster_site.empty() || line_.cluster == none) return 0;
    const auto distance = [&](int cluster) {
      return machine.from_site(machine.cluster_site[cluster * machine.home_count + line_.home],
                               requester_.core);
    };
    return 2 * std::max<Picoseconds>(distance(line_.cluster) - distance(requester_.cluster), 0);
  }

  void reply(Message::Kind kind, Picoseconds departs) {
    arrives_ = departs + paced(to_requester_, pace_);
    announce(kind, none, requester_.core, departs, arrives_);
  }

  void fill(CacheEvent event) {
    const CacheRule rule = fabric_.protocol_.in_cache(copy_.state, event);
    if (rule.action != CacheAction::take_line) report_faulty_table();
    if (copy_.state == LineState::invalid) copy_.valid_from = arrives_;
    copy_.changes_at = arrives_;
    copy_.before = copy_.state;
    copy_.state = rule.next;
    if (fabric_.observer_ != nullptr) [[unlikely]] {
      fabric_.observer_->on_state(requester_.core, id_, copy_.state, arrives_);
    }
    list_new_holder();
  }

  void list_new_holder() {
    const bool alone = line_.leader == none;
    if (line_.cluster != requester_.cluster) line_.in_cluster_since = arrives_;
    if (alone || line_.cluster != requester_.cluster) line_.cluster = alone ? requester_.cluster : none;
    if (alone || line_.socket != requester_.socket) line_.socket = alone ? requester_.socket : none;
    const bool leads = alone || leader_state() == LineState::shared;
    CoreId& link = leads ? line_.leader : fabric_.copy_of(line_.leader, id_).next_holder;
    copy_.next_holder = link;
    link = requester_.core;
  }

  void occupy_home() {
    line_.owned_from = never;
    switch (row_.busy_until) {
      case BusyUntil::snoops_answered: line_.home_free_at = std::max(looked_up_, snoops_answered_); break;
      case BusyUntil::read_done:
        line_.home_free_at = std::max(starts_ + rules_.read_occupancy, snoops_answered_);
        break;
      case BusyUntil::atomic_done:
        line_.home_free_at = starts_ + cluster_fetch_ + rules_.far_occupancy;
        break;
      case BusyUntil::requester_acknowledges: await_new_owner(); break;
    }
    const bool snoops_early = rules_.tenure > 0 && line_.owned_from != never;
    line_.next_choice_at = snoops_early ? line_.owned_from + 1 : line_.home_free_at;
  }

  // The home does not move the line again until it knows that it has arrived.
  void await_new_owner() {
    const Picoseconds exclusive_hold =
        request_.kind == RequestKind::own_exclusively ? rules_.exclusive_hold : 0;
    line_.owned_from = arrives_;
    line_.owner_keeps_until = arrives_ + std::max({rules_.hold, exclusive_hold, Picoseconds{1}});
    line_.home_free_at = arrives_ + to_requester_;
    announce(Message::Kind::acknowledge, requester_.core, none, arrives_, line_.home_free_at);
  }

  [[nodiscard]] Picoseconds from_site(CoreId core) const { return fabric_.site_to_core_.at(site_, core); }

  void announce(Message::Kind kind, CoreId from, CoreId to, Picoseconds departs, Picoseconds arrives) const {
    if (fabric_.observer_ != nullptr) [[unlikely]] {
      fabric_.observer_->on_message({kind, id_, request_.cpu, from, to, departs, arrives});
    }
  }

  Coherence& fabric_;
  Dice dice_;
  const CoherenceRules& rules_;
  LineId id_;
  Line& line_;
  Request request_;
  const Requester& requester_;
  Copy& copy_;
  HomeId site_;
  Picoseconds to_requester_;
  Picoseconds starts_;
  Picoseconds looked_up_;
  Picoseconds pace_;
  HomeRule row_;
  Picoseconds snoops_answered_ = 0;
  Picoseconds first_snoop_departs_ = never;
  Picoseconds cluster_fetch_ = 0;
  Picoseconds arrives_ = 0;
  std::size_t snoop_count_ = 0;
};

inline void Coherence::choose_next(Line& line, Dice& dice) {
  const CoherenceRules& rules = machine_.coherence;
  const Picoseconds now = queue_.now();
  const bool draws = rules.arbitration == Arbitration::random;
  const auto is_local = [&](const Request& request) {
    return requesters_[request.cpu].cluster == line.cluster;
  };
  const bool stays = line.cluster != none && now < line.in_cluster_since + rules.cluster_stay;
  if (stays && machine_.cluster_count > 1 &&
      queues_.prefer(line.waiting, now, draws ? &dice : nullptr, is_local))
    return;
  if (draws) queues_.draw_front(line.waiting, now, dice);
}

[[gnu::flatten]] Service Coherence::serve(LineId line) {
  Line& entry = lines_[line];
  Dice dice(random_);
  if (entry.waiting.size > 1 && !entry.front_keeps_turn) choose_next(entry, dice);
  const Service service = Transaction(*this, line, queues_.front(entry.waiting), dice).run();
  if (!entry.front_keeps_turn) queues_.pop(entry.waiting);
  if (entry.waiting.size != 0) {
    queue_.schedule(first_event_ + line,
                    std::max(entry.next_choice_at, queues_.front(entry.waiting).arrives));
  }
  return service;
}

}  // namespace spinlab
