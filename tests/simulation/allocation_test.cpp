#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "simulation/scenario.h"

namespace {

std::uint64_t allocations = 0;

}  // namespace

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size + 1);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
  std::free(memory);
}

namespace spinlab {
namespace {

struct Cost {
  std::uint64_t allocations = 0;
  HostCounts counts;
};

Cost cost_of(Scenario scenario, Picoseconds duration) {
  scenario.spec.duration = duration;
  const RunSpec spec = scenario.build();
  Cost cost;
  const std::uint64_t before = allocations;
  simulate(spec, nullptr, &cost.counts);
  cost.allocations = allocations - before;
  return cost;
}

TEST(EventLoop, AllocatesNothingUnderAnyKernel) {
  for (const char* kernel : {"bare", "linux-6.1", "linux-7.0"}) {
    Scenario scenario{.workload = R"(lock guard; loop() {
        acquire(guard); work(2us); release(guard); if (random(10) == 0) sleep(20us); work(random(5000) * 1ns); })"};
    scenario.spec.kernel = bundled_kernel(kernel);
    scenario.threads = scenario.spec.kernel.scheduler == SchedulerKind::bare ? 4 : 12;
    const Cost brief = cost_of(scenario, 5 * millisecond);
    const Cost longer = cost_of(scenario, 50 * millisecond);
    EXPECT_GT(longer.counts.events, 3 * brief.counts.events) << kernel;
    EXPECT_EQ(longer.allocations, brief.allocations) << kernel;
  }
}

TEST(EventLoop, TakesAFewEventsPerRequestAtAnyLength) {
  const Scenario scenario{.machine = bundled_machine("graviton4"), .threads = 96};
  for (const Picoseconds duration : {200 * microsecond, 2 * millisecond}) {
    const HostCounts counts = cost_of(scenario, duration).counts;
    EXPECT_LT(counts.events, 5 * counts.requests);
  }
}

}  // namespace
}  // namespace spinlab
