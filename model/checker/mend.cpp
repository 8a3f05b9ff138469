#include "checker/mend.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "checker/search/replay.h"
#include "program/orders.h"

namespace spinlab::checker {
namespace {

int strength_of(Order order) {
  return acquires(order) + releases(order) + (order == Order::seq_cst ? 2 : 0);
}

int strength_of(Orders orders) {
  return 4 * strength_of(orders.order) + strength_of(orders.failure);
}

// Weakest first. A CAS that is written with one order keeps to one.
std::vector<Orders> stronger_orders(const Site& site) {
  std::vector<Orders> found = site.choices();
  std::erase_if(found, [&](Orders choice) {
    const Orders usual{choice.order, implied_failure_order(choice.order)};
    const bool is_usual = site.names_failure_order()
                              ? is_at_most(choice, usual) || choice.failure == site.orders[0].failure
                              : choice == usual;
    return !is_usual || site.orders == std::vector{choice} ||
           !std::ranges::all_of(site.orders, [&](Orders written) { return is_at_most(written, choice); });
  });
  std::ranges::stable_sort(found, {}, [](Orders choice) { return strength_of(choice); });
  return found;
}

bool is_at_most(const Reordering& a, const Reordering& b) {
  return std::ranges::all_of(a, [&](const auto& change) {
    return b.contains(change.first) && is_at_most(change.second, b.at(change.first));
  });
}

// A counterexample-guided search. It proposes the least change that rules out every counterexample so far,
// which takes only replays, and then checks that proposal in full. If it is broken, there is one more
// counterexample.
class Mender {
 public:
  Mender(const Request& request, Trials trials, const Findings& broken)
      : request_(request), trials_(std::move(trials)) {
    // The trial that failed is the likeliest to fail again.
    std::swap(trials_.each[0], trials_.each[broken.failed_trial]);
    failures_.push_back({{}, 0, *broken.counterexample});
    for (const auto& [name, site] : sites_of(trials_)) {
      const std::vector<Orders> choices = stronger_orders(site);
      if (choices.empty()) continue;
      candidates_.push_back(
          {name, choices, strength_of(site.orders[0]), !broken.coverage.is_in_subject(request, name)});
      strongest_[name] = choices.back();
    }
    // several_changes() drops the earlier ones first.
    std::ranges::stable_partition(candidates_, &Candidate::is_foreign);
  }

  Mending run() {
    while (!is_refuted(strongest_)) {
      std::optional<Reordering> proposal = one_change();
      if (!proposal) proposal = several_changes();
      Findings findings = explore_trials(request_, reordered(trials_, *proposal));
      if (!findings.counterexample) add_long_schedules(findings, request_, trials_);
      if (findings.is_from_schedule) break;
      if (findings.report.verdict == Verdict::verified) return {Mend::found, *proposal};
      if (!findings.counterexample) return {Mend::unfinished};
      failures_.push_back({*proposal, findings.failed_trial, *std::move(findings.counterexample)});
    }
    return {Mend::impossible};
  }

 private:
  struct Candidate {
    SiteName name;
    std::vector<Orders> choices;
    int strength;     // as written
    bool is_foreign;  // in a workload or another lock, which is changed only as a last resort
    bool may_do_alone = true;
  };

  struct KnownFailure {
    Reordering orders;
    std::size_t trial;
    Counterexample counterexample;
  };

  [[nodiscard]] bool is_refuted(const Reordering& changes) const {
    return std::any_of(failures_.rbegin(), failures_.rend(), [&](const KnownFailure& failure) {
      if (is_at_most(changes, failure.orders)) return true;
      const Trial& trial = trials_.each[failure.trial];
      const Program program = reordered(trial.program, changes);
      const Slice slice = slice_of(program, trial.size.threads, false);
      return replay(failure.counterexample, program, slice, trial.size, request_.memory).has_value();
    });
  }

  std::optional<Reordering> one_change() {
    std::optional<Reordering> best;
    std::tuple<bool, int, int> least_cost;
    for (Candidate& site : candidates_) {
      site.may_do_alone = site.may_do_alone && !is_refuted({{site.name, site.choices.back()}});
      if (!site.may_do_alone) continue;
      const Orders orders = *std::find_if(site.choices.begin(), site.choices.end() - 1,
                                          [&](Orders choice) { return !is_refuted({{site.name, choice}}); });
      const std::tuple cost(site.is_foreign, strength_of(orders) - site.strength, strength_of(orders));
      if (best && cost >= least_cost) continue;
      best = Reordering{{site.name, orders}};
      least_cost = cost;
    }
    return best;
  }

  // Starts from seq_cst everywhere. That is given up first, so that no site keeps it to spare another an
  // acquire.
  [[nodiscard]] Reordering several_changes() const {
    Reordering changes = strongest_;
    const auto tries = [&](const SiteName& name, std::optional<Orders> orders) {
      Reordering fewer = changes;
      fewer.erase(name);
      if (orders) fewer[name] = *orders;
      if (is_refuted(fewer)) return false;
      changes = std::move(fewer);
      return true;
    };
    for (const Candidate& site : candidates_) {
      const auto below = std::find_if(site.choices.rbegin(), site.choices.rend(),
                                      [](Orders choice) { return choice.order != Order::seq_cst; });
      tries(site.name, below == site.choices.rend() ? std::nullopt : std::optional(*below));
    }
    for (const Candidate& site : candidates_) {
      if (!changes.contains(site.name) || tries(site.name, std::nullopt)) continue;
      for (const Orders choice : site.choices) {
        const Orders now = changes.at(site.name);
        if (choice == now || (is_at_most(choice, now) && tries(site.name, choice))) break;
      }
    }
    return changes;
  }

  const Request& request_;
  Trials trials_;
  std::vector<Candidate> candidates_;
  Reordering strongest_;
  std::vector<KnownFailure> failures_;
};

}  // namespace

Mending mend(const Request& request, const Trials& trials, const Findings& broken) {
  if (broken.is_from_schedule || request.memory == MemoryModel::sc) return {Mend::impossible};
  return Mender(request, trials, broken).run();
}

}  // namespace spinlab::checker
