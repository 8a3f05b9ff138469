#include "checker/search/schedule.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "checker/code/flow.h"
#include "checker/search/concrete.h"
#include "checker/search/hangs.h"

namespace spinlab::checker {
namespace {

constexpr std::int64_t most_instructions = 40'000'000;
constexpr std::int64_t steps_before_suspicion = 20'000;  // with no round ended
constexpr int most_rounds_ahead = 4;                     // of the slowest thread
constexpr int events_shown = 40;

// Recognises a counter: it keeps reaching new extremes, in steps of a few sizes. A timestamp has steps of
// many.
class CounterWatch {
 public:
  void see(Word value, int round) {
    const Word step = evaluate(Op::subtract, value, std::exchange(last_, value));
    if (seen_.contains(value)) return;
    seen_ = hull(seen_, exactly(value));
    last_record_ = round;
    if (steps_.size() <= most_step_sizes) steps_.insert(step);
  }

  [[nodiscard]] bool is_counting(int rounds) const {
    return last_record_ > rounds / 2 && steps_.size() <= most_step_sizes;
  }

 private:
  static constexpr std::size_t most_step_sizes = 8;

  Word last_ = 0;
  Range seen_;
  int last_record_ = 0;
  std::set<Word> steps_;
};

class Schedule {
 public:
  // Events are kept once there have been `unrecorded` of them.
  Schedule(const Program& program, const Slice& slice, Size size, std::uint64_t seed, int unrecorded)
      : program_(program),
        slice_(slice),
        size_(size),
        unrecorded_(unrecorded),
        first_private_word_(slice.needs_private_arrays ? operand_count(program) : program.registers.size()),
        random_(seed),
        run_(program, slice, size.threads, random_.split(0)),
        word_watches_(program.words.size()),
        register_watches_(program.registers.size()) {}

  // Runs to the end or to a failure. False if no thread can move, or `most_steps` pass and no round ends.
  bool advance(std::int64_t most_steps) {
    while (!run_.failure && slowest_round_ < size_.rounds && run_.instructions < most_instructions) {
      if (steps_in_vain_ >= most_steps || !step()) return false;
    }
    return true;
  }

  // Asks the HangFinder whether every thread can end the rounds that it may now begin.
  std::optional<Counterexample> hang() {
    constexpr std::int64_t most_states = 50'000;
    const int rounds = round_limit() - slowest_round_;
    Threads threads(program_, slice_, {rounds, true});
    const MemoryRules rules{
        .program = &program_, .threads = size_.threads, .interleaved = true, .finds_races = false};
    Budget budget{most_states};
    HangFinder hangs({slice_, threads, nullptr}, rules, budget);
    State state(rules);
    state.is_traced = true;
    state.events = events_;
    for (int thread = 0; thread < size_.threads; ++thread) {
      const ConcreteRun::Thread& own = run_.threads[thread];
      ThreadState copy{thread, own.pc, own.round - slowest_round_, own.socket, Stop::start, own.held};
      if (own.is_asleep || own.is_woken) copy.stop = Stop::visible;
      if (copy.round == rounds) copy.stop = Stop::done;
      for (const Word value : own.registers) copy.registers.push_back(exactly(value));
      state.control.positions[thread] = threads.number_of(copy);
      state.control.asleep |= own.is_asleep << thread;
      state.control.woken |= own.is_woken << thread;
    }
    for (int word = 0; word < std::ssize(program_.words); ++word) {
      if (run_.last_writes[word] != 0)
        state.memory.preset(word, exactly(run_.value_of(word)), in_trace(run_.last_writes[word]));
    }
    try {
      if (!hangs.can_finish(state)) return hangs.hang_from(state);
    } catch (const Unfinished&) {
      return std::nullopt;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Counterexample> failure() const {
    if (!run_.failure) return std::nullopt;
    return Counterexample{*run_.failure, events_, slice_.needed_words};
  }

  [[nodiscard]] ScheduleResult result(std::optional<Counterexample> found) const {
    ScheduleResult result{.counterexample = std::move(found),
                          .events_left_out = unrecorded_,
                          .rounds = slowest_round_,
                          .instructions = run_.instructions,
                          .is_stalled = run_.instructions - instructions_at_round_ > most_instructions / 2};
    if (result.counterexample) {
      for (const ConcreteRun::Thread& thread : run_.threads)
        result.rounds = std::max(result.rounds, std::min(thread.round + 1, round_limit()));
    }
    const auto is_counting = [&](const CounterWatch& watch) { return watch.is_counting(slowest_round_); };
    for (int word = 0; word < std::ssize(word_watches_); ++word) {
      if (is_counting(word_watches_[word])) result.counting_words.insert(word);
    }
    result.counts_privately = std::ranges::any_of(register_watches_, is_counting);
    return result;
  }

  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] int events() const { return run_.events; }
  [[nodiscard]] int events_at_last_round() const { return events_at_round_; }

  // Steps one thread, unless none can move.
  bool step() {
    const int thread = next_thread();
    if (thread == none) return false;
    const int round = run_.threads[thread].round;
    ++steps_;
    ++steps_in_vain_;
    if (const Event* event = run_.step(thread)) note(*event);
    if (run_.threads[thread].round != round) end_round(thread);
    return true;
  }

 private:
  [[nodiscard]] int round_limit() const { return std::min(size_.rounds, slowest_round_ + most_rounds_ahead); }

  [[nodiscard]] int in_trace(int event) const {
    return event > unrecorded_ ? event - unrecorded_ : event == 0 ? 0 : none;
  }

  int next_thread() {
    constexpr int steps_between_holdups = 256;
    constexpr int longest_holdup_bits = 10;
    if (--holdup_steps_ < 0 && random_.below(steps_between_holdups) == 0) {
      held_up_ = static_cast<int>(random_.below(size_.threads));
      holdup_steps_ = 1 << random_.below(longest_holdup_bits + 1);
    }
    if (random_.below(2) == 0) current_ = static_cast<int>(random_.below(size_.threads));
    int last_resort = none;
    for (int turn = 0; turn < size_.threads;
         ++turn, current_ = current_ + 1 == size_.threads ? 0 : current_ + 1) {
      if (run_.threads[current_].round == round_limit() || !run_.can_step(current_)) continue;
      if (holdup_steps_ <= 0 || current_ != held_up_) return current_;
      last_resort = current_;
    }
    holdup_steps_ = 0;
    return last_resort;
  }

  void note(const Event& event) {
    constexpr int longest_hold = 8;
    if (run_.events > unrecorded_) events_.emplace_back(event).saw = in_trace(event.saw);
    if (event.written && slice_.needed_words.has(event.at.word))
      word_watches_[event.at.word].see(run_.value_of(event.at.word), slowest_round_);
    // A second holder shows only if the first stays a while.
    if (event.kind == Event::Kind::take && holdup_steps_ <= 0) {
      held_up_ = event.thread;
      holdup_steps_ = 2 + static_cast<int>(random_.below(longest_hold));
    }
  }

  void end_round(int thread) {
    slowest_round_ = std::ranges::min_element(run_.threads, {}, &ConcreteRun::Thread::round)->round;
    steps_in_vain_ = 0;
    events_at_round_ = run_.events;
    instructions_at_round_ = run_.instructions;
    if (thread != 0) return;
    const ConcreteRun::Thread& own = run_.threads[0];
    for (const Register which : slice_.live[own.pc])
      register_watches_[which].see(own.registers[which], slowest_round_);
    for (std::size_t which = first_private_word_; which < own.registers.size(); ++which)
      register_watches_[which].see(own.registers[which], slowest_round_);
  }

  const Program& program_;
  const Slice& slice_;
  Size size_;
  int unrecorded_;
  std::size_t first_private_word_;
  Random random_;
  ConcreteRun run_;
  std::vector<Event> events_;
  std::vector<CounterWatch> word_watches_;
  std::vector<CounterWatch> register_watches_;  // of thread 0

  std::int64_t steps_ = 0;
  int current_ = 0;
  int held_up_ = none;
  int holdup_steps_ = 0;
  int slowest_round_ = 0;
  // Since a thread last ended a round:
  std::int64_t steps_in_vain_ = 0;
  int events_at_round_ = 0;
  std::int64_t instructions_at_round_ = 0;
};

}  // namespace

// A run that goes wrong is repeated, to keep its last events.
ScheduleResult run_schedule(const Program& program, const Slice& slice, Size size, std::uint64_t seed) {
  Schedule first(program, slice, size, seed, std::numeric_limits<int>::max());
  bool hangs = false;
  for (std::int64_t patience = steps_before_suspicion; !hangs && !first.advance(patience); patience *= 8) {
    hangs = first.hang().has_value();
    if (!hangs && !first.step()) break;
  }
  if (!hangs && !first.failure()) return first.result(std::nullopt);

  const int last_event = hangs ? first.events_at_last_round() : first.events();
  Schedule again(program, slice, size, seed, std::max(0, last_event - events_shown));
  while (again.events() < last_event) again.step();
  if (!hangs) return again.result(again.failure());
  // The trace stops soon after the threads are doomed, and not after all their spinning.
  for (std::int64_t more = 1; again.steps() < first.steps(); more *= 2) {
    if (std::optional<Counterexample> hang = again.hang()) return again.result(std::move(hang));
    for (std::int64_t i = 0; i < more && again.steps() < first.steps(); ++i) again.step();
  }
  return again.result(again.hang());
}

}  // namespace spinlab::checker
