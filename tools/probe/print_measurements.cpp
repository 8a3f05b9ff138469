// The probe's measurements without the rest of spinlab, for check-arm.
#include <cstdio>

#include "probe/measure.h"

int main() {
  const spinlab::probe::Instructions instructions = spinlab::probe::measure_instructions();
  std::printf("gigahertz %.3f\n", instructions.gigahertz);
  for (const auto& [key, ns] : instructions.ns) std::printf("%s %.3f\n", key.c_str(), ns);
  const spinlab::probe::Handoffs handoffs = spinlab::probe::measure_handoffs([](int) {});
  if (handoffs.cpus.size() > 1) std::printf("handoff %.3f\n", handoffs.ns[1]);
}
