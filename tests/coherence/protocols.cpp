#include "coherence/protocols.h"

#include <fmt/format.h>

#include <fstream>
#include <iterator>

namespace spinlab {
namespace {

template <class Enum, std::size_t count>
const char* word_for(Enum value, const std::array<const char*, count>& words) {
  return words.at(static_cast<int>(value));
}

constexpr std::array cache_events{"its core reads",      "its core writes",     "another core reads",
                                  "another core writes", "it arrives to share", "it arrives alone",
                                  "it arrives to write"};
constexpr std::array cache_actions{"",
                                   "hits",
                                   "asks to share",
                                   "asks to own",
                                   "supplies the data",
                                   "supplies the data, and writes it back",
                                   "acknowledges",
                                   "takes it"};
constexpr std::array home_events{"read", "write", "upgrade", "lost upgrade", "far atomic"};
constexpr std::array snoops{"nobody", "the leader", "every other copy"};
constexpr std::array answers{"",          "the home's data", "the leader's data",       "a grant",
                             "a refusal", "the result",      "none until its next turn"};
constexpr std::array busy_times{"snoops are answered", "the read is done", "the atomic is done",
                                "the requester acknowledges"};

}  // namespace

std::vector<CacheRow> cache_rows(const Protocol& protocol) {
  std::vector<CacheRow> rows;
  for (int state = 0; state < line_state_count; ++state) {
    for (int event = 0; event < cache_event_count; ++event) {
      CacheRow row{static_cast<LineState>(state), static_cast<CacheEvent>(event)};
      row.rule = protocol.in_cache(row.state, row.event);
      if (row.rule.action != CacheAction::impossible) rows.push_back(row);
    }
  }
  return rows;
}

std::vector<HomeRow> home_rows(const Protocol& protocol) {
  std::vector<HomeRow> rows;
  for (int state = 0; state < line_state_count; ++state) {
    for (int event = 0; event < home_event_count; ++event) {
      HomeRow row{static_cast<LineState>(state), static_cast<HomeEvent>(event)};
      row.rule = protocol.at_home(row.leader, row.event);
      if (row.rule.answer != Answer::impossible) rows.push_back(row);
    }
  }
  return rows;
}

std::string describe(const CacheRow& row) {
  return fmt::format("| {} | {} | {} | {} |\n", state_name(row.state), word_for(row.event, cache_events),
                     word_for(row.rule.action, cache_actions), state_name(row.rule.next));
}

std::string describe(const HomeRow& row) {
  const bool spares_requester = row.rule.snoop != Snooping::invalidate || row.rule.fill;
  return fmt::format(
      "| {} | {} | {} | {} | {} | {} |\n", state_name(row.leader), word_for(row.event, home_events),
      spares_requester ? word_for(row.rule.snoop, snoops) : "every copy", word_for(row.rule.answer, answers),
      row.rule.fill ? word_for(*row.rule.fill, cache_events) : "it does not arrive",
      word_for(row.rule.busy_until, busy_times));
}

std::string source_file(const std::string& path) {
  std::ifstream file(SPINLAB_SOURCE_DIR "/" + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace spinlab
