#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "program/bytecode.h"

namespace spinlab {

// Those of an atomic access, each after all that are weaker.
inline constexpr std::array all_orders{Order::relaxed, Order::acquire, Order::release, Order::acq_rel,
                                       Order::seq_cst};
// Those that a program can name.
inline constexpr std::array written_orders{Order::plain,   Order::relaxed, Order::acquire,
                                           Order::release, Order::acq_rel, Order::seq_cst};

// As the language and C11 spell it: "acq_rel".
std::string_view name_of(Order order);
// Ignores case.
std::optional<Order> order_named(std::string_view name);

// Whether C11 lets this access or fence have the order. A CAS that fails is a load.
bool allows(Op op, Order order);
Order default_order(Op op);
// Of a CAS that is given one order only.
Order implied_failure_order(Order order);

// Gives an instruction the orders of the call that it was made from. Under LL/SC, an atomic's load-exclusive
// does the acquiring and its store-exclusive the releasing. In x86's loops, the CAS does both.
void take_orders(Instruction& instruction, const OrderSite& site);

// Changes one of Program::order_sites, and every instruction that was made from it.
void set_orders(Program& program, int site, Order order, Order failure_order);

// The lines of one of Program::sources, with the orders that set_orders() gave written into them.
std::vector<std::string> lines_with_orders(const Program& program, int source);

}  // namespace spinlab
