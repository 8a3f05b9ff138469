#include "checker/trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include "checker/notes.h"
#include "program/opcodes.h"
#include "program/orders.h"
#include "program/source_lines.h"

namespace spinlab::checker {
namespace {

class Teller {
 public:
  Teller(const Program& program, const Program& mended, const Counterexample& counterexample)
      : program_(program), mended_(mended), example_(counterexample), events_(counterexample.events) {
    number_steps();
  }

  [[nodiscard]] std::vector<Step> steps() const {
    std::vector<Step> steps;
    for (std::size_t i = 0; i < events_.size(); ++i) {
      const int number = step_of_[i + 1];
      if (number > std::ssize(steps)) {
        steps.push_back(step_for(events_[i]));
        steps.back().is_endless = is_endless(i);
      } else {
        ++steps[number - 1].repeats;
      }
    }
    return steps;
  }

  [[nodiscard]] std::string explanation() const { return violation() + blame(); }

 private:
  [[nodiscard]] std::string violation() const {
    switch (example_.failure.violation) {
      case Violation::two_holders:
        return fmt::format("Thread {} takes {} while thread {} holds it.", events_.back().thread,
                           lock_of(events_.back()), example_.failure.other) +
               reordering();
      case Violation::data_race: return race();
      case Violation::hang: return hang() + reordering();
      case Violation::assertion: break;
    }
    return fmt::format("Thread {} {} at {}.", events_.back().thread, fault(events_.back()),
                       place_of(program_, program_.origin[events_.back().pc])) +
           reordering();
  }

  // The order that the mend gives to the event.
  [[nodiscard]] Order mended_order(const Event& event) const {
    const Instruction& instruction = mended_.code[event.pc];
    if (event.kind == Event::Kind::fail || (!is_access(instruction.op) && instruction.op != Op::fence))
      return event.order;
    return instruction.op == Op::cas && !event.written ? instruction.failure_order : instruction.order;
  }

  // Names the last step of each access or fence that the mend strengthens.
  [[nodiscard]] std::string blame() const {
    std::string text;
    std::set<int> blamed;
    for (std::size_t number = events_.size(); number > 0; --number) {
      const Event& event = events_[number - 1];
      const Order needed = mended_order(event);
      if (needed == event.order || is_endless(number - 1) ||
          !blamed.insert(program_.code[event.pc].target).second)
        continue;
      const char* lack = "is not seq_cst";
      const char* what = !event.written ? "read" : event.read ? "atomic" : "write";
      if (needed != Order::seq_cst) {
        const bool lacks_acquire = acquires(needed) && !acquires(event.order);
        const bool lacks_release = releases(needed) && !releases(event.order);
        lack = !lacks_release  ? "does not acquire"
               : lacks_acquire ? "neither acquires nor releases"
                               : "does not release";
        what = !lacks_release ? "read" : lacks_acquire ? "atomic" : "write";
      }
      if (event.kind == Event::Kind::fence) what = "fence";
      text.insert(0, fmt::format(" The {} at step {} {}.", what, step_of_[number], lack));
    }
    return text;
  }

  [[nodiscard]] bool is_endless(std::size_t event) const {
    return example_.failure.violation == Violation::hang && event >= example_.endless_from;
  }

  // Passes of a spin loop that do the same as the one before share its steps.
  void number_steps() {
    constexpr int longest_pass = 8;
    const auto same = [&](int a, int b) {
      const auto fields = [](const Event& e) {
        return std::tie(e.kind, e.thread, e.pc, e.at, e.read, e.written);
      };
      return fields(events_[a]) == fields(events_[b]) && is_endless(a) == is_endless(b);
    };
    const int size = static_cast<int>(events_.size());
    step_of_.push_back(0);
    for (int next = 0, steps = 0; next < size;) {
      int pass = 1;
      const auto repeats = [&] {
        for (int i = next; i < next + pass; ++i) {
          if (i >= size || !same(i, i - pass)) return false;
        }
        return true;
      };
      while (pass <= std::min(longest_pass, next) && !repeats()) ++pass;
      if (pass > std::min(longest_pass, next)) {
        step_of_.push_back(++steps);
        ++next;
        continue;
      }
      for (int i = 0; i < pass; ++i, ++next) step_of_.push_back(step_of_[next + 1 - pass]);
    }
  }

  [[nodiscard]] std::string word_of(const Event& event) const {
    const NamedWord& word = program_.words[event.at.word];
    const bool is_mixed = event.at.bytes != Location().bytes;
    const int width = is_mixed ? std::popcount(event.at.bytes) : word.bytes;
    const int offset = is_mixed ? std::countr_zero(event.at.bytes) : word.address % word_bytes;
    if (!is_mixed && offset == 0 && std::ranges::count(program_.words, word.name, &NamedWord::name) == 1)
      return word.name;
    return fmt::format("u{}({}, {})", 8 * width, word.name, offset / width);
  }

  [[nodiscard]] std::string lock_of(const Event& event) const {
    const std::string name = lock_name(program_, event.hold.lock);
    return (name.empty() ? "the lock" : name) + (event.hold.is_shared ? " as a reader" : "");
  }

  [[nodiscard]] std::string fault(const Event& event) const {
    const Instruction& instruction = program_.code[event.pc];
    const Op op = instruction.op;
    const std::string operand = to_string(event.operand);
    if (op == Op::assertion)
      return fmt::format("fails an assertion (\"{}\")", program_.texts[instruction.target]);
    if (op == Op::panic) return fmt::format("panics (\"{}\")", program_.texts[instruction.target]);
    if (op == Op::check_index)
      return fmt::format("uses the index {}, which is outside {}", operand,
                         program_.texts[instruction.target]);
    if (op == Op::release_begin) return "releases a lock that it does not hold";
    if (op == Op::random) return "asks for a random number below " + operand;
    return is_arithmetic(op) ? "divides by zero" : fmt::format("uses a negative time ({} ps)", operand);
  }

  // "reads word = 1 (from step 3)"
  [[nodiscard]] std::string reading(const Step& step, const Event& event) const {
    const std::string write = event.saw == 0      ? "the first value"
                              : event.saw == none ? "from before step 1"
                                                  : fmt::format("from step {}", step_of_[event.saw]);
    return fmt::format("reads {}{} ({}{})", step.word, step.read ? " = " + *step.read : "", write,
                       event.is_stale ? ", stale" : "");
  }

  void describe_access(Step& step, const Event& event) const {
    const Op op = program_.code[event.pc].op;
    step.action = event.written ? (event.read ? "update" : "store") : "load";
    if (event.read) step.text = reading(step, event);
    if (event.written) {
      const std::string value = step.written.value_or("a value that nobody uses");
      step.text += event.read ? " and writes " + value : fmt::format("writes {} = {}", step.word, value);
      if (step.overwritten_by)
        step.text += fmt::format(", which lands before step {}'s write", *step.overwritten_by);
    } else if (op == Op::cas) {
      step.text += ", so the CAS fails";
    } else if (op == Op::futex_wait) {
      step.text += ", and does not sleep";
    } else if (op == Op::store_exclusive) {
      step.action = "store";
      step.text = "fails to store to " + step.word;
    }
    if (op != Op::futex_wait) step.order = name_of(event.order);
  }

  [[nodiscard]] static std::string sleepers(unsigned threads) {
    std::vector<std::string> names;
    for (int thread = 0; thread < most_threads; ++thread) {
      if ((threads >> thread & 1) != 0) names.push_back(fmt::format("thread {}", thread));
    }
    return names.empty() ? "nobody" : listed(names);
  }

  [[nodiscard]] Step step_for(const Event& event) const {
    Step step{.thread = event.thread, .line = program_.origin[event.pc], .is_stale = event.is_stale};
    if (event.at.word != none) step.word = word_of(event);
    step.is_too_weak = mended_order(event) != event.order;
    const bool has_values = event.at.word != none && example_.known_words.has(event.at.word);
    if (event.read && has_values) step.read = to_string(*event.read);
    if (event.read && event.saw != none) step.saw = step_of_[event.saw];
    if (event.written && has_values) step.written = to_string(*event.written);
    if (event.overwritten_by != 0) step.overwritten_by = step_of_[event.overwritten_by];
    const auto say = [&](const char* action, const std::string& text) {
      step.action = action;
      step.text = text;
    };
    using enum Event::Kind;
    switch (event.kind) {
      case access: describe_access(step, event); break;
      case fence:
        step.order = name_of(event.order);
        say("fence", "fences");
        break;
      case take: say("acquire", "holds " + lock_of(event) + ", and uses its data"); break;
      case give_up: say("release", "is done with the data, and starts to release"); break;
      case sleep: say("sleep", reading(step, event) + ", and sleeps"); break;
      case resume:
        say("resume", !event.by_itself ? "is woken" : event.timed_out ? "times out" : "wakes spuriously");
        break;
      case wake: say("wake", fmt::format("wakes {} on {}", sleepers(event.woken), step.word)); break;
      case fail: say("fail", fault(event)); break;
    }
    return step;
  }

  // Names the last step that interleaving alone would not allow.
  [[nodiscard]] std::string reordering() const {
    for (std::size_t number = events_.size(); number > 0; --number) {
      const Event& event = events_[number - 1];
      if (event.overwritten_by != 0) {
        return fmt::format(" Nothing orders the write to {} at step {} after the one at step {}.",
                           word_of(event), step_of_[number], step_of_[event.overwritten_by]);
      }
      if (event.is_stale) {
        return fmt::format(" At step {}, nothing obliges thread {} to see the newer write to {}.",
                           step_of_[number], event.thread, word_of(event));
      }
    }
    return "";
  }

  [[nodiscard]] std::string race() const {
    const Event& later = events_.back();
    const Event& earlier = events_[example_.failure.other - 1];
    const int earlier_step = step_of_[example_.failure.other];
    if (later.kind == Event::Kind::take) {
      return fmt::format(
          "Thread {} uses the data that {} protects, but nothing orders that after thread {}'s use of it, "
          "which ended at step {}.",
          later.thread, lock_of({.hold = {later.hold.lock}}), earlier.thread, earlier_step);
    }
    const auto access = [](const Event& event) {
      return std::string(event.order == Order::plain ? "plain " : "") + (event.written ? "write" : "read");
    };
    return fmt::format("Nothing orders thread {}'s {} of {} at {} after thread {}'s {} at step {}.",
                       later.thread, access(later), word_of(later),
                       place_of(program_, program_.origin[later.pc]), earlier.thread, access(earlier),
                       earlier_step);
  }

  [[nodiscard]] std::string hang() const {
    std::vector<std::string> waits;
    waits.reserve(example_.waiters.size());
    for (const Counterexample::Waiter& waiter : example_.waiters) {
      waits.push_back(fmt::format("{} {} {} for ever at {}", waits.empty() ? "Thread" : "thread",
                                  waiter.thread, waiter.is_asleep ? "sleeps" : "spins",
                                  place_of(program_, program_.origin[waiter.pc])));
    }
    return listed(waits) + ", although every write has arrived.";
  }

  const Program& program_;
  const Program& mended_;
  const Counterexample& example_;
  const std::vector<Event>& events_;
  std::vector<int> step_of_;  // by event, both counting from 1
};

}  // namespace

void tell_counterexample(Report& report, const Program& program, const Program& mended,
                         const Counterexample& counterexample) {
  const Teller teller(program, mended, counterexample);
  report.violation = counterexample.failure.violation;
  report.trace = teller.steps();
  report.explanation = teller.explanation();
}

}  // namespace spinlab::checker
