#include "program/compiler/arguments.h"

#include "program/compiler/builtins.h"
#include "program/compiler/lexer.h"
#include "program/compiler/program_limits.h"
#include "program/orders.h"

namespace spinlab::language {

void check_argument_count(const Expression& call, std::size_t fewest, std::size_t most) {
  const std::size_t given = call.operands.size() - (call.kind == Expression::Kind::method ? 1 : 0);
  if (given >= fewest && given <= most) return;
  std::string wanted = std::to_string(fewest);
  if (most > fewest) wanted += (most == fewest + 1 ? " or " : " to ") + std::to_string(most);
  fail(call.at, in_quotes(call.name) + " takes " + wanted + (wanted == "1" ? " argument" : " arguments") +
                    ", not " + std::to_string(given));
}

std::string flaw_in_order(const Expression& call, std::size_t index, std::string_view text) {
  const bool is_for_failure = index > call.builtin->required.size();
  const Op op = is_for_failure ? Op::load : call.builtin->op;
  const std::optional<Order> given = order_named(text);
  const auto suits = [&](Order order) {
    return allows(op, order) && (!is_for_failure || order != Order::plain);
  };
  if (given && suits(*given)) return "";
  std::vector<std::string> allowed;
  std::string list;
  for (const Order order : written_orders) {
    if (!suits(order)) continue;
    list += allowed.empty() ? "" : order == written_orders.back() ? " or " : ", ";
    list += allowed.emplace_back(name_of(order));
  }
  return "the order of " + (is_for_failure ? "a CAS that fails" : call.name + "()") + " is " + list +
         ", not " + in_quotes(text) + (given ? "" : suggestion(text, allowed));
}

void check_tally_name(const Expression& argument) {
  const std::string& name = argument.name;
  if (argument.kind != Expression::Kind::text) fail(argument.at, "expected a name in double quotes");
  if (name.empty() || name.size() > longest_name ||
      !std::all_of(name.begin(), name.end(), is_name_character)) {
    fail(argument.at, "this becomes part of a metric's name, so it must be 1 to " +
                          std::to_string(longest_name) + " letters, digits and underscores");
  }
}

}  // namespace spinlab::language
