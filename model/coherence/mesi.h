#pragma once

#include <array>
#include <cstdint>

namespace spinlab {

enum class Mesi : std::uint8_t { invalid, shared, exclusive, modified };

// What can happen to one core's copy of a line.
enum class Stimulus : std::uint8_t {
  read,         // by this core
  write,        // by this core; an atomic counts, even if it changes nothing
  other_read,   // a snoop
  other_write,  // a snoop
  fill_shared,  // the answer to a read, when others have copies
  fill_alone,   // the answer to a read, when nobody has
  fill_owned,   // the answer to a write
};

enum class Action : std::uint8_t { nothing, hit, ask_to_share, ask_to_own, supply_data, acknowledge };

struct Transition {
  Action action;
  Mesi next;
};

// Every change of state; transaction.cpp times the messages that the actions name.
// A fill that a state cannot receive leaves it as it is.
constexpr std::array<std::array<Transition, 4>, 7> mesi_table() {
  using enum Action;
  constexpr Mesi I = Mesi::invalid;
  constexpr Mesi S = Mesi::shared;
  constexpr Mesi E = Mesi::exclusive;
  constexpr Mesi M = Mesi::modified;
  // clang-format off
  return {{
      //                  Invalid            Shared            Exclusive         Modified
      /* read        */ {{{ask_to_share, I}, {hit, S},         {hit, E},         {hit, M}}},
      /* write       */ {{{ask_to_own, I},   {ask_to_own, S},  {hit, M},         {hit, M}}},
      /* other_read  */ {{{nothing, I},      {nothing, S},     {supply_data, S}, {supply_data, S}}},
      /* other_write */ {{{nothing, I},      {acknowledge, I}, {supply_data, I}, {supply_data, I}}},
      /* fill_shared */ {{{nothing, S},      {nothing, S},     {nothing, E},     {nothing, M}}},
      /* fill_alone  */ {{{nothing, E},      {nothing, S},     {nothing, E},     {nothing, M}}},
      /* fill_owned  */ {{{nothing, M},      {nothing, M},     {nothing, M},     {nothing, M}}},
  }};
  // clang-format on
}

inline constexpr auto mesi_transitions = mesi_table();

constexpr Transition transition(Mesi state, Stimulus stimulus) {
  return mesi_transitions[static_cast<int>(stimulus)][static_cast<int>(state)];
}

constexpr char letter_of(Mesi state) {
  return "ISEM"[static_cast<int>(state)];
}

}  // namespace spinlab
