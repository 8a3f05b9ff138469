#include "coherence/coherence.h"

namespace spinlab {

// One request's turn at its home: the messages that it causes, and when each arrives.
class Coherence::Transaction {
 public:
  Transaction(Coherence& fabric, LineId line, CpuId cpu)
      : fabric_(fabric),
        rules_(fabric.machine_.coherence),
        id_(line),
        line_(fabric.lines_[line]),
        cpu_(cpu),
        requester_(fabric.requesters_[cpu]),
        copy_(fabric.copy_of(requester_.core, line)),
        site_(fabric.site_for(requester_, line_)),
        to_requester_(fabric.site_to_core_.at(site_, requester_.core)),
        // A request sent to its cluster's cache travels on if the line has left the cluster since.
        starts_(std::max(fabric.queue_.now(), requester_.departed + to_requester_)),
        looked_up_(starts_ + rules_.home_lookup) {}

  Service run() {
    const bool has_copy = copy_.state != Mesi::invalid;
    // A monitor must not mistake the new copy for the one that it was watching.
    if (!has_copy) fabric_.lose_monitors(requester_.core, id_, none);
    switch (requester_.kind) {
      case RequestKind::share: share(); break;
      case RequestKind::own: own(rules_.hold); break;
      case RequestKind::own_exclusively: own(std::max(rules_.hold, rules_.exclusive_hold)); break;
      case RequestKind::upgrade: has_copy ? own(rules_.hold) : refuse(); break;
      case RequestKind::far_atomic: run_at_home(); break;
    }
    if (fabric_.observer_ != nullptr && !line_.far_atomic_begun) [[unlikely]] {
      fabric_.observer_->on_service(cpu_, id_, requester_.kind, starts_, line_.home_free_at);
    }
    return {line_.far_atomic_begun ? CpuId(none) : cpu_, arrives_, {fabric_.snoops_.data(), snoop_count_}};
  }

 private:
  void share() {
    if (line_.first_holder == none) {
      reply(Message::Kind::data, looked_up_ + rules_.home_read);
      become_owner(Stimulus::fill_alone, rules_.hold);
      return;
    }
    line_.home_free_at = starts_ + rules_.read_occupancy;
    if (line_.owned) {
      // The home needs the owner's data before it can answer the next reader itself.
      line_.home_free_at = std::max(line_.home_free_at, fetch_from_owner(Stimulus::other_read));
    } else {
      reply(Message::Kind::data, looked_up_ + rules_.home_read);
    }
    fill(Stimulus::fill_shared);
    copy_.next_holder = line_.first_holder;
    line_.first_holder = requester_.core;
    line_.owned = false;
    if (line_.cluster != requester_.cluster) line_.cluster = none;
  }

  void own(Picoseconds hold) {
    if (line_.owned) {
      fetch_from_owner(Stimulus::other_write);
    } else if (copy_.state == Mesi::invalid) {
      reply(Message::Kind::data, std::max(looked_up_ + rules_.home_read, invalidate_all_but(none)));
    } else {
      reply(Message::Kind::grant, invalidate_all_but(requester_.core));
    }
    become_owner(Stimulus::fill_owned, hold);
  }

  void refuse() {
    reply(Message::Kind::refusal, looked_up_);
    line_.home_free_at = looked_up_;
  }

  // Two turns if the line is cached anywhere: nobody may read the old value once the new one is written.
  void run_at_home() {
    line_.far_atomic_begun = line_.first_holder != none;
    if (line_.far_atomic_begun) {
      line_.home_free_at = invalidate_all_but(none);
      line_.first_holder = none;
      line_.owned = false;
      return;
    }
    const Picoseconds fetch = fetch_from_other_cluster();
    reply(Message::Kind::far_result, looked_up_ + fetch);
    line_.home_free_at = starts_ + fetch + rules_.far_occupancy;
    line_.cluster = requester_.cluster;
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

  // Returns when the owner's answer reaches the home.
  Picoseconds fetch_from_owner(Stimulus stimulus) {
    const CoreId owner = line_.first_holder;
    const Picoseconds answers = snoop(owner, stimulus, looked_up_);
    const Picoseconds at_home = answers + from_site(owner);
    if (rules_.forwards_directly) {
      arrives_ = answers + fabric_.core_to_core_.at(owner, requester_.core);
      announce(Message::Kind::data, owner, requester_.core, answers, arrives_);
      if (stimulus == Stimulus::other_read) announce(Message::Kind::data, owner, none, answers, at_home);
    } else {
      announce(Message::Kind::data, owner, none, answers, at_home);
      reply(Message::Kind::data, at_home);
    }
    return at_home;
  }

  // Returns when the last acknowledgement reaches the home.
  Picoseconds invalidate_all_but(CoreId spared) {
    Picoseconds departs = looked_up_;
    Picoseconds all_answered = looked_up_;
    for (CoreId core = line_.first_holder; core != none; core = fabric_.copy_of(core, id_).next_holder) {
      if (core == spared) continue;
      const Picoseconds answers = snoop(core, Stimulus::other_write, departs);
      announce(line_.owned ? Message::Kind::data : Message::Kind::acknowledge, core, none, answers,
               answers + from_site(core));
      all_answered = std::max(all_answered, answers + from_site(core));
      departs += rules_.invalidation_gap;
    }
    return all_answered;
  }

  // Returns when the core's answer leaves it.
  Picoseconds snoop(CoreId core, Stimulus stimulus, Picoseconds departs) {
    Copy& copy = fabric_.copy_of(core, id_);
    // The instruction that asked for a line always gets to use it.
    const Picoseconds keeps_until = std::max(line_.owner_keeps_until, copy.valid_from + 1);
    copy.changes_at = std::max(departs + from_site(core), keeps_until);
    copy.before = copy.state;
    copy.state = transition(copy.state, stimulus).next;
    fabric_.snoops_[snoop_count_++] = {core, copy.state, copy.changes_at};
    if (fabric_.observer_ != nullptr) [[unlikely]] {
      const bool shares = stimulus == Stimulus::other_read;
      announce(shares ? Message::Kind::snoop_share : Message::Kind::snoop_invalidate, none, core, departs,
               copy.changes_at);
      fabric_.observer_->on_state(core, id_, copy.state, copy.changes_at);
    }
    return copy.changes_at + rules_.owner_response;
  }

  void reply(Message::Kind kind, Picoseconds departs) {
    arrives_ = departs + to_requester_;
    announce(kind, none, requester_.core, departs, arrives_);
  }

  void fill(Stimulus stimulus) {
    if (copy_.state == Mesi::invalid) copy_.valid_from = arrives_;
    copy_.changes_at = arrives_;
    copy_.before = copy_.state;
    copy_.state = transition(copy_.state, stimulus).next;
    if (fabric_.observer_ != nullptr) [[unlikely]] {
      fabric_.observer_->on_state(requester_.core, id_, copy_.state, arrives_);
    }
  }

  // The home may not snoop the new owner until it knows that the line is there. So an owner keeps hitting
  // for a round trip at least, and one tenure can serve several atomics.
  void become_owner(Stimulus stimulus, Picoseconds hold) {
    fill(stimulus);
    copy_.next_holder = none;
    line_.first_holder = requester_.core;
    line_.owned = true;
    line_.cluster = requester_.cluster;
    line_.owner_keeps_until = arrives_ + std::max<Picoseconds>(hold, 1);
    line_.home_free_at = arrives_ + to_requester_;
    announce(Message::Kind::acknowledge, requester_.core, none, arrives_, line_.home_free_at);
  }

  [[nodiscard]] Picoseconds from_site(CoreId core) const { return fabric_.site_to_core_.at(site_, core); }

  void announce(Message::Kind kind, CoreId from, CoreId to, Picoseconds departs, Picoseconds arrives) const {
    if (fabric_.observer_ != nullptr) [[unlikely]] {
      fabric_.observer_->on_message({kind, id_, cpu_, from, to, departs, arrives});
    }
  }

  Coherence& fabric_;
  const CoherenceRules& rules_;
  LineId id_;
  Line& line_;
  CpuId cpu_;
  const Requester& requester_;
  Copy& copy_;
  HomeId site_;
  Picoseconds to_requester_;
  Picoseconds starts_;
  Picoseconds looked_up_;
  Picoseconds arrives_ = 0;
  std::size_t snoop_count_ = 0;
};

[[gnu::flatten]] Service Coherence::serve(LineId line) {
  Line& entry = lines_[line];
  if (machine_.coherence.arbitration == Arbitration::random && !entry.far_atomic_begun) {
    queues_.draw_front(entry.waiting, queue_.now(), random_);
  }
  const Service service = Transaction(*this, line, queues_.front(entry.waiting).cpu).run();
  if (service.answered != none) queues_.pop(entry.waiting);
  if (entry.waiting.size != 0) {
    queue_.schedule(first_event_ + line, std::max(entry.home_free_at, queues_.front(entry.waiting).arrives));
  }
  return service;
}

}  // namespace spinlab
