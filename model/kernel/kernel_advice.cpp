#include "kernel/kernel_advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace spinlab {

bool has_generic_entry(const Machine& machine) {
  return machine.architecture == Architecture::x86 || machine.generic_entry;
}

std::vector<std::string> kernel_warnings(const KernelSettings& settings, const Machine& machine,
                                         Picoseconds window) {
  std::vector<std::string> warnings;
  if (settings.slice_extension > 0 && !has_generic_entry(machine)) {
    warnings.emplace_back(
        "kernel.slice_extension is a what-if on Arm: Linux 7.0 and 7.2 cannot enable it on arm64");
  }
  if (settings.scheduler != SchedulerKind::bare &&
      (settings.preempt_modes >> static_cast<int>(settings.preempt) & 1) == 0) {
    constexpr std::array names{"none", "voluntary", "full", "lazy"};
    warnings.push_back(
        fmt::format("kernel.preempt: {} is a what-if, since the real kernel cannot be set to it",
                    names.at(static_cast<int>(settings.preempt))));
  }
  constexpr int periods_that_average_out = 10;
  if (settings.cpu_quota > 0 && window < periods_that_average_out * settings.cpu_period &&
      window % settings.cpu_period != 0) {
    warnings.emplace_back(
        "the window covers only part of a kernel.cpu_period, so it sees too much or too little throttling: "
        "make "
        "`duration` a whole number of periods");
  }
  return warnings;
}

std::string why_key_has_no_effect(const KernelSettings& settings, std::string_view key) {
  struct Rule {
    bool applies;
    std::vector<std::string_view> keys;
    const char* reason;
  };
  const SchedulerKind scheduler = settings.scheduler;
  const PreemptMode preempt = settings.preempt;
  const std::vector<Rule> rules{
      {scheduler == SchedulerKind::bare,
       {"preempt", "slice_extension", "extend_after_fault", "cond_resched_interval", "might_sleep_interval",
        "scan_limit_percent", "cache_hot", "balance_interval", "idle_balance_cost", "balances_before_hot",
        "idle_balance_backoff", "synchronous_wake", "migration"},
       "the bare kernel never preempts or moves a thread; see `spinlab list kernels`"},
      {scheduler != SchedulerKind::eevdf,
       {"base_slice", "delayed_dequeue", "exact_sleeper_lag", "hrtick"},
       "only the scheduler `eevdf` has it"},
      {scheduler != SchedulerKind::cfs,
       {"latency", "min_granularity", "wakeup_granularity"},
       "only the scheduler `cfs` has it"},
      {preempt == PreemptMode::full || preempt == PreemptMode::lazy,
       {"cond_resched_interval"},
       "only `preempt: none` and `voluntary` stop at such points"},
      {preempt != PreemptMode::voluntary,
       {"might_sleep_interval"},
       "only `preempt: voluntary` stops at such points"},
      {!settings.delayed_dequeue, {"exact_sleeper_lag"}, "`delayed_dequeue` is off"},
      {settings.slice_extension == 0, {"extend_after_fault"}, "`slice_extension` is 0"},
      {settings.cpu_quota == 0, {"cpu_period", "throttle_on_return"}, "there is no `cpu_quota`"},
      {settings.steal == 0, {"steal_time"}, "`steal` is 0"},
      {settings.hz == 0, {"tick"}, "`hz` is 0"},
      {settings.device_interrupt_hz == 0, {"device_interrupt"}, "`device_interrupt_hz` is 0"},
  };
  for (const Rule& rule : rules) {
    if (rule.applies && std::ranges::count(rule.keys, key) > 0) return rule.reason;
  }
  return "";
}

Picoseconds longest_wait_for_a_cpu(const KernelSettings& settings, int threads, int cpus) {
  // Every other thread on the CPU may use up a slice first.
  constexpr Picoseconds longest_slice = 100 * millisecond;
  constexpr Picoseconds without_scheduler = 25 * millisecond;
  constexpr int longest_absence_in_means = 40;
  auto wait = static_cast<double>(settings.scheduler == SchedulerKind::bare
                                      ? without_scheduler
                                      : ((threads - 1) / cpus + 1) * longest_slice);
  if (settings.cpu_quota > 0) {
    wait = wait * std::max(std::min(threads, cpus) / settings.cpu_quota, 1.0) +
           static_cast<double>(2 * settings.cpu_period);
  }
  if (settings.steal > 0)
    wait =
        (wait + static_cast<double>(longest_absence_in_means * settings.steal_time)) / (1 - settings.steal);
  return static_cast<Picoseconds>(std::min<double>(wait, 10'000 * second));
}

}  // namespace spinlab
