#include "checker/relax.h"

#include <algorithm>
#include <utility>

#include "checker/conclusion.h"
#include "checker/notes.h"

namespace spinlab::checker {
namespace {

// Each comes after all that are weaker than it, so the first that passes cannot be weakened.
std::vector<Orders> weaker_orders(const Site& site) {
  std::vector<Orders> found = site.choices();
  std::erase_if(found, [&](Orders choice) {
    return site.orders == std::vector{choice} ||
           !std::ranges::all_of(site.orders, [&](Orders written) { return is_at_most(choice, written); });
  });
  return found;
}

}  // namespace

Relaxation relax(const Request& request, const std::function<void(int, int)>& on_site) {
  const Trials trials = compile_trials(request);
  Findings findings = explore_trials(request, trials);
  add_long_schedules(findings, request, trials);
  Relaxation result{conclude(request, trials, findings)};
  if (result.report.verdict != Verdict::verified) return result;

  Sites sites = sites_of(trials);
  // Another lock's lines, even those of one inside this one, serve other callers too.
  std::erase_if(sites,
                [&](const auto& entry) { return !findings.coverage.is_in_subject(request, entry.first); });
  const std::map<SiteName, std::string> needed = findings.coverage.sites_needed_by_the_rest(request, trials);
  Reordering changes;
  for (const auto& [name, site] : sites) {
    if (on_site) on_site(static_cast<int>(result.orders.size()), static_cast<int>(sites.size()));
    const std::vector<Orders> choices = weaker_orders(site);
    RelaxedOrder entry{site.change_to(site.orders[0])};
    entry.before = entry.after;
    entry.was_reached = findings.coverage.is_reached(name) || site.orders[0].order == Order::relaxed;
    if (!choices.empty() && needed.contains(name)) entry.needed_by = needed.at(name);
    entry.is_weakest = entry.was_reached && entry.needed_by.empty();
    for (const Orders orders : entry.is_weakest ? choices : std::vector<Orders>{}) {
      Reordering weaker = changes;
      weaker[name] = orders;
      const Findings tried = explore_trials(request, reordered(trials, weaker));
      if (tried.report.verdict == Verdict::verified) {
        static_cast<OrderChange&>(entry) = site.change_to(orders);
        changes = std::move(weaker);
        result.report.sizes = tried.report.sizes;
        result.report.states = tried.report.states;
        for (const std::string& note : tried.report.notes) add_note(result.report.notes, note);
        break;
      }
      entry.is_weakest &= tried.counterexample.has_value();
      if (tried.counterexample) entry.prevents = tried.counterexample->failure.violation;
    }
    result.orders.push_back(std::move(entry));
  }
  result.report.lines = changed_lines(sites, changes);
  return result;
}

}  // namespace spinlab::checker
