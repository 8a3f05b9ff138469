#pragma once

#include <stdexcept>

#include "coherence/homes.h"
#include "coherence/timing.h"

namespace spinlab {

// One request's turn at its home. It carries out the home's row: whom to snoop, who answers, and what that
// does to the copies and the directory.
class Homes::Transaction {
 public:
  // A compiled one has no observer, and trusts its row, since the tests run every row both ways.
  enum class Kind { general, compiled };

  Transaction(Homes& homes, DirectoryEntry& line, const HomeRule& row, Dice dice, Kind kind)
      : homes_(homes),
        line_(line),
        row_(row),
        kind_(kind),
        observer_(kind == Kind::general ? homes.observer_ : nullptr),
        request_(homes.service_.request),
        timing_(homes.rules_, homes.links_, homes.queue_.now(), line, request_, dice),
        next_snoop_(homes.snoops_.data()) {}

  void run() {
    send_snoops();
    answer();
    if (row_.fill) fill(*row_.fill);
    timing_.occupy_home(row_.busy_until, arrives_);
    if (line_.state == HomeState::granting)
      announce(Message::Kind::acknowledge, request_.core, none, arrives_, line_.home_free_at);
    if (row_.answer == Answer::next_turn) {
      line_.state = HomeState::recalling;
      homes_.queues_.put_back(line_.waiting, request_);
    } else if (observer_ != nullptr) {
      observer_->on_service(request_.cpu, line_.id, request_.kind,
                            std::min(timing_.starts(), first_snoop_departs_), line_.home_free_at);
    }
    homes_.service_.answer_arrives = row_.answer == Answer::next_turn ? never : arrives_;
    homes_.service_.snoops = {homes_.snoops_.data(), next_snoop_};
  }

 private:
  void require(bool row_fits) const {
    if (kind_ == Kind::general && !row_fits) report_faulty_table();
  }
  [[noreturn, gnu::noinline]] static void report_faulty_table() {
    throw std::logic_error("the coherence protocol has no row that fits");
  }

  void send_snoops() {
    if (row_.snoop == Snooping::nobody) return;
    require(line_.leader != none);
    if (row_.snoop == Snooping::share_leader) return snoop(line_.leader, CacheEvent::other_read);
    if (row_.answer == Answer::leader_data) {
      require(line_.leader != request_.core && line_.copies[line_.leader].next_holder == none);
      snoop(line_.leader, CacheEvent::other_write);
    } else {
      for (CoreId core = line_.leader; core != none; core = line_.copies[core].next_holder) {
        if (core != request_.core || !row_.fill) snoop(core, CacheEvent::other_write);
      }
    }
    line_.leader = none;
  }

  void snoop(CoreId core, CacheEvent event) {
    Copy& copy = line_.copies[core];
    const CacheRule rule = homes_.protocol_.in_cache(copy.state, event);
    const Timing::Snooped times = timing_.snoop(core);
    copy.change(rule.next, times.takes_effect);
    *next_snoop_++ = {core, rule.next, times.takes_effect};
    if (observer_ != nullptr) {
      first_snoop_departs_ = std::min(first_snoop_departs_, times.departs);
      announce(event == CacheEvent::other_read ? Message::Kind::snoop_share : Message::Kind::snoop_invalidate,
               none, core, times.departs, times.takes_effect);
      if (copy.state != copy.before) observer_->on_state(core, line_.id, copy.state, times.takes_effect);
    }
    respond(core, rule.action, times);
  }

  void respond(CoreId core, CacheAction action, const Timing::Snooped& times) {
    const bool writes_back =
        action == CacheAction::supply_and_write_back && row_.snoop == Snooping::share_leader;
    const bool supplies = writes_back || action == CacheAction::supply_data;
    require(supplies || (action == CacheAction::acknowledge && row_.answer != Answer::leader_data));
    const bool forwards = row_.answer == Answer::leader_data && homes_.rules_.forwards_directly;
    if (forwards) {
      arrives_ = timing_.from_core(core, times.responds);
      announce(Message::Kind::data, core, request_.core, times.responds, arrives_);
      // When the line moves whole, the new owner's acknowledgement is all that the home needs.
      if (row_.snoop == Snooping::invalidate) return;
    }
    const bool data_to_home = writes_back || (supplies && !forwards);
    announce(data_to_home ? Message::Kind::data : Message::Kind::acknowledge, core, none, times.responds,
             times.response_at_home);
  }

  void answer() {
    switch (row_.answer) {
      case Answer::home_data: return send_data();
      case Answer::leader_data:
        require(row_.snoop != Snooping::nobody);
        if (!homes_.rules_.forwards_directly) reply(Message::Kind::data, timing_.ready());
        return;
      case Answer::grant: return reply(Message::Kind::grant, timing_.ready());
      case Answer::refusal: return reply(Message::Kind::refusal, timing_.ready());
      case Answer::atomic_result:
        reply(Message::Kind::far_result, timing_.far_result_ready());
        move_line_to(request_.cluster, homes_.links_.socket_of(request_));
        return;
      case Answer::next_turn: return;
      case Answer::impossible: report_faulty_table();
    }
  }

  // The home sends each cluster one copy of a Shared line, and the cluster's cache serves its other readers.
  void send_data() {
    if (row_.busy_until == BusyUntil::read_done && homes_.links_.has_cluster_caches &&
        line_.cluster == none) {
      for (CoreId core = line_.leader; core != none; core = line_.copies[core].next_holder) {
        if (homes_.links_.cluster_of(core) != request_.cluster) continue;
        arrives_ = timing_.from_cluster(core);
        return announce(Message::Kind::data, none, request_.core, timing_.data_ready(), arrives_);
      }
    }
    reply(Message::Kind::data, timing_.data_ready());
  }

  void reply(Message::Kind kind, Picoseconds departs) {
    arrives_ = timing_.from_home(departs);
    announce(kind, none, request_.core, departs, arrives_);
  }

  void fill(CacheEvent event) {
    Copy& copy = line_.copies[request_.core];
    const CacheRule rule = homes_.protocol_.in_cache(copy.state, event);
    require(rule.action == CacheAction::take_line);
    if (copy.state == LineState::invalid) copy.valid_from = arrives_;
    copy.change(rule.next, arrives_);
    if (observer_ != nullptr) observer_->on_state(request_.core, line_.id, copy.state, arrives_);

    const bool alone = line_.leader == none;
    if (homes_.has_clusters_) note_place_of_holder(alone);
    const bool leads = alone || line_.leader_state() == LineState::shared;
    CoreId& link = leads ? line_.leader : line_.copies[line_.leader].next_holder;
    copy.next_holder = link;
    link = request_.core;
  }

  void note_place_of_holder(bool alone) {
    const int socket = homes_.links_.socket_of(request_);
    if (line_.cluster != request_.cluster) line_.in_cluster_since = arrives_;
    move_line_to(alone || line_.cluster == request_.cluster ? request_.cluster : none,
                 alone || line_.socket == socket ? socket : none);
  }

  void move_line_to(int cluster, int socket) {
    if (line_.cluster == cluster && line_.socket == socket) return;
    line_.cluster = cluster;
    line_.socket = socket;
    if (homes_.links_.has_cluster_caches) homes_.reroute_unsent(line_);
  }

  void announce(Message::Kind kind, CoreId from, CoreId to, Picoseconds departs, Picoseconds arrives) const {
    if (observer_ != nullptr)
      observer_->on_message({kind, line_.id, request_.cpu, from, to, departs, arrives});
  }

  Homes& homes_;
  DirectoryEntry& line_;
  const HomeRule row_;
  const Kind kind_;
  CoherenceObserver* observer_;
  const Request& request_;
  Timing timing_;
  Snoop* next_snoop_;
  Picoseconds first_snoop_departs_ = never;
  Picoseconds arrives_ = 0;
};

}  // namespace spinlab
