#include "kernel/kernel_keys.h"

#include <optional>
#include <string>
#include <vector>

#include "settings/units.h"
#include "settings/value_range.h"

namespace spinlab {
namespace {

using Table = Keys<KernelSettings>;
using Member = std::int64_t KernelSettings::*;

// Defaults are read from KernelSettings, so that they stand in one place.
void add_time(Table& keys, const char* name, Member member, const char* help, Time range = {0, second}) {
  keys.add(name, member, range, help, format_time(KernelSettings{}.*member));
}

void add_integer(Table& keys, const char* name, Member member, const char* help, std::int64_t most) {
  keys.add(name, member, Integer{0, most}, help, std::to_string(KernelSettings{}.*member));
}

constexpr Time positive{nanosecond, second};

// A number of CPUs, or no limit, which a cgroup's cpu.max writes as "max".
struct QuotaInCpus {
  static TypeInfo describe() { return Any::describe(); }
  static double read(const Node& node, double /*gigahertz*/) {
    const std::string word = lower_case(node.text());
    if (word == "unlimited" || word == "max") return 0;
    const std::optional<double> cpus = as_real(word);
    if (cpus && *cpus >= 0.001 && *cpus <= 1e6) return *cpus;
    if (cpus == 0.0)
      throw InputError(node.place(), "a quota of 0 would let nothing run: for no limit, write `unlimited`");
    throw InputError(node.place(),
                     "a quota is a number of CPUs from 0.001 up, or `unlimited`: write 0.5 for Kubernetes' "
                     "500m, and 2 for a cpu.max of '200000 100000'");
  }
};

void add_quota(Table& keys) {
  keys.add("cpu_quota", &KernelSettings::cpu_quota, QuotaInCpus{},
           "The CPUs' worth of time that all threads may use in each period, as a container's cpu.max",
           "unlimited");
  add_time(keys, "cpu_period", &KernelSettings::cpu_period, "How often the quota is renewed",
           {millisecond, second});
  keys.add("throttle_on_return", &KernelSettings::throttle_on_return, Boolean{},
           "Whether a spent quota stops each thread on its way back to user mode, and not a CPU's whole "
           "queue; false if left out");
}

void add_steal(Table& keys) {
  keys.add("steal", &KernelSettings::steal, Real{0, 1},
           "The share of each CPU's time that a hypervisor takes; 0 if left out");
  keys.add("steal_time", &KernelSettings::steal_time, Time{microsecond, second},
           "The mean length of one absence of a CPU; " + format_time(KernelSettings{}.steal_time) +
               " if left out");
}

void add_preemption(Table& keys) {
  const Choice<PreemptMode> mode{{"none", PreemptMode::non_preemptive},
                                 {"voluntary", PreemptMode::voluntary},
                                 {"full", PreemptMode::full},
                                 {"lazy", PreemptMode::lazy}};
  keys.add("preempt", &KernelSettings::preempt, mode, "The preemption mode", "none");
  const auto set_modes = [](KernelSettings& settings, const std::vector<PreemptMode>& modes) {
    settings.preempt_modes = 0;
    for (const PreemptMode each : modes) settings.preempt_modes |= 1U << static_cast<int>(each);
  };
  keys.add("preempt_modes", set_modes, ListOf(mode),
           "The modes that the real kernel offers; any other is a what-if. All, if left out");
  add_integer(keys, "hz", &KernelSettings::hz, "Ticks a second on each busy CPU", 100'000);
  add_time(keys, "slice_extension", &KernelSettings::slice_extension,
           "How long a thread in a critical section may put off a preemption; 0 is off");
  keys.add("extend_after_fault", &KernelSettings::extend_after_fault, Boolean{},
           "Whether a slice can be extended on the way out of a page fault", "true");
  add_time(keys, "cond_resched_interval", &KernelSettings::cond_resched_interval,
           "Kernel work between cond_resched points", positive);
  add_time(keys, "might_sleep_interval", &KernelSettings::might_sleep_interval,
           "Kernel work between might_sleep points", positive);
}

void add_scheduling(Table& keys) {
  add_time(keys, "base_slice", &KernelSettings::base_slice, "EEVDF's slice, on one CPU", positive);
  add_time(keys, "latency", &KernelSettings::latency, "CFS's period, on one CPU", positive);
  add_time(keys, "min_granularity", &KernelSettings::min_granularity, "CFS's shortest turn, on one CPU",
           positive);
  add_time(keys, "wakeup_granularity", &KernelSettings::wakeup_granularity,
           "How far a woken task must trail to preempt under CFS, on one CPU");
  keys.add("delayed_dequeue", &KernelSettings::delayed_dequeue, Boolean{},
           "Whether EEVDF keeps a sleeper queued until it has waited off its negative lag", "false");
  keys.add("exact_sleeper_lag", &KernelSettings::exact_sleeper_lag, Boolean{},
           "Whether a queued sleeper's debt is up to date when it wakes, and never grows; false if left out");
  keys.add("hrtick", &KernelSettings::hrtick, Boolean{},
           "Whether a timer ends EEVDF's slices, on machines with generic entry code; false if left out");
  add_integer(keys, "scan_limit_percent", &KernelSettings::scan_limit_percent,
              "The utilisation at which wake-ups stop scanning for an idle CPU", 1000);
  keys.add("synchronous_wake", &KernelSettings::synchronous_wake, Boolean{},
           "Whether futex_wake stands for a write to a pipe or socket, which hints that the waker will "
           "sleep; false if left out");
  add_time(keys, "cache_hot", &KernelSettings::cache_hot, "How long after it ran a task is not pulled");
  add_time(keys, "balance_interval", &KernelSettings::balance_interval, "Between balances of busy CPUs");
  add_time(keys, "idle_balance_cost", &KernelSettings::idle_balance_cost,
           "A CPU whose idle spells are shorter than this on average does not pull tasks");
  add_integer(keys, "balances_before_hot", &KernelSettings::balances_before_hot,
              "How many balances must fail before one moves cache-hot tasks", 1000);
  keys.add("idle_balance_backoff", &KernelSettings::idle_balance_backoff, Boolean{},
           "Whether a CPU tries to pull only as often as that has succeeded; false if left out");
}

void add_interrupts(Table& keys) {
  add_time(keys, "timer_slack", &KernelSettings::timer_slack, "How late a sleep ends");
  add_integer(keys, "device_interrupt_hz", &KernelSettings::device_interrupt_hz,
              "The mean rate of device interrupts on each CPU", 1'000'000);
  add_integer(keys, "io_interrupt_percent", &KernelSettings::io_interrupt_percent,
              "The share of I/O waits that an interrupt ends; a process outside the model ends the rest",
              100);
}

void add_costs(Table& keys) {
  add_time(keys, "syscall", &KernelSettings::syscall, "Entering and leaving a system call", positive);
  add_time(keys, "page_fault", &KernelSettings::page_fault, "A minor fault, unless the program names a cost");
  add_time(keys, "context_switch", &KernelSettings::context_switch, "Switching to a thread");
  add_time(keys, "migration", &KernelSettings::migration,
           "Added to a switch if the thread last ran elsewhere");
  add_time(keys, "wake_up", &KernelSettings::wake_up, "What the waker pays for each thread that it wakes");
  add_time(keys, "idle_exit", &KernelSettings::idle_exit, "An idle CPU's delay in answering an interrupt");
  add_time(keys, "ipi_latency", &KernelSettings::ipi_latency, "From sending an IPI until it arrives");
  add_time(keys, "interrupt", &KernelSettings::interrupt, "Taking an IPI, or a timer's or I/O's interrupt");
  add_time(keys, "tick", &KernelSettings::tick, "Taking a tick");
  add_time(keys, "device_interrupt", &KernelSettings::device_interrupt, "Taking a device interrupt");
  add_integer(keys, "futex_misses", &KernelSettings::futex_misses,
              "Cache misses under a futex's lock in the kernel, if another CPU had it last", 1000);
  keys.add("futex_hold", &KernelSettings::futex_hold, Time{0, second},
           "The instructions under that lock, whoever had it last; 0 if left out");
}

void check_rates(const KernelSettings& settings, const Node& map) {
  if (settings.scheduler != SchedulerKind::bare && settings.hz == 0) {
    throw InputError(map.place_of("hz"), "this scheduler needs ticks: set hz to 100, 250 or 1000, say");
  }
  if (settings.scheduler == SchedulerKind::bare && settings.cpu_quota > 0) {
    throw InputError(map.place_of("cpu_quota"),
                     "the bare kernel has no scheduler to enforce a quota: set kernel to linux-7.0, say");
  }
  if (settings.steal == 1) {
    throw InputError(map.place_of("steal"), "a share of 1 would let nothing run: write 0.01 for 1%");
  }
  if (settings.hz * settings.tick + settings.device_interrupt_hz * settings.device_interrupt >= second) {
    const char* key = settings.hz * settings.tick >= second ? "hz" : "device_interrupt_hz";
    throw InputError(map.place_of(key), "at this rate, interrupts would take all of a CPU's time");
  }
}

Table make_keys() {
  const auto ignore = [](KernelSettings& /*settings*/, const auto& /*value*/) {};
  Table keys;
  keys.add("description", ignore, Text{}, "What this kernel is");
  keys.add("scheduler", &KernelSettings::scheduler,
           Choice<SchedulerKind>{
               {"bare", SchedulerKind::bare}, {"cfs", SchedulerKind::cfs}, {"eevdf", SchedulerKind::eevdf}},
           "The scheduling policy", "bare");
  add_preemption(keys);
  add_scheduling(keys);
  add_quota(keys);
  add_steal(keys);
  add_interrupts(keys);
  add_costs(keys);
  keys.add("sources", ignore, Named(Text{}),
           "For each key, whether it is sourced, estimated or fitted, and how");
  keys.add("ranges", ignore, PlausibleRanges(), "The plausible values of estimates");
  keys.check(check_rates);
  return keys;
}

}  // namespace

const Keys<KernelSettings>& kernel_keys() {
  static const Table keys = make_keys();
  return keys;
}

KernelSettings read_kernel(const Node& map) {
  return kernel_keys().read(map);
}

}  // namespace spinlab
