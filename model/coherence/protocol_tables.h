// The protocols. caches.h and transaction.h only carry out these rows, and timing.h times their messages.
#pragma once

#include "coherence/protocol.h"

namespace spinlab {
namespace protocol_tables {

using enum CacheAction;
using enum Snooping;
using enum BusyUntil;
using Cache = CacheEvent;
using Home = HomeEvent;

inline constexpr LineState I = LineState::invalid;
inline constexpr LineState S = LineState::shared;
inline constexpr LineState E = LineState::exclusive;
inline constexpr LineState M = LineState::modified;
inline constexpr LineState O = LineState::owned;
inline constexpr LineState F = LineState::forward;
inline constexpr std::nullopt_t no_fill = std::nullopt;

// clang-format off
constexpr Protocol mesi() {
  return Protocol().with_cache_rows({
    // state, event             action                 next
    {I, Cache::read,          {ask_to_share,          I}},
    {I, Cache::write,         {ask_to_own,            I}},
    {I, Cache::fill_shared,   {take_line,             S}},
    {I, Cache::fill_alone,    {take_line,             E}},
    {I, Cache::fill_to_write, {take_line,             M}},

    {S, Cache::read,          {hit,                   S}},
    {S, Cache::write,         {ask_to_own,            S}},
    {S, Cache::other_write,   {acknowledge,           I}},
    {S, Cache::fill_to_write, {take_line,             M}},

    {E, Cache::read,          {hit,                   E}},
    {E, Cache::write,         {hit,                   M}},
    {E, Cache::other_read,    {supply_and_write_back, S}},
    {E, Cache::other_write,   {supply_data,           I}},

    {M, Cache::read,          {hit,                   M}},
    {M, Cache::write,         {hit,                   M}},
    {M, Cache::other_read,    {supply_and_write_back, S}},
    {M, Cache::other_write,   {supply_data,           I}},
  }).with_home_rows({
    // leader, event          snoop         answer                 fill                  busy until
    {I, Home::read,         {nobody,       Answer::home_data,     Cache::fill_alone,    requester_acknowledges}},
    {I, Home::write,        {nobody,       Answer::home_data,     Cache::fill_to_write, requester_acknowledges}},
    {I, Home::lost_upgrade, {nobody,       Answer::refusal,       no_fill,              snoops_answered}},
    {I, Home::far_atomic,   {nobody,       Answer::atomic_result, no_fill,              atomic_done}},

    {S, Home::read,         {nobody,       Answer::home_data,     Cache::fill_shared,   read_done}},
    {S, Home::write,        {invalidate,   Answer::home_data,     Cache::fill_to_write, requester_acknowledges}},
    {S, Home::upgrade,      {invalidate,   Answer::grant,         Cache::fill_to_write, requester_acknowledges}},
    {S, Home::lost_upgrade, {nobody,       Answer::refusal,       no_fill,              snoops_answered}},
    {S, Home::far_atomic,   {invalidate,   Answer::next_turn,     no_fill,              snoops_answered}},

    {E, Home::read,         {share_leader, Answer::leader_data,   Cache::fill_shared,   read_done}},
    {E, Home::write,        {invalidate,   Answer::leader_data,   Cache::fill_to_write, requester_acknowledges}},
    {E, Home::lost_upgrade, {nobody,       Answer::refusal,       no_fill,              snoops_answered}},
    {E, Home::far_atomic,   {invalidate,   Answer::next_turn,     no_fill,              snoops_answered}},

    {M, Home::read,         {share_leader, Answer::leader_data,   Cache::fill_shared,   read_done}},
    {M, Home::write,        {invalidate,   Answer::leader_data,   Cache::fill_to_write, requester_acknowledges}},
    {M, Home::lost_upgrade, {nobody,       Answer::refusal,       no_fill,              snoops_answered}},
    {M, Home::far_atomic,   {invalidate,   Answer::next_turn,     no_fill,              snoops_answered}},
  });
}

// Without Exclusive, even a line's only reader must ask again before it writes.
constexpr Protocol msi() {
  return mesi().without_cache_rows_for(E).without_home_rows_for(E).with_cache_rows({
    {I, Cache::fill_alone,    {impossible,            I}},
  }).with_home_rows({
    {I, Home::read,         {nobody,       Answer::home_data,     Cache::fill_shared,   read_done}},
  });
}

// A Modified line is shared without being written back. Its Owned copy answers readers.
constexpr Protocol moesi() {
  return mesi().with_cache_rows({
    {M, Cache::other_read,    {supply_data,           O}},

    {O, Cache::read,          {hit,                   O}},
    {O, Cache::write,         {ask_to_own,            O}},
    {O, Cache::other_read,    {supply_data,           O}},
    {O, Cache::other_write,   {supply_data,           I}},
    {O, Cache::fill_to_write, {take_line,             M}},
  }).with_home_rows({
    {O, Home::read,         {share_leader, Answer::leader_data,   Cache::fill_shared,   read_done}},
    {O, Home::write,        {invalidate,   Answer::home_data,     Cache::fill_to_write, requester_acknowledges}},
    {O, Home::upgrade,      {invalidate,   Answer::grant,         Cache::fill_to_write, requester_acknowledges}},
    {O, Home::lost_upgrade, {nobody,       Answer::refusal,       no_fill,              snoops_answered}},
    {O, Home::far_atomic,   {invalidate,   Answer::next_turn,     no_fill,              snoops_answered}},
  });
}

// The latest reader's copy is Forward, and answers the next reader. So a Shared copy never leads.
constexpr Protocol mesif() {
  return mesi().without_home_rows_for(S).with_cache_rows({
    {I, Cache::fill_shared,   {take_line,             F}},

    {F, Cache::read,          {hit,                   F}},
    {F, Cache::write,         {ask_to_own,            F}},
    {F, Cache::other_read,    {supply_data,           S}},
    {F, Cache::other_write,   {acknowledge,           I}},
    {F, Cache::fill_to_write, {take_line,             M}},
  }).with_home_rows({
    {F, Home::read,         {share_leader, Answer::leader_data,   Cache::fill_shared,   read_done}},
    {F, Home::write,        {invalidate,   Answer::home_data,     Cache::fill_to_write, requester_acknowledges}},
    {F, Home::upgrade,      {invalidate,   Answer::grant,         Cache::fill_to_write, requester_acknowledges}},
    {F, Home::lost_upgrade, {nobody,       Answer::refusal,       no_fill,              snoops_answered}},
    {F, Home::far_atomic,   {invalidate,   Answer::next_turn,     no_fill,              snoops_answered}},
  });
}

// A reader takes a Modified line whole, in case it writes next. If it does not, the next reader shares it.
constexpr Protocol migratory() {
  return mesi().with_cache_rows({
    {M, Cache::other_read,    {impossible,            I}},
  }).with_home_rows({
    {M, Home::read,         {invalidate,   Answer::leader_data,   Cache::fill_alone,    requester_acknowledges}},
  });
}
// clang-format on

}  // namespace protocol_tables

constexpr Protocol make_protocol(ProtocolKind kind) {
  using namespace protocol_tables;
  switch (kind) {
    case ProtocolKind::mesi: break;
    case ProtocolKind::msi: return msi();
    case ProtocolKind::moesi: return moesi();
    case ProtocolKind::mesif: return mesif();
    case ProtocolKind::migratory: return migratory();
  }
  return mesi();
}

}  // namespace spinlab
