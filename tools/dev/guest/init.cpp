// The first process of count-on-linux's guest. It times the kernel's work, and then runs /bench.
// Its argument is a cgroup's quota in microseconds for each 100 ms, or "max".
#include <linux/futex.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "native/runtime/host.h"
#include "native/runtime/timing.h"

namespace {

using namespace spinlab::native;

constexpr int samples = 201;

void print_cost(const char* key, long nanoseconds) {
  std::printf("cost %s=%ldns\n", key, std::max(nanoseconds, 1L));
}

// Two threads on one CPU yield to each other. Under CFS, not every yield is a switch.
long time_switch(long call_and_clock) {
  std::atomic<bool> done{false};
  std::atomic<long> yielded_at{0};
  std::thread other([&] {
    while (!done) {
      yielded_at = wall_ns();
      sched_yield();
    }
  });
  std::vector<long> times;
  while (times.size() < samples) {
    sched_yield();
    if (const long began = yielded_at.exchange(0); began != 0) times.push_back(wall_ns() - began);
  }
  done = true;
  other.join();
  return middle_of(times) - call_and_clock;
}

// Wakes a thread on an idle CPU, if there is one. Under SCHED_BATCH it does not preempt its waker.
void print_wake_costs(long call, long context_switch) {
  std::atomic<int> word{0};
  std::atomic<long> woke_at{0};
  std::thread sleeper([&] {
    pin_to({1});
    const sched_param priority{};
    sched_setscheduler(0, SCHED_BATCH, &priority);
    for (int i = 0; i < samples; ++i) {
      while (word == i) syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, i, nullptr);
      woke_at = wall_ns();
    }
  });
  std::vector<long> calls;
  std::vector<long> delays;
  for (int i = 0; i < samples; ++i) {
    usleep(500);
    const long began = wall_ns();
    ++word;
    syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1);
    calls.push_back(wall_ns() - began);
    while (woke_at < began) sched_yield();
    delays.push_back(woke_at - began);
  }
  sleeper.join();
  print_cost("wake_up", middle_of(calls) - call);
  print_cost("idle_exit", middle_of(delays) - call - context_switch);
}

// The longest jump of the clock in each 4 ms is a tick. An IPI is taken to cost half of that.
void print_interrupt_costs() {
  std::vector<long> jumps(25);
  for (long& longest : jumps) {
    for (long last = wall_ns(), end = last + 4'000'000; last < end;) {
      const long time = wall_ns();
      longest = std::max(longest, time - last);
      last = time;
    }
  }
  print_cost("tick", middle_of(jumps));
  print_cost("interrupt", middle_of(jumps) / 2);
}

void print_costs() {
  pin_to({0});
  const long clock = median_ns(samples, [] {});
  const long call = median_ns(samples, [] { syscall(SYS_getppid); }) - clock;
  print_cost("syscall", call);
  constexpr long page = 4096;
  auto* next =
      static_cast<volatile char*>(mmap(nullptr, samples * page, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0));
  const auto touch_next_page = [&] {
    [[maybe_unused]] const char byte = *next;
    next += page;
  };
  print_cost("page_fault", median_ns(samples, touch_next_page) - clock);
  const long context_switch = time_switch(call + clock);
  print_cost("context_switch", context_switch);
  print_wake_costs(call, context_switch);
  print_interrupt_costs();
}

void mount_at(const char* folder, const char* type) {
  mkdir(folder, 0755);
  mount(type, folder, type, 0, nullptr);
}

// The kernel goes on starting up in its own threads. loadavg's fourth field counts those that are runnable.
void await_quiet() {
  mount_at("/proc", "proc");
  for (int runnable = 2; runnable > 1;) {
    sleep(1);
    double average = 0;
    std::ifstream("/proc/loadavg") >> average >> average >> average >> runnable;
  }
}

void enter_cgroup(const std::string& quota) {
  mount_at("/cgroup", "cgroup2");
  std::ofstream("/cgroup/cgroup.subtree_control") << "+cpu";
  mkdir("/cgroup/bench", 0755);
  if (!(std::ofstream("/cgroup/bench/cpu.max") << quota + " 100000" << std::flush)) std::abort();
  std::ofstream("/cgroup/bench/cgroup.procs") << getpid();
}

}  // namespace

int main(int /*count*/, char** arguments) {
  mount_at("/dev", "devtmpfs");
  mount_at("/debug", "debugfs");
  utsname system{};
  uname(&system);
  std::string modes;
  std::getline(std::ifstream("/debug/sched/preempt"), modes);
  std::printf("\nrelease %s\npreempt %s\n", system.release, modes.c_str());
  await_quiet();
  std::thread(print_costs).join();
  std::puts("begin");
  std::fflush(stdout);
  if (fork() == 0) {
    if (const std::string quota = arguments[1]; quota != "max") enter_cgroup(quota);
    execl("/bench", "bench", nullptr);
    std::abort();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) std::puts("end");
  std::fflush(stdout);
  sleep(1);  // while the host reads its own statistics
  reboot(RB_AUTOBOOT);
}
