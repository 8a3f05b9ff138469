#include "program/orders.h"

#include <algorithm>
#include <tuple>

#include "program/opcodes.h"
#include "settings/units.h"

namespace spinlab {
namespace {

std::string orders_as_arguments(const OrderSite& site) {
  const auto argument = [](Order order) { return '"' + std::string(name_of(order)) + '"'; };
  std::string text = (site.op == Op::fence ? "" : ", ") + argument(site.order);
  if (site.op == Op::cas && site.failure_order != implied_failure_order(site.order))
    text += ", " + argument(site.failure_order);
  return text;
}

}  // namespace

std::string_view name_of(Order order) {
  switch (order) {
    case Order::relaxed: return "relaxed";
    case Order::acquire: return "acquire";
    case Order::release: return "release";
    case Order::acq_rel: return "acq_rel";
    case Order::seq_cst: return "seq_cst";
    case Order::plain: return "plain";
  }
  return "";
}

std::optional<Order> order_named(std::string_view name) {
  for (const Order order : written_orders) {
    if (name_of(order) == lower_case(name)) return order;
  }
  return std::nullopt;
}

bool allows(Op op, Order order) {
  if (order == Order::plain) return op == Op::load || op == Op::store;
  if (op == Op::fence || order == Order::seq_cst) return true;
  return (reads_memory(op) || !acquires(order)) && (writes_memory(op) || !releases(order));
}

Order default_order(Op op) {
  if (op == Op::fence || is_atomic(op)) return Order::seq_cst;
  return reads_memory(op) ? Order::acquire : Order::release;
}

Order implied_failure_order(Order order) {
  if (order == Order::seq_cst) return order;
  return acquires(order) ? Order::acquire : Order::relaxed;
}

void take_orders(Instruction& instruction, const OrderSite& site) {
  Order order = site.order;
  if (is_atomic(site.op) && instruction.op == Op::load) {
    order = Order::relaxed;
  } else if (is_atomic(site.op) && instruction.op == Op::load_exclusive) {
    order = implied_failure_order(order);
    if (site.op == Op::cas && order != Order::seq_cst && acquires(site.failure_order))
      order = site.failure_order;
  } else if (is_atomic(site.op) && instruction.op == Op::store_exclusive && order != Order::seq_cst) {
    order = releases(order) ? Order::release : Order::relaxed;
  }
  instruction.order = order;
  instruction.failure_order = site.failure_order;
}

void set_orders(Program& program, int site, Order order, Order failure_order) {
  OrderSite& written = program.order_sites[site];
  written.order = order;
  written.failure_order = failure_order;
  written.changed = true;
  for (Instruction& instruction : program.code) {
    const bool has_order = is_access(instruction.op) || instruction.op == Op::fence;
    if (has_order && instruction.target == site) take_orders(instruction, written);
  }
}

std::vector<std::string> lines_with_orders(const Program& program, int source) {
  std::vector<OrderSite> sites = program.order_sites;
  std::erase_if(sites, [&](const OrderSite& site) { return site.source != source || !site.changed; });
  // From the end, so that no change moves the text of the next.
  std::sort(sites.begin(), sites.end(), [](const OrderSite& a, const OrderSite& b) {
    return std::tie(a.orders_end.line, a.orders_end.column) >
           std::tie(b.orders_end.line, b.orders_end.column);
  });
  std::vector<std::string> lines = program.sources[source].lines;
  for (const OrderSite& site : sites) {
    const auto [first, begin] = site.orders_begin;
    const auto [last, end] = site.orders_end;
    const std::string rest = lines[last].substr(end);
    lines[first].resize(begin);
    std::fill(lines.begin() + first + 1, lines.begin() + last + 1, "");
    lines[first] += orders_as_arguments(site);
    lines[last] += rest;
  }
  return lines;
}

}  // namespace spinlab
