// Plays one history through each protocol's tables. What happens at each step is written out in NAME.txt.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <sstream>

#include "coherence/homes.h"
#include "coherence/protocol_tables.h"
#include "coherence/protocols.h"

namespace spinlab {
namespace {

constexpr int cores = 4;

// Cores are 10 ns from the home and 20 ns from each other. No two of the home's times are alike.
Machine small_machine() {
  Machine machine{.core_types = {{}},
                  .coherence = {.home_lookup = 1 * nanosecond,
                                .owner_response = 2 * nanosecond,
                                .home_read = 4 * nanosecond,
                                .read_occupancy = 47 * nanosecond,
                                .far_occupancy = 8 * nanosecond},
                  .core_count = cores,
                  .home_count = 1,
                  .site_count = 1};
  for (CoreId core = 0; core < cores; ++core) machine.cpus.push_back({.core = core});
  machine.core_to_core.assign(std::size_t{cores} * cores, 20 * nanosecond);
  machine.site_to_core.assign(cores, 10 * nanosecond);
  return machine;
}

class History : CoherenceObserver {
 public:
  explicit History(const Protocol& protocol)
      : clock_(queue_.reserve(1)),
        caches_(protocol, 1, cores, queue_, true),
        homes_(machine_, caches_, std::array{HomeId{0}}, queue_, Random(), false) {
    caches_.set_observer(this);
    homes_.set_observer(this);
  }

  // A step is r (read), w (write), x (far atomic) or u (an upgrade that has lost its copy), and a core.
  std::string play(const std::string& step) {
    began_ = queue_.now();
    story_.clear();
    const int core = step[1] - '0';
    if (const auto kind = request_for(step[0], core)) {
      homes_.request(core, 0, *kind, began_);
      queue_.pop();
      homes_.begin_turns(0);
      for (int turn = 0; turn < 2; ++turn) {
        const Picoseconds answered = homes_.serve().answer_arrives;
        if (answered != never) story_ += fmt::format(" answered {}", (answered - began_) / nanosecond);
        if (!homes_.goes_on()) break;
        if (turn == 1) throw std::logic_error("a request is never answered");
      }
    }
    queue_.schedule(clock_, began_ + microsecond);
    queue_.pop();
    std::string states;
    for (CoreId holder = 0; holder < cores; ++holder) states += letter_of(caches_.state(holder, 0));
    return fmt::format("{} {}{}", step, states, story_);
  }

 private:
  std::optional<RequestKind> request_for(char action, CoreId core) {
    if (action == 'x') return RequestKind::far_atomic;
    if (action == 'u') return RequestKind::upgrade;
    switch (caches_.access(core, 0, action == 'r' ? CacheEvent::read : CacheEvent::write)) {
      case CacheAction::hit: return std::nullopt;
      case CacheAction::ask_to_share: return RequestKind::share;
      case CacheAction::ask_to_own: return RequestKind::own;
      default: throw std::logic_error("an access neither hits nor asks");
    }
  }

  void on_message(const Message& message) override {
    constexpr std::array names{"ask", "share", "invalidate", "data", "grant", "refuse", "result", "ack"};
    const auto place = [](CoreId core) { return core == none ? 'h' : static_cast<char>('0' + core); };
    story_ += fmt::format(" {}:{}>{}", names.at(static_cast<int>(message.kind)), place(message.from),
                          place(message.to));
  }

  void on_service(CpuId, LineId, RequestKind, Picoseconds, Picoseconds home_free) override {
    story_ += fmt::format(" free {}", (home_free - began_) / nanosecond);
  }

  void on_state(CoreId core, LineId, LineState state, Picoseconds) override {
    story_ += fmt::format(" {}={}", core, letter_of(state));
  }

  Machine machine_ = small_machine();
  EventQueue queue_;
  EventId clock_;
  Caches caches_;
  Homes homes_;
  Picoseconds began_ = 0;
  std::string story_;
};

class EachProtocol : public testing::TestWithParam<NamedProtocol> {
 protected:
  // Empty if every step is as written.
  [[nodiscard]] std::string first_difference(const Protocol& protocol) const {
    History history(protocol);
    std::istringstream lines(expected_);
    for (std::string line; std::getline(lines, line);) {
      try {
        const std::string played = history.play(line.substr(0, 2));
        if (played != line) return fmt::format("expected: {}\nplayed:   {}", line, played);
      } catch (const std::logic_error& error) {
        return error.what();
      }
    }
    return "";
  }

  const Protocol protocol_ = make_protocol(GetParam().kind);
  const std::string expected_ = source_file(fmt::format("tests/coherence/{}.txt", GetParam().name));
};

// Every rule that differs from `rule` in one field, whose type has `count` values.
template <class Rule, class Field>
void add_changes(std::vector<Rule>& changed, const Rule& rule, Field Rule::* field, int count) {
  for (int value = 0; value < count; ++value) {
    if (rule.*field == static_cast<Field>(value)) continue;
    changed.emplace_back(rule).*field = static_cast<Field>(value);
  }
}

TEST_P(EachProtocol, PlaysItsHistoryAsWritten) {
  ASSERT_FALSE(expected_.empty());
  EXPECT_EQ(first_difference(protocol_), "");
}

TEST_P(EachProtocol, AnyChangeToACacheRowChangesTheHistory) {
  for (const CacheRow& row : cache_rows(protocol_)) {
    std::vector<CacheRule> changed;
    add_changes(changed, row.rule, &CacheRule::action, static_cast<int>(CacheAction::take_line) + 1);
    add_changes(changed, row.rule, &CacheRule::next, line_state_count);
    for (const CacheRule& rule : changed) {
      const CacheRow other{row.state, row.event, rule};
      EXPECT_NE(first_difference(Protocol(protocol_).with_cache_rows({other})), "") << describe(other);
    }
  }
}

TEST_P(EachProtocol, AnyChangeToAHomeRowChangesTheHistory) {
  for (const HomeRow& row : home_rows(protocol_)) {
    std::vector<HomeRule> changed;
    add_changes(changed, row.rule, &HomeRule::snoop, static_cast<int>(Snooping::invalidate) + 1);
    add_changes(changed, row.rule, &HomeRule::answer, static_cast<int>(Answer::next_turn) + 1);
    add_changes(changed, row.rule, &HomeRule::busy_until,
                static_cast<int>(BusyUntil::requester_acknowledges) + 1);
    for (const std::optional<CacheEvent> fill : {std::optional<CacheEvent>(),
                                                 {CacheEvent::fill_shared},
                                                 {CacheEvent::fill_alone},
                                                 {CacheEvent::fill_to_write}}) {
      if (fill != row.rule.fill) changed.emplace_back(row.rule).fill = fill;
    }
    for (const HomeRule& rule : changed) {
      const HomeRow other{row.leader, row.event, rule};
      EXPECT_NE(first_difference(Protocol(protocol_).with_home_rows({other})), "") << describe(other);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Tables, EachProtocol, testing::ValuesIn(named_protocols),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace spinlab
