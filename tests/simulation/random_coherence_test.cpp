// The model keeps one copy of memory and trusts the protocol. This tester does not: it gives each cache its
// own data, moves it only as the messages do, and checks every value that an instruction read.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

#include "experiment/input/bundle.h"
#include "program/opcodes.h"
#include "simulation/scenario.h"

namespace spinlab {
namespace {

constexpr const char* random_accesses = R"(
  shared first[3];
  shared second[3] beside first;
  loop() {
    int line = random(3);
    int choice = random(9);
    if (choice < 2) load(first[line]);
    else if (choice == 2) load(second[line]);
    else if (choice == 3) store(first[line], random(1000));
    else if (choice == 4) swap(second[line], random(1000));
    else if (choice == 5) fetch_add(first[line], 1);
    else if (choice == 6) cas(second[line], load(second[line]), random(1000));
    else if (choice == 7) store_exclusive(first[line], load_exclusive(first[line]) + 1);
    else work(random(200) * 1ns);
  }
)";

bool is_writable(LineState state) {
  return state == LineState::exclusive || state == LineState::modified;
}

class DataChecker : public Observer {
 public:
  explicit DataChecker(const RunSpec& spec) : spec_(spec) {}

  // Returns how many accesses it checked.
  int replay() {
    std::stable_sort(facts_.begin(), facts_.end(),
                     [](const Fact& a, const Fact& b) { return a.when < b.when; });
    for (const Fact& fact : facts_) {
      if (fact.when.first < spec_.duration && !testing::Test::HasFailure()) fact.check();
    }
    return accesses_;
  }

  void on_state(CoreId core, LineId line, LineState state, Picoseconds time) override {
    add(time, is_writable(state) ? 1 : 0, [=, this] {
      states_[line][core] = state;
      int copies = 0;
      int writers = 0;
      int leaders = 0;
      for (const auto& [holder, held] : states_[line]) {
        copies += held != LineState::invalid ? 1 : 0;
        writers += is_writable(held) ? 1 : 0;
        leaders += held != LineState::invalid && held != LineState::shared ? 1 : 0;
      }
      EXPECT_LE(leaders, 1) << "line " << line << " at " << time;
      EXPECT_TRUE(writers == 0 || copies == 1) << "line " << line << " at " << time;
    });
  }

  void on_message(const Message& message) override {
    if (message.kind != Message::Kind::data) return;
    const auto payload = std::make_shared<Data>();
    add(message.departs, 4, [=, this] { *payload = data_[{message.from, message.line}]; });
    add(message.arrives, 2, [=, this] { data_[{message.to, message.line}] = *payload; });
  }

  void on_step(const Step& step) override {
    const bool at_home = std::exchange(served_far_, false);
    if (step.address != none && !step.forwarded) add(step.time, 3, [=, this] { check(step, at_home); });
  }

  void on_service(CpuId, LineId, RequestKind kind, Picoseconds, Picoseconds) override {
    served_far_ = kind == RequestKind::far_atomic;
  }

 private:
  using Data = std::array<Word, line_bytes / word_bytes>;

  struct Fact {
    std::pair<Picoseconds, int> when;
    std::function<void()> check;
  };

  void add(Picoseconds time, int rank, std::function<void()> check) {
    facts_.push_back({{time, rank}, std::move(check)});
  }

  void check(const Step& step, bool at_home) {
    const Op op = spec_.program->code[step.pc].op;
    const LineId line = step.address / line_bytes;
    if (op == Op::store_exclusive && step.before == step.after) return;
    const CoreId core = at_home ? CoreId(none) : spec_.machine->cpus[step.cpu].core;
    if (at_home) {
      for (const auto& [holder, state] : states_[line])
        EXPECT_EQ(state, LineState::invalid) << "at " << step.time;
    } else {
      const LineState state = states_[line][core];
      EXPECT_TRUE(writes_memory(op) ? state == LineState::modified : state != LineState::invalid)
          << "at " << step.time;
    }
    Word& word = data_[{core, line}][step.address % line_bytes / word_bytes];
    EXPECT_EQ(step.before, word) << "at " << step.time;
    // A store-exclusive succeeds only if nothing has changed since its load.
    if (op == Op::load_exclusive) linked_[step.thread] = word;
    EXPECT_TRUE(op != Op::store_exclusive || linked_[step.thread] == word) << "at " << step.time;
    word = step.after;
    ++accesses_;
  }

  const RunSpec& spec_;
  std::vector<Fact> facts_;
  std::map<LineId, std::map<CoreId, LineState>> states_;
  std::map<std::pair<CoreId, LineId>, Data> data_;  // core `none` is the home
  std::map<ThreadId, Word> linked_;
  bool served_far_ = false;
  int accesses_ = 0;
};

class RandomAccesses : public testing::TestWithParam<std::string> {};

TEST_P(RandomAccesses, HaveOneWriterAtATimeAndReadTheLatestValue) {
  Scenario scenario{.workload = random_accesses, .machine = bundled_machine(GetParam())};
  Machine& machine = scenario.machine;
  // Every topology is tried with every kind of atomic, whether or not the real machine has it.
  machine.has_lse = true;
  machine.architecture = Architecture::arm;
  for (CoreType& type : machine.core_types)
    type.costs.load_exclusive = type.costs.store_exclusive = 2 * nanosecond;
  const auto cpu_count = static_cast<CpuId>(machine.cpus.size());
  for (CpuId cpu = 0; cpu < cpu_count; ++cpu) {
    const CoreId core = machine.cpus[cpu].core;
    if (core < 3 || core % (machine.core_count / 4) == 0) scenario.cpus.push_back(cpu);
  }
  scenario.threads = static_cast<int>(scenario.cpus.size());
  scenario.spec.duration = 30 * microsecond;

  for (int variant = 0; variant < 8; ++variant) {
    SCOPED_TRACE(variant);
    scenario.llsc = variant % 5 >= 3;
    scenario.spec.seed = variant;
    machine.coherence.atomics_place = static_cast<AtomicsPlace>(variant % 3);
    machine.coherence.exclusive_fetch = static_cast<ExclusiveFetch>(variant % 2);
    machine.coherence.arbitration = static_cast<Arbitration>(variant / 2 % 2);
    // Each machine has a turn of its own, so that every protocol meets every kind of atomic.
    machine.coherence.protocol =
        static_cast<ProtocolKind>((variant + machine.core_count + GetParam().size()) % protocol_count);
    const RunSpec spec = scenario.build();
    DataChecker checker(spec);
    EXPECT_EQ(simulate(spec, &checker).status, RunStatus::ok);
    EXPECT_GT(checker.replay(), 200);
  }
}

INSTANTIATE_TEST_SUITE_P(EachMachine, RandomAccesses, testing::ValuesIn(bundled_names("configs/machines")));

}  // namespace
}  // namespace spinlab
