#pragma once

#include <cstdint>

// Far above real use, and low enough that a refusal is quick. docs/language.md lists them.
namespace spinlab::language {

inline constexpr int most_code_bytes = 1 << 18;
inline constexpr int longest_name = 64;
inline constexpr int deepest_nesting = 100;  // of statements, and of operators in one expression
inline constexpr int most_includes = 64;
inline constexpr int most_tallies = 64;   // of each of roles, counters and timers
inline constexpr int most_warnings = 20;  // later ones are dropped
inline constexpr int most_functions = 500;
inline constexpr int most_locals = 1'000;  // in one function

// After inlining.
inline constexpr int deepest_inlining = 250;  // statements, operators and calls inside each other
inline constexpr int most_steps = 1'000'000;  // statements and operators, those that fold away included
inline constexpr int most_instructions = 100'000;

inline constexpr int most_shared_lines = 1 << 18;
inline constexpr int most_registers = 60'000;  // of one thread, its private arrays included
inline constexpr std::int64_t most_registers_in_all = std::int64_t{1} << 25;

}  // namespace spinlab::language
