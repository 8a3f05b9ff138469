#include "checker/relax.h"

#include <algorithm>
#include <map>
#include <utility>

#include "checker/trials.h"
#include "program/opcodes.h"
#include "program/orders.h"

namespace spinlab::checker {
namespace {

struct Orders {
  Order order;
  Order failure;
};

bool is_at_most(Order a, Order b) {
  return b == Order::seq_cst ||
         (a != Order::seq_cst && (acquires(b) || !acquires(a)) && (releases(b) || !releases(a)));
}

// Each comes after all that are weaker than it, so the first that passes cannot be weakened.
std::vector<Orders> weaker_than(const OrderSite& site) {
  std::vector<Orders> found;
  if (site.order == Order::plain) return found;
  for (const Order order : all_orders) {
    if (!allows(site.op, order) || !is_at_most(order, site.order)) continue;
    if (site.op != Op::cas) {
      if (order != site.order) found.push_back({order, implied_failure_order(order)});
      continue;
    }
    for (const Order failure : {Order::relaxed, Order::acquire, Order::seq_cst}) {
      if (is_at_most(failure, site.failure_order) && (order != site.order || failure != site.failure_order))
        found.push_back({order, failure});
    }
  }
  return found;
}

std::string orders_of(const OrderSite& site) {
  std::string text(name_of(site.order));
  if (site.op == Op::cas && site.failure_order != implied_failure_order(site.order))
    text += ", " + std::string(name_of(site.failure_order));
  return text;
}

void reorder(Trials& trials, const SiteName& name, Orders orders) {
  for (Trial& trial : trials.each) {
    for (int site = 0; site < std::ssize(trial.program.order_sites); ++site) {
      if (site_name(trial.program, trial.program.order_sites[site]) == name)
        set_orders(trial.program, site, orders.order, orders.failure);
    }
  }
}

// The sources and the order sites of the locks in all trials, in the order of the text.
Program lock_text(const Trials& trials) {
  std::map<SiteName, std::pair<OrderSite, const SourceText*>> sites;
  for (const Trial& trial : trials.each) {
    const Program& program = trial.program;
    for (const Instruction& i : program.code) {
      if (!is_access(i.op) && i.op != Op::fence) continue;
      const OrderSite& site = program.order_sites[i.target];
      const SourceText& source = program.sources[site.source];
      if (!source.name.starts_with("workload")) sites.try_emplace(site_name(program, site), site, &source);
    }
  }
  Program text;
  std::string last_source;
  for (const auto& [name, found] : sites) {
    if (std::exchange(last_source, name.source) != name.source) text.sources.push_back(*found.second);
    text.order_sites.push_back(found.first);
    text.order_sites.back().source = static_cast<int>(text.sources.size()) - 1;
  }
  return text;
}

std::vector<RelaxedLine> changed_lines(const Program& text) {
  std::vector<RelaxedLine> changed;
  for (int number = 0; number < std::ssize(text.sources); ++number) {
    const SourceText& source = text.sources[number];
    const std::vector<std::string> lines = lines_with_orders(text, number);
    for (int line = 0; line < std::ssize(lines); ++line) {
      if (lines[line] == source.lines[line]) continue;
      changed.push_back(
          {source.file, source.first_line + line, std::string(source.first_column - 1, ' ') + lines[line]});
    }
  }
  return changed;
}

}  // namespace

Relaxation relax(const Request& request, const std::function<void(int, int)>& on_site) {
  Trials trials = compile_trials(request);
  std::set<SiteName> reached;
  Relaxation result{check_trials(request, trials, reached)};
  if (result.report.verdict != Verdict::verified) return result;

  Program text = lock_text(trials);
  const int count = static_cast<int>(text.order_sites.size());
  for (int number = 0; number < count; ++number) {
    if (on_site) on_site(number, count);
    const OrderSite& site = text.order_sites[number];
    const SourceText& source = text.sources[site.source];
    const SiteName name = site_name(text, site);
    RelaxedOrder entry{.file = source.file,
                       .line = source.first_line + site.line,
                       .column = source.first_column + site.column,
                       .before = orders_of(site),
                       .was_reached = reached.contains(name) || site.order == Order::relaxed};
    for (const Orders orders : entry.was_reached ? weaker_than(site) : std::vector<Orders>{}) {
      Trials weakened = trials;
      reorder(weakened, name, orders);
      std::set<SiteName> reached_now;
      Report report = check_trials(request, weakened, reached_now);
      if (report.verdict == Verdict::verified) {
        trials = std::move(weakened);
        result.report = std::move(report);
        set_orders(text, number, orders.order, orders.failure);
        break;
      }
      entry.is_weakest &= report.verdict == Verdict::broken;
      if (report.violation) entry.prevents = report.violation;
    }
    entry.after = orders_of(site);
    result.orders.push_back(std::move(entry));
  }
  result.lines = changed_lines(text);
  return result;
}

}  // namespace spinlab::checker
