#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace spinlab {

// What a CPU is doing, and so what its next event means.
enum class CpuMode : std::uint8_t {
  away,           // in the kernel or idle: a line that the kernel reads has come
  running,        // its next timed instruction is due
  working,        // the work is done
  missed,         // the line has come, and the instruction is tried again
  following,      // the same, but the line was asked for earlier, or an SMT sibling wrote it
  far_atomic,     // the result has come
  draining,       // the stores that it waits for have left its buffer
  in_wfe,         // it wakes
  parked,         // its waiting loop, which fast-forward is skipping, may be about to change course
  polling,        // the same, for a loop that stays parked through its misses
  trapping,       // it enters the kernel
  trap_draining,  // its store buffer is empty, as it must be for that
};

// Why a CPU must enter the kernel before its next instruction.
enum class Interrupt : std::uint8_t { not_pending, by_kernel, extension_done };

struct CpuModeRule {
  std::string_view name;
  bool may_owe_interrupt;
  bool may_buffer_stores;
  unsigned next_modes;  // a bit for each

  [[nodiscard]] constexpr bool leads_to(CpuMode mode) const {
    return (next_modes >> static_cast<int>(mode) & 1) != 0;
  }
};

// The legal states of a CPU, by mode. CpuState::enter asserts them, and docs/model.md draws them.
inline constexpr auto cpu_mode_rules = [] {
  using enum CpuMode;
  const auto to = [](std::initializer_list<CpuMode> modes) {
    unsigned bits = 0;
    for (const CpuMode mode : modes) bits |= 1U << static_cast<int>(mode);
    return bits;
  };
  // clang-format off
  return std::to_array<CpuModeRule>({
    // mode           interrupt stores next
    {"away",          false,    false, to({running, working})},
    {"running",       true,     true,  to({away, working, missed, following, far_atomic, draining, in_wfe,
                                           parked, polling, trapping})},
    {"working",       false,    true,  to({running})},
    {"missed",        true,     true,  to({running, missed, following})},
    {"following",     true,     true,  to({running, missed, following, far_atomic})},
    {"far_atomic",    true,     false, to({running})},
    {"draining",      true,     true,  to({running})},
    {"in_wfe",        false,    true,  to({running})},
    {"parked",        false,    true,  to({running})},
    {"polling",       false,    false, to({running, missed, following})},
    {"trapping",      true,     true,  to({away, trap_draining})},
    {"trap_draining", true,     true,  to({trapping})},
  });
  // clang-format on
}();

constexpr bool awaits_line(CpuMode mode) {
  return mode == CpuMode::missed || mode == CpuMode::following || mode == CpuMode::far_atomic;
}

}  // namespace spinlab
