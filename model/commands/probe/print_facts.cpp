#include <cstdio>

#include "commands/probe/measure.h"

namespace spinlab::probe {

// Whole numbers survive any spreadsheet, so times are in picoseconds.
void print_facts() {
  const Instructions instructions = measure_instructions();
  const Handoffs handoffs = measure_handoffs([](double) {});
  std::printf(
      "fact,name,value\nhost,arm,%d\nhost,lse,%d\nhost,pinned,%d\nhost,sockets,%d\nhost,megahertz,%.0f\n",
      instructions.arm, instructions.has_lse, handoffs.pinned, handoffs.sockets,
      1000 * instructions.gigahertz);
  for (const auto& [key, ns] : instructions.ns) std::printf("cost,%s,%.0f\n", key.c_str(), 1000 * ns);
  const std::size_t count = handoffs.cpus.size();
  for (std::size_t i = 0; i < count; ++i) {
    std::printf("cpu,%zu,%d\n", i, handoffs.cpus[i]);
    for (std::size_t j = 0; j < i; ++j)
      std::printf("handoff,%zu with %zu,%.0f\n", i, j, 1000 * handoffs.ns[i * count + j]);
  }
  for (std::size_t i = 0; i < handoffs.rounds.size(); ++i)
    std::printf("round,%zu,%.0f\n", i, 1000 * handoffs.rounds[i]);
}

}  // namespace spinlab::probe
