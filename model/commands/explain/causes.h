#pragma once

#include <array>

#include "simulation/run_result.h"

namespace spinlab {

struct Cause {
  const char* key;     // in JSON
  const char* label;   // in tables and charts
  const char* phrase;  // in sentences
};

// By Activity.
inline constexpr std::array<Cause, activity_count> time_causes{{
    {"work", "work", "work"},
    {"spin_on_running", "spinning on a running holder", "spinning on a running holder"},
    {"spin_on_preempted", "spinning on a preempted holder", "spinning on a preempted holder"},
    {"line_wait", "waiting for a line", "cache misses outside acquire"},
    {"kernel", "kernel", "the kernel"},
    {"idle", "idle", "idling"},
    {"throttled", "throttled by the CPU quota", "throttling by the CPU quota"},
    {"stolen", "stolen by the hypervisor", "the hypervisor, which steals it"},
}};

// By SwitchCause.
inline constexpr std::array<Cause, preemption_cause_count> preemption_causes{{
    {"tick", "tick", "at a tick"},
    {"wake_up", "wake-up", "by a thread that woke up"},
    {"fault_return", "return from a fault", "on return from a page fault"},
    {"syscall_return", "return from a system call", "on return from a system call"},
    {"scripted", "scripted", "by a scripted event"},
    {"throttled", "CPU quota", "because the CPU quota had run out"},
    {"stolen", "stolen vCPU", "by the hypervisor, which took their CPU"},
}};

}  // namespace spinlab
