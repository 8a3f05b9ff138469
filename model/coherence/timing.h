#pragma once

#include <algorithm>

#include "coherence/interconnect.h"

namespace spinlab {

// When each message of one transaction leaves and arrives, and how long it keeps the home busy.
// Transaction decides which messages there are.
class Timing {
 public:
  struct Snooped {
    Picoseconds departs;  // from the home
    Picoseconds takes_effect;
    Picoseconds responds;
    Picoseconds response_at_home;
  };

  Timing(const CoherenceRules& rules, const Interconnect& links, Picoseconds now, DirectoryEntry& line,
         const Request& request, Dice dice)
      : rules_(rules),
        links_(links),
        now_(now),
        line_(line),
        request_(request),
        dice_(dice),
        pace_(links.draw_pace(dice_)),
        from_site_(links.distances_for(request, line)),
        to_requester_(from_site_[request.core]),
        // A request sent to its cluster's cache travels on if the line has left the cluster since.
        request_arrived_(request.departs() + to_requester_),
        starts_(std::max({now, request_arrived_, home_free_at()})),
        looked_up_(starts_ + rules.home_lookup),
        next_snoop_departs_(looked_up_),
        snoops_answered_(looked_up_) {}

  [[nodiscard]] Picoseconds starts() const { return starts_; }
  // When the home has looked the line up, and has the answers to any snoops.
  [[nodiscard]] Picoseconds ready() const { return snoops_answered_; }
  [[nodiscard]] Picoseconds data_ready() const { return std::max(looked_up_ + rules_.home_read, ready()); }

  Snooped snoop(CoreId core) {
    const Picoseconds distance = from_site_[core];
    const Picoseconds departs = next_snoop_departs_;
    next_snoop_departs_ += rules_.invalidation_gap;
    // The instruction that asked for a line always gets to use it.
    const Picoseconds keeps_until = std::max(line_.owner_keeps_until, line_.copies[core].valid_from + 1);
    const Picoseconds lands = std::max(departs + distance, keeps_until);
    const Picoseconds responds = lands + pace_.of(rules_.owner_response);
    const Picoseconds takes_effect =
        has_tenure() ? std::clamp(end_of_tenure(core, distance), keeps_until, responds) : lands;
    snoops_answered_ = std::max(snoops_answered_, responds + distance);
    snooped_ = true;
    return {std::min(departs, std::max(now_, takes_effect - distance)), takes_effect, responds,
            responds + distance};
  }

  // These two give the arrival at the requester of a message that leaves at `departs`.
  [[nodiscard]] Picoseconds from_core(CoreId core, Picoseconds departs) const {
    return departs + pace_.of(links_.between_cores(core, request_.core));
  }
  [[nodiscard]] Picoseconds from_home(Picoseconds departs) const { return departs + pace_.of(to_requester_); }

  // The arrival of a copy from the requester's cluster's cache, which serves its readers one at a time.
  // `neighbour` was the last of them. The home has nothing to do.
  [[nodiscard]] Picoseconds from_cluster(CoreId neighbour) {
    const Machine& machine = links_.machine;
    const HomeId cache = machine.cluster_site[request_.cluster * machine.home_count + line_.home];
    served_by_cluster_ = true;
    return std::max(data_ready() + pace_.of(machine.from_site(cache, request_.core)),
                    line_.copies[neighbour].valid_from + rules_.read_occupancy);
  }

  // A far atomic leaves the line in its cluster's cache, and another cluster's must fetch it from there.
  [[nodiscard]] Picoseconds far_result_ready() {
    const Machine& machine = links_.machine;
    if (!links_.has_cluster_caches || line_.cluster == none) return ready();
    const auto distance = [&](int cluster) {
      return machine.from_site(machine.cluster_site[cluster * machine.home_count + line_.home],
                               request_.core);
    };
    cluster_fetch_ = 2 * std::max<Picoseconds>(distance(line_.cluster) - distance(request_.cluster), 0);
    return ready() + cluster_fetch_;
  }

  void occupy_home(BusyUntil busy_until, Picoseconds answer_arrives) {
    line_.state = HomeState::stable;
    switch (busy_until) {
      case BusyUntil::snoops_answered: line_.home_free_at = ready(); break;
      case BusyUntil::read_done:
        line_.home_free_at =
            std::max(starts_ + (served_by_cluster_ ? 0 : rules_.read_occupancy), snooped_ ? ready() : 0);
        break;
      case BusyUntil::atomic_done:
        line_.home_free_at = starts_ + cluster_fetch_ + rules_.far_occupancy;
        break;
      case BusyUntil::requester_acknowledges: await_new_owner(answer_arrives); break;
    }
    line_.next_choice_at = has_tenure() ? line_.owned_from + 1 : line_.home_free_at;
  }

 private:
  [[nodiscard]] bool has_tenure() const { return line_.state == HomeState::granting && links_.has_tenures; }

  // A cluster's cache need not wait while a distant home learns that the line has arrived.
  [[nodiscard]] Picoseconds home_free_at() const {
    if (rules_.cluster_stay == 0 || line_.state != HomeState::granting) return line_.home_free_at;
    return std::min(line_.home_free_at, line_.owned_from + from_site_[line_.leader]);
  }

  // The snoop for a request that is already waiting follows the data without awaiting the acknowledgement.
  // The line still moves on no sooner, so a tenure only divides a turn between use and transit.
  [[nodiscard]] Picoseconds end_of_tenure(CoreId owner, Picoseconds distance) const {
    const Interconnect::Tenure& tenure = links_.tenure_of(owner);
    const Picoseconds mean = tenure.time + tenure.share.of(2 * distance + rules_.home_lookup);
    const Picoseconds could_land = request_arrived_ + rules_.home_lookup + distance;
    return std::max({now_, could_land, line_.owned_from + dice_.exponential(mean)});
  }

  // The home does not move the line again until it knows that it has arrived.
  void await_new_owner(Picoseconds arrives) {
    const Picoseconds exclusive_hold =
        request_.kind == RequestKind::own_exclusively ? rules_.exclusive_hold : 0;
    line_.state = HomeState::granting;
    line_.owned_from = arrives;
    line_.owner_keeps_until = arrives + std::max(std::max<Picoseconds>(rules_.hold, 1), exclusive_hold);
    line_.home_free_at = arrives + to_requester_;
  }

  const CoherenceRules& rules_;
  const Interconnect& links_;
  Picoseconds now_;
  DirectoryEntry& line_;
  const Request& request_;
  Dice dice_;
  Interconnect::Pace pace_;
  const std::int32_t* from_site_;  // by core
  Picoseconds to_requester_;
  Picoseconds request_arrived_;
  Picoseconds starts_;
  Picoseconds looked_up_;
  Picoseconds next_snoop_departs_;
  Picoseconds snoops_answered_;
  Picoseconds cluster_fetch_ = 0;
  bool snooped_ = false;
  bool served_by_cluster_ = false;
};

}  // namespace spinlab
