#include "checker/sites.h"

#include <algorithm>
#include <utility>

#include "program/opcodes.h"
#include "program/orders.h"

namespace spinlab::checker {
namespace {

bool is_at_most(Order a, Order b) {
  return b == Order::seq_cst ||
         (a != Order::seq_cst && (acquires(b) || !acquires(a)) && (releases(b) || !releases(a)));
}

std::string text_of(Orders orders) {
  std::string text(name_of(orders.order));
  if (orders.failure != implied_failure_order(orders.order))
    text += ", " + std::string(name_of(orders.failure));
  return text;
}

}  // namespace

std::string source_name(const SourceText& source) {
  return source.name + "\n" + source.file;
}

SiteName site_name(const Program& program, const OrderSite& site) {
  return {source_name(program.sources[site.source]), site.line, site.column};
}

bool is_at_most(Orders a, Orders b) {
  return is_at_most(a.order, b.order) && is_at_most(a.failure, b.failure);
}

bool Site::names_failure_order() const {
  const auto [first, begin] = written.orders_begin;
  const auto [last, end] = written.orders_end;
  if (written.op != Op::cas || first != last) return written.op == Op::cas;
  return std::ranges::count(source.lines[first].substr(begin, end - begin), ',') > 1;
}

std::vector<Orders> Site::choices() const {
  std::vector<Orders> found;
  for (const Order order : all_orders) {
    if (!allows(written.op, order)) continue;
    for (const Order failure : {Order::relaxed, Order::acquire, Order::seq_cst}) {
      if (written.op == Op::cas || failure == implied_failure_order(order)) found.push_back({order, failure});
    }
  }
  return found;
}

OrderChange Site::change_to(Orders after) const {
  // Of the builds' orders, the one that shows a difference.
  const Orders before = orders.front() == after ? orders.back() : orders.front();
  return {source.file, source.first_line + written.line, source.first_column + written.column,
          text_of(before), text_of(after)};
}

Sites sites_of(const Trials& trials) {
  Sites sites;
  std::vector<SiteName> plain;
  for (const Trial& trial : trials.each) {
    const Program& program = trial.program;
    for (const Instruction& i : program.code) {
      if (!is_access(i.op) && i.op != Op::fence) continue;
      const OrderSite& written = program.order_sites[i.target];
      const SiteName name = site_name(program, written);
      if (written.order == Order::plain) plain.push_back(name);
      if (!sites.contains(name)) sites[name] = {written, program.sources[written.source]};
      const Orders orders{written.order, written.op == Op::cas ? written.failure_order
                                                               : implied_failure_order(written.order)};
      if (std::ranges::count(sites[name].orders, orders) == 0) sites[name].orders.push_back(orders);
    }
  }
  for (const SiteName& name : plain) sites.erase(name);
  return sites;
}

Program reordered(Program program, const Reordering& changes) {
  for (int site = 0; site < std::ssize(program.order_sites); ++site) {
    const auto change = changes.find(site_name(program, program.order_sites[site]));
    if (change != changes.end()) set_orders(program, site, change->second.order, change->second.failure);
  }
  return program;
}

Trials reordered(Trials trials, const Reordering& changes) {
  for (Trial& trial : trials.each) trial.program = reordered(std::move(trial.program), changes);
  return trials;
}

std::vector<ChangedLine> changed_lines(const Sites& sites, const Reordering& changes) {
  // For each source, a program of nothing but its text and its changed sites.
  std::map<std::string, Program> texts;
  for (const auto& [name, orders] : changes) {
    const Site& site = sites.at(name);
    Program& text = texts[name.source];
    text.sources = {site.source};
    text.order_sites.emplace_back(site.written).source = 0;
    set_orders(text, static_cast<int>(text.order_sites.size()) - 1, orders.order, orders.failure);
  }
  std::vector<ChangedLine> changed;
  for (const auto& [name, text] : texts) {
    const SourceText& source = text.sources[0];
    const std::vector<std::string> lines = lines_with_orders(text, 0);
    for (int line = 0; line < std::ssize(lines); ++line) {
      if (lines[line] == source.lines[line]) continue;
      changed.push_back(
          {source.file, source.first_line + line, std::string(source.first_column - 1, ' ') + lines[line]});
    }
  }
  return changed;
}

}  // namespace spinlab::checker
