#include "kernel/run_queue.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "kernel/scripted_threads.h"

namespace spinlab {
namespace {

// One queue of an eight-CPU machine at HZ 100, whose first `runnable` tasks arrive at time 0.
struct Queue {
  Queue(SchedulerKind kind, int runnable, int machine_cpus = 8)
      : Queue(round_kernel(kind), runnable, machine_cpus) {}
  Queue(const KernelSettings& settings, int runnable, int machine_cpus = 8)
      : queue(make_run_queue(settings, machine_cpus)), tasks(runnable + 1) {
    for (ThreadId id = 0; id <= runnable; ++id) tasks[id].id = id;
    for (ThreadId id = 0; id < runnable; ++id) wake(id, 0);
    queue->pick(0);
  }

  bool wake(ThreadId id, Picoseconds now) { return queue->add(tasks[id], *queue, Arrival::woken, now); }
  RunQueue* operator->() const { return queue.get(); }

  std::unique_ptr<RunQueue> queue;
  std::vector<Task> tasks;
};

TEST(Eevdf, TheSliceGrowsWithTheMachineUpToEightCpus) {
  for (const auto& [cpus, slice] :
       {std::pair{1, 700 * us}, {3, 1400 * us}, {8, 2800 * us}, {96, 2800 * us}}) {
    Queue queue(SchedulerKind::eevdf, 2, cpus);
    EXPECT_FALSE(queue->tick(slice - 1));
    EXPECT_TRUE(queue->tick(slice));
  }
}

TEST(Eevdf, ATaskAloneIsNeverAskedToGo) {
  EXPECT_FALSE(Queue(SchedulerKind::eevdf, 1)->tick(second));
}

TEST(Eevdf, AWakeUpNoticesAnExpiredSlice) {
  Queue queue(SchedulerKind::eevdf, 2);
  queue.tasks[2].lag = -ms;
  EXPECT_TRUE(queue.wake(2, 3 * ms));
}

TEST(Eevdf, AWokenTaskPreemptsOnlyIfItCostsTheRunningOneItsEligibility) {
  for (const Picoseconds lag : {-us, Picoseconds{0}, us}) {
    Queue queue(SchedulerKind::eevdf, 1);
    queue.tasks[1].lag = lag;
    EXPECT_EQ(queue.wake(1, ms), lag > 0);
  }
}

TEST(Eevdf, AWokenTaskDoesNotPreemptForAnEarlierDeadlineThanItsOwn) {
  Queue queue(SchedulerKind::eevdf, 2);
  EXPECT_FALSE(queue.wake(2, ms));
}

TEST(Eevdf, ProtectionLapsesAfterASliceAloneAndOnlyASwitchRenewsIt) {
  Queue queue(SchedulerKind::eevdf, 1);
  queue->tick(3 * ms);
  queue->pick(3 * ms);
  EXPECT_FALSE(queue.wake(1, 4 * ms));
  EXPECT_TRUE(queue->tick(4 * ms + 1));
  ASSERT_EQ(queue->pick(4 * ms + 1)->id, 1);
  EXPECT_FALSE(queue->tick(5 * ms));
}

TEST(Eevdf, LagSurvivesASleep) {
  Queue queue(SchedulerKind::eevdf, 2);
  queue->remove(queue.tasks[0], 2 * ms);
  EXPECT_EQ(queue.tasks[0].lag, -ms);
  queue->pick(2 * ms);
  queue.wake(0, 50 * ms);
  EXPECT_EQ((queue.tasks[1].vruntime - queue.tasks[0].vruntime) / 2, -ms);
}

TEST(Eevdf, LagIsLimitedToASliceAndATick) {
  for (const ThreadId sleeper : {0, 1}) {
    Queue queue(SchedulerKind::eevdf, 2);
    queue->remove(queue.tasks[sleeper], 100 * ms);
    EXPECT_EQ(queue.tasks[sleeper].lag, sleeper == 0 ? -12800 * us : 12800 * us);
  }
}

TEST(Eevdf, ABusyTaskStaysWithinASliceAndATickOfItsFairShare) {
  constexpr int tasks = 7;
  Queue queue(SchedulerKind::eevdf, tasks);
  std::vector<Picoseconds> served(tasks);
  Random random(1);
  for (Picoseconds now = 0; now < 5 * second;) {
    const auto step = static_cast<Picoseconds>(random.below(ms));
    served[queue->running()->id] += step;
    now += step;
    if (queue->tick(now)) queue->pick(now);
    const auto [least, most] = std::ranges::minmax(served);
    ASSERT_LE(std::max(most - now / tasks, now / tasks - least), 2800 * us + ms);
  }
}

// Task 0 runs for 2 ms beside task 1, and blocks with a lag of -1 ms.
Queue with_a_sleeper_in_debt(bool exact_sleeper_lag = true) {
  KernelSettings settings = round_kernel(SchedulerKind::eevdf);
  settings.delayed_dequeue = true;
  settings.exact_sleeper_lag = exact_sleeper_lag;
  Queue queue(settings, 2);
  queue->sleep(2 * ms);
  queue->pick(2 * ms);
  return queue;
}

TEST(DelayedDequeue, ASleeperWaitsOffItsDebtAndEarnsNoCredit) {
  for (const auto& [woken_at, lag] : {std::pair{3 * ms, -500 * us}, {4 * ms, 0}, {50 * ms, 0}}) {
    Queue queue = with_a_sleeper_in_debt();
    queue.wake(0, woken_at);
    EXPECT_EQ((queue.tasks[1].vruntime - queue.tasks[0].vruntime) / 2, lag);
    EXPECT_EQ(queue->runnable(), 2);
  }
}

TEST(DelayedDequeue, ASleeperKeepsItsDeadlineOnlyWhileInDebt) {
  for (const auto& [woken_at, slice_left] : {std::pair{4 * ms, 800 * us}, {4 * ms + 2, 2800 * us}}) {
    Queue queue = with_a_sleeper_in_debt();
    queue.wake(0, woken_at);
    EXPECT_EQ(queue.tasks[0].deadline - queue.tasks[0].vruntime, slice_left);
  }
}

TEST(DelayedDequeue, BeforeExactLagAWakeUpSeesTheDebtAsLastAccounted) {
  Queue queue = with_a_sleeper_in_debt(false);
  EXPECT_TRUE(queue.wake(0, 4500 * us));
  EXPECT_EQ(queue.tasks[0].deadline - queue.tasks[0].vruntime, 800 * us);
  EXPECT_FALSE(with_a_sleeper_in_debt().wake(0, 4500 * us));
}

TEST(DelayedDequeue, WithExactLagASleepersDebtCannotGrow) {
  for (const bool exact : {false, true}) {
    // A task arrives with credit, which moves the average back by 2 ms.
    Queue queue = with_a_sleeper_in_debt(exact);
    queue.tasks[2].lag = 4 * ms;
    queue.wake(2, 2 * ms);
    queue.wake(0, 2 * ms);
    const Picoseconds sum = queue.tasks[0].vruntime + queue.tasks[1].vruntime + queue.tasks[2].vruntime;
    EXPECT_EQ(sum / 3 - queue.tasks[0].vruntime, exact ? -ms : -3 * ms);
  }
}

TEST(DelayedDequeue, AWakeUpsPickTakesOffASleeperThatHasPaid) {
  Queue queue = with_a_sleeper_in_debt();
  queue.wake(2, 4500 * us);
  EXPECT_FALSE(queue.tasks[0].asleep_on_queue);
  EXPECT_EQ(queue->size(), 2);
}

TEST(DelayedDequeue, ASleeperLeavesWhenItWouldBePicked) {
  Queue queue = with_a_sleeper_in_debt();
  EXPECT_EQ(queue->size(), 2);
  EXPECT_EQ(queue->runnable(), 1);
  EXPECT_EQ(queue->pick(10 * ms)->id, 1);
  EXPECT_EQ(queue->size(), 1);
}

TEST(DelayedDequeue, AQueueOfSleepersEmpties) {
  Queue queue = with_a_sleeper_in_debt();
  queue->sleep(3 * ms);
  EXPECT_EQ(queue->pick(3 * ms), nullptr);
  EXPECT_EQ(queue->size(), 0);
}

TEST(Cfs, AWokenTaskPreemptsWhenItTrailsByMoreThanTheGranularity) {
  EXPECT_FALSE(Queue(SchedulerKind::cfs, 1).wake(1, 4 * ms));
  EXPECT_TRUE(Queue(SchedulerKind::cfs, 1).wake(1, 4 * ms + 1));
}

TEST(Cfs, ASleepersCreditIsHalfTheLatency) {
  Queue queue(SchedulerKind::cfs, 1);
  queue.wake(1, second);
  EXPECT_EQ(queue.tasks[0].vruntime - queue.tasks[1].vruntime, 12 * ms);
}

TEST(Cfs, ATickEndsATurnAfterItsShareOfThePeriod) {
  for (const auto& [tasks, share] : {std::pair{2, 12 * ms}, {8, 3 * ms}, {20, 3 * ms}}) {
    Queue queue(SchedulerKind::cfs, tasks);
    EXPECT_FALSE(queue->tick(share));
    EXPECT_TRUE(queue->tick(share + 1));
  }
}

TEST(Cfs, ATickEndsATurnThatLeadsByAShareOnlyAfterTheMinimumGranularity) {
  Queue queue(SchedulerKind::cfs, 1);
  queue->pause(second);
  queue->pick(second);
  queue.wake(1, second);
  EXPECT_FALSE(queue->tick(second + 3 * ms - 1));
  EXPECT_TRUE(queue->tick(second + 3 * ms));
}

TEST(Cfs, BeingPickedAgainDoesNotStartANewTurn) {
  Queue queue(SchedulerKind::cfs, 1);
  queue->pick(10 * ms);
  queue.tasks[1].vruntime = 10 * ms;
  queue.wake(1, 10 * ms);
  EXPECT_TRUE(queue->tick(12 * ms + 1));
}

TEST(Cfs, TheTaskThatPreemptsRunsNextThoughAnotherTrailsALittleMore) {
  Queue queue(SchedulerKind::cfs, 2);
  queue.tasks[2].vruntime = ms;
  ASSERT_TRUE(queue.wake(2, 6 * ms));
  EXPECT_EQ(queue->pick(6 * ms)->id, 2);
}

TEST(Cfs, APreemptedTaskResumesFirstOnAQueueOfEight) {
  for (const int tasks : {6, 7}) {
    Queue queue(SchedulerKind::cfs, tasks);
    queue.tasks[tasks].vruntime = -10 * ms;
    ASSERT_TRUE(queue.wake(tasks, ms));
    queue->pick(ms);
    queue->sleep(2 * ms);
    EXPECT_EQ(queue->pick(2 * ms)->id, tasks == 7 ? 0 : 1);
  }
}

TEST(Cfs, AYieldIsIgnoredWhenTheOtherTaskIsFarAhead) {
  for (const Picoseconds lead : {4 * ms, 4 * ms + 1}) {
    Queue queue(SchedulerKind::cfs, 2);
    EXPECT_EQ(queue->pick(lead)->id, 1);
    queue->yield(lead);
    EXPECT_EQ(queue->pick(lead)->id, lead == 4 * ms ? 0 : 1);
  }
}

TEST(TaskTree, AgreesWithASearchOfEveryTask) {
  std::vector<Task> tasks(60);
  std::vector<bool> present(tasks.size());
  TaskTree tree;
  Random random(2);
  for (int round = 0; round < 3000; ++round) {
    const auto id = static_cast<ThreadId>(random.below(tasks.size()));
    if (present[id]) {
      tree.erase(tasks[id]);
    } else {
      tasks[id] = {.id = id, .vruntime = static_cast<Picoseconds>(random.below(100))};
      tree.insert(tasks[id], static_cast<Picoseconds>(random.below(30)));
    }
    present[id] = !present[id];

    const auto limit = static_cast<Picoseconds>(random.below(100));
    const Task* best = nullptr;
    for (const Task& task : tasks) {
      if (task.id == none || !present[task.id] || task.vruntime > limit) continue;
      if (best == nullptr || task.key < best->key) best = &task;
    }
    std::vector<const Task*> order;
    for (const Task& task : tasks) {
      if (task.id != none && present[task.id]) order.push_back(&task);
    }
    std::ranges::stable_sort(order, {}, &Task::key);
    ASSERT_EQ(tree.second(), order.size() < 2 ? nullptr : order[1]);
    ASSERT_EQ(tree.first_with_vruntime_at_most(limit), best);
  }
}

}  // namespace
}  // namespace spinlab
