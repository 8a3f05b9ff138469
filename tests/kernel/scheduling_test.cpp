#include <gtest/gtest.h>

#include <algorithm>

#include "kernel/cpu_map.h"
#include "kernel/scheduler.h"
#include "kernel/scripted_threads.h"

namespace spinlab {
namespace {

using Kind = Trap::Kind;

const KernelSettings eevdf = round_kernel(SchedulerKind::eevdf);

class EachScheduler : public testing::TestWithParam<SchedulerKind> {
 protected:
  KernelSettings settings_ = round_kernel(GetParam());
};

INSTANTIATE_TEST_SUITE_P(Linux, EachScheduler, testing::Values(SchedulerKind::cfs, SchedulerKind::eevdf),
                         [](const auto& each) { return each.param == SchedulerKind::cfs ? "Cfs" : "Eevdf"; });

TEST_P(EachScheduler, BusyThreadsShareACpuEqually) {
  ScriptedThreads run(settings_, 8, std::vector(5, busy(0)));
  run.run_until(5 * second);
  for (ThreadId thread = 0; thread < 5; ++thread) EXPECT_NEAR(run[thread].user_time, second, 15 * ms);
}

TEST_P(EachScheduler, BriefSleepsDoNotBuyMoreThanAFairShare) {
  ScriptedThreads run(settings_, 1, {busy(), {{work(ms), call(Kind::sleep, 20 * us)}, none, 0, 10'000}});
  EXPECT_GT(run.run_until(2 * second)[0].user_time, 950 * ms);
  EXPECT_GT(run[1].user_time, 150 * ms);
}

TEST_P(EachScheduler, AYieldHandsTheCpuToAWaitingThread) {
  ScriptedThreads run(settings_, 1, {{{work(100 * us), call(Kind::sched_yield)}}, busy(0, us)});
  EXPECT_EQ(run.run_until(ms)[0].departures.at(0), (Departure{101 * us, SwitchCause::yielded}));
}

TEST_P(EachScheduler, BalancingEvensOutBusyThreads) {
  // Threads are dealt to the four CPUs in turn, and only those of CPU 0 live on: none is ever idle.
  std::vector<Script> scripts(32, Script{});
  for (int thread = 0; thread < 32; thread += 4) scripts[thread] = busy();
  for (CpuId cpu = 0; cpu < 4; ++cpu) scripts.push_back(busy(cpu));
  ScriptedThreads run(settings_, 4, scripts);
  run.run_until(6 * second);
  for (int thread = 0; thread < 32; thread += 4) EXPECT_NEAR(run[thread].user_time, 2 * second, 150 * ms);
}

TEST_P(EachScheduler, ThreeBusyThreadsTakeTurnsToHaveOneOfTwoCpusAlone) {
  ScriptedThreads run(settings_, 2, std::vector(3, busy()));
  run.run_until(30 * second);
  for (ThreadId thread = 0; thread < 3; ++thread) EXPECT_NEAR(run[thread].user_time, 20 * second, 2 * second);
}

Script random_script(Random& random, int cpus) {
  const auto up_to = [&](Picoseconds most) { return static_cast<Picoseconds>(random.below(most)); };
  const std::vector kinds{Kind::syscall, Kind::serial_syscall, Kind::page_fault,
                          Kind::sleep,   Kind::wait_for_io,    Kind::sched_yield};
  Script script{.pinned_to = random.below(4) == 0 ? static_cast<CpuId>(random.below(cpus)) : CpuId(none),
                .start = up_to(ms)};
  for (int left = 40; left > 0; --left) {
    Action action = call(kinds[random.below(kinds.size())], up_to(300 * us));
    if (random.below(8) == 0) action = futex_wait(up_to(3), up_to(2) * 500 * us);
    if (random.below(8) == 0) action = futex_wake(up_to(3), 2);
    action.work = up_to(random.below(10) == 0 ? 5 * ms : 100 * us);
    action.critical = random.below(3) == 0;
    action.stalls = random.below(5) == 0;
    script.actions.push_back(action);
  }
  return script;
}

void expect_all_work_done(const KernelSettings& settings, std::uint64_t seed) {
  constexpr int cpus = 6;
  constexpr int threads = 20;
  Random random(seed);
  std::vector<Script> scripts(threads);
  for (Script& script : scripts) script = random_script(random, cpus);
  scripts.push_back(
      {{call(Kind::sleep, 3 * ms), futex_wake(0, threads), futex_wake(1, threads), futex_wake(2, threads)},
       none,
       0,
       200});
  ScriptedThreads run(settings, flat_machine(cpus, 4, 2), scripts, seed);
  for (Picoseconds now = 0; now < 50 * ms; now += 700 * us) {
    run.run_until(now).suspend(static_cast<ThreadId>(random.below(threads)), random.exponential(ms));
  }
  run.run_until(10 * second);
  for (ThreadId thread = 0; thread < threads; ++thread) {
    Picoseconds total = 0;
    for (const Action& action : scripts[thread].actions) total += action.work;
    EXPECT_NE(run[thread].exit_time, never) << "seed " << seed;
    EXPECT_EQ(run[thread].user_time, total) << "seed " << seed;
  }
  for (CpuId cpu = 0; cpu < cpus; ++cpu) EXPECT_TRUE(run.idle(cpu));
}

TEST_P(EachScheduler, NoThreadOrWakeUpIsLostUnderRandomLoad) {
  settings_.hz = 1000;
  settings_.device_interrupt_hz = 2000;
  settings_.io_interrupt_percent = 50;
  for (int seed = 0; seed < 24; ++seed) {
    settings_.preempt = static_cast<PreemptMode>(seed % 4);
    settings_.slice_extension = seed % 3 * 20 * us;
    settings_.delayed_dequeue = seed % 5 != 0;
    settings_.cpu_quota = seed % 7 < 3 ? 0.5 + seed % 7 : 0;
    settings_.cpu_period = 10 * ms;
    settings_.throttle_on_return = seed % 3 != 0;
    settings_.hrtick = settings_.exact_sleeper_lag = settings_.idle_balance_backoff = seed % 2 == 0;
    settings_.steal = seed % 11 < 4 ? 0.2 : 0;
    settings_.steal_time = 200 * us;
    expect_all_work_done(settings_, seed);
  }
}

TEST_P(EachScheduler, NoCpuIdlesForLongWhileThreadsWait) {
  constexpr int cpus = 8;
  settings_.hz = 1000;
  Random random(3);
  // At least one thread for each CPU is always runnable, and the sleepers keep upsetting the balance.
  std::vector scripts(cpus, busy());
  for (int left = 12; left > 0; --left) {
    scripts.push_back(
        {{work(random.exponential(3 * ms)), call(Kind::wait_for_io, random.exponential(20 * ms))},
         none,
         0,
         1000});
  }
  ScriptedThreads run(settings_, flat_machine(cpus, 4), scripts);
  std::vector<Picoseconds> last_busy(cpus);
  for (Picoseconds now = 0; now < second; now += 200 * us) {
    run.run_until(now);
    for (CpuId cpu = 0; cpu < cpus; ++cpu) {
      if (!run.idle(cpu)) last_busy[cpu] = now;
      ASSERT_LE(now - last_busy[cpu], 2 * ms);
    }
  }
}

TEST(Placement, AWokenThreadReturnsToItsIdleCpu) {
  ScriptedThreads run(eevdf, 8, {{{call(Kind::wait_for_io, ms)}, none, 0, 20}});
  EXPECT_EQ(run.run_until(second)[0].cpus, std::vector<CpuId>(21, 0));
}

TEST(Placement, AWokenThreadLeavesABusyCpuForAnIdleOneAndPaysForTheMove) {
  ScriptedThreads run(eevdf, 3,
                      {{{futex_wait(0)}}, busy(0, 100 * us), {{work(ms), futex_wake(0, 1)}, 1}, {{}, 2}});
  EXPECT_EQ(run.run_until(5 * ms)[0].cpus, (std::vector<CpuId>{0, 2}));
  EXPECT_EQ(run[0].exit_time, (1001 + 1 + 10 + 5 + 4) * us);
}

TEST(Placement, TheLastCpuButOneIsTriedEvenWhenNoScanIsMade) {
  KernelSettings settings = eevdf;
  settings.scan_limit_percent = 0;
  const EventQueue clock;
  Scheduler scheduler(settings, flat_machine(3),
                      {.cpus = {0, 1, 2}, .pinned_to = {none, 0, 1}, .random = Random(1)}, clock);
  // Thread 0 finds thread 1 on its CPU, and moves to its waker's. Then it finds thread 2 still on that.
  for (const ThreadId thread : {1, 2}) scheduler.wake(thread, {.cpu = 0});
  scheduler.wake(0, {.cpu = 1, .on_cpu = true, .synchronous = true});
  ASSERT_EQ(scheduler.cpu_of(0), 1);
  scheduler.remove(0);
  scheduler.remove(1);
  scheduler.wake(0, {.cpu = 1});
  EXPECT_EQ(scheduler.cpu_of(0), 0);
}

TEST(Placement, ASynchronousWakeUpAimsAtAWakerThatIsAloneOnItsCpu) {
  const auto chosen_cpu = [](bool synchronous) {
    const EventQueue clock;
    Scheduler scheduler(eevdf, flat_machine(2),
                        {.cpus = {0, 1}, .pinned_to = {none, 0, 1}, .random = Random(1)}, clock);
    for (const ThreadId thread : {1, 2}) scheduler.wake(thread, {.cpu = 0});
    scheduler.wake(0, {.cpu = 1, .on_cpu = true, .synchronous = synchronous});
    return scheduler.cpu_of(0);
  };
  EXPECT_EQ(chosen_cpu(false), 0);
  EXPECT_EQ(chosen_cpu(true), 1);
}

TEST(Placement, AFutexWakeIsSynchronousOnlyIfItStandsForAPipe) {
  const auto second_cpu = [](bool synchronous) {
    KernelSettings settings = eevdf;
    settings.synchronous_wake = synchronous;
    const Script waker{{work(ms), futex_wake(0, 1), work(second)}, 1};
    return ScriptedThreads(settings, 2, {{{futex_wait(0)}}, waker, busy(0, 100 * us)})
        .run_until(30 * ms)[0]
        .cpus.at(1);
  };
  EXPECT_EQ(second_cpu(false), 0);
  EXPECT_EQ(second_cpu(true), 1);
}

TEST(Placement, ASleeperThatIsStillQueuedWakesWhereItIsThoughAnotherCpuIsIdle) {
  const auto second_cpu = [](bool delayed_dequeue) {
    KernelSettings settings = eevdf;
    settings.delayed_dequeue = delayed_dequeue;
    ScriptedThreads run(settings, 2, {{{work(ms), call(Kind::sleep, 100 * us)}}, busy(0, us)});
    return run.run_until(9 * ms)[0].cpus;
  };
  EXPECT_EQ(second_cpu(false), (std::vector<CpuId>{0, 1}));
  EXPECT_EQ(second_cpu(true), std::vector<CpuId>{0});
}

TEST(Placement, NewThreadsTakeWholeCoresFirst) {
  ScriptedThreads run(eevdf, flat_machine(4, 4, 2), {busy(), busy()});
  EXPECT_EQ(run.run_until(ms)[1].cpu, 2);
}

TEST(Placement, ThreadsUpToAnEighthOfANodeStayOnIt) {
  const auto on_first_node = [](int threads) {
    ScriptedThreads run(eevdf, flat_machine(64, 32), std::vector(threads, busy()));
    run.run_until(second);
    int count = 0;
    for (ThreadId thread = 0; thread < threads; ++thread) count += run[thread].cpu < 32 ? 1 : 0;
    return count;
  };
  EXPECT_EQ(on_first_node(4), 4);
  EXPECT_EQ(on_first_node(6), 3);
}

TEST(Placement, BetweenTwoBusyCpusAWakeUpFollowsTheLoadAverageAndNotTheQueue) {
  // Each CPU has one thread when thread 0 is woken from CPU 1. That of CPU `heavy` has been busy for 50 ms.
  const auto chosen_cpu = [](CpuId heavy) {
    EventQueue clock;
    Scheduler scheduler(eevdf, flat_machine(2),
                        {.cpus = {0, 1}, .pinned_to = {none, 0, 1}, .random = Random(1)}, clock);
    clock.advance(second, 0);
    scheduler.wake(1 + heavy, {.cpu = 0});
    clock.advance(second + 50 * ms, 0);
    scheduler.wake(2 - heavy, {.cpu = 0});
    scheduler.wake(0, {.cpu = 1, .on_cpu = true});
    return scheduler.cpu_of(0);
  };
  EXPECT_EQ(chosen_cpu(0), 1);
  EXPECT_EQ(chosen_cpu(1), 0);
}

TEST(LoadAverage, HalvesItsDistanceEvery32Milliseconds) {
  LoadAverage load;
  load.add_runnable(2, 0);
  EXPECT_NEAR(load.at(32 * ms), 1, 0.01);
  load.add_runnable(-2, 32 * ms);
  EXPECT_NEAR(load.at(64 * ms), 0.5, 0.01);
}

// All CPUs of 200 are allowed, and the first `busy_cpus` have been busy for a second.
CpuMap map_with(int busy_cpus, int cpus_per_socket = 200) {
  std::vector<CpuId> cpus(200);
  std::ranges::generate(cpus, [next = 0]() mutable { return next++; });
  CpuMap map(flat_machine(200, cpus_per_socket), cpus, 85);
  for (CpuId cpu = 0; cpu < busy_cpus; ++cpu) map.set_idle(cpu, false, 0);
  return map;
}

TEST(Placement, TheScanShortensAsTheDomainFillsAndStopsAtItsLimit) {
  EXPECT_EQ(map_with(70).scan_for_idle(0, second), 70);
  EXPECT_EQ(map_with(150).scan_for_idle(0, second), none);
  EXPECT_EQ(map_with(150).scan_for_idle(140, second), 150);
  EXPECT_EQ(map_with(180).scan_for_idle(179, second), none);
}

TEST(Placement, OnlyBalancingLooksBeyondTheCacheDomain) {
  EXPECT_EQ(map_with(100, 100).scan_for_idle(99, 0), none);
  EXPECT_EQ(map_with(100, 100).nearest_idle(5), 100);
}

// Thread 0 yields CPU 0 to thread 1 at 101 us. CPU 1 runs out of work at `idle_at`.
Picoseconds when_moved(Picoseconds idle_at) {
  ScriptedThreads run(eevdf, 2,
                      {{{work(100 * us), call(Kind::sched_yield)}}, busy(0, us), {{work(idle_at)}, 1}});
  EXPECT_EQ(run.run_until(20 * ms)[0].cpus, (std::vector<CpuId>{0, 1}));
  return run[0].exit_time;
}

TEST(Pulling, ACpuGoingIdleTakesAWaitingThread) {
  EXPECT_EQ(when_moved(601 * us), (601 + 5 + 4) * us);
}

TEST(Pulling, ACacheHotThreadStaysUntilTheTickMovesIt) {
  EXPECT_EQ(when_moved(601 * us - 1), (10'000 + 1 + 10 + 5 + 4) * us);
}

TEST(Pulling, ACpuWhoseIdleSpellsAreBriefDoesNotTry) {
  const auto is_pulled = [](Picoseconds idle_balance_cost) {
    KernelSettings settings = eevdf;
    settings.idle_balance_cost = idle_balance_cost;
    settings.cache_hot = 0;
    // CPU 1 has been idle 40 times for 100 us when, at 5 ms, thread 0 starts to wait for CPU 0.
    ScriptedThreads run(settings, 2,
                        {{{work(5 * ms), call(Kind::sched_yield)}},
                         busy(0, us),
                         {{call(Kind::wait_for_io, 100 * us)}, 1, 0, 1000}});
    run.run_until(9 * ms);
    return run[0].cpus.back() == 1;
  };
  EXPECT_TRUE(is_pulled(90 * us));
  EXPECT_FALSE(is_pulled(200 * us));
}

TEST(Pulling, WithBackoffANewCpuTakesHalfOfItsChances) {
  KernelSettings settings = eevdf;
  settings.idle_balance_backoff = true;
  int pulled = 0;
  for (int seed = 0; seed < 200; ++seed) {
    ScriptedThreads run(settings, flat_machine(2),
                        {{{work(100 * us), call(Kind::sched_yield)}}, busy(0, us), {{work(ms)}, 1}}, seed);
    pulled += run.run_until(2 * ms)[0].cpus.back();
  }
  EXPECT_NEAR(pulled, 100, 25);
}

TEST(Pulling, BalancingMovesACacheHotThreadOnlyAfterItHasFailed) {
  for (const int failures : {0, 2}) {
    KernelSettings settings = eevdf;
    settings.cache_hot = second;
    settings.base_slice = second;
    settings.balances_before_hot = failures;
    ScriptedThreads run(settings, 2, {{{work(100 * us), call(Kind::sched_yield)}}, busy(0, us)});
    EXPECT_EQ(run.run_until(50 * ms)[0].exit_time, (1 + failures) * 10 * ms + (1 + 10 + 5 + 4) * us);
  }
}

TEST(Scale, EventsPerWakeUpDoNotGrowWithThreads) {
  const auto events_per_wait = [](int threads) {
    const Script script{{work(50 * us), call(Kind::wait_for_io, ms)}, none, 0, 10'000 / threads};
    ScriptedThreads run(eevdf, 16, std::vector(threads, script));
    return static_cast<double>(run.run_until(10 * second).events()) / 10'000;
  };
  EXPECT_LT(events_per_wait(100), 7);
  EXPECT_LT(events_per_wait(2000), 7);
}

}  // namespace
}  // namespace spinlab
