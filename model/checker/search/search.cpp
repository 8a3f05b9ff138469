#include "checker/search/search.h"

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include "checker/search/hangs.h"
#include "program/opcodes.h"

namespace spinlab::checker {
namespace {

bool has_seq_cst_fences(const Program& program) {
  return std::ranges::any_of(program.code, [](const Instruction& i) {
    return i.op == Op::futex_wait || (i.op == Op::fence && i.order == Order::seq_cst);
  });
}

bool uses_seq_cst(const Program& program) {
  return has_seq_cst_fences(program) || std::ranges::any_of(program.code, [](const Instruction& i) {
           return is_access(i.op) &&
                  (i.order == Order::seq_cst || (i.op == Op::cas && i.failure_order == Order::seq_cst));
         });
}

// RC11 gives such a program only its interleavings.
bool uses_only_seq_cst(const Program& program) {
  return std::ranges::all_of(program.code, [](const Instruction& i) {
    return !is_access(i.op) ||
           (i.order == Order::seq_cst && (i.op != Op::cas || i.failure_order == Order::seq_cst));
  });
}

// The threads' places along an execution, and what goes wrong at its end.
struct Lead {
  std::vector<Control> path;
  Violation violation;
};

class Search {
 public:
  Search(const Program& program, const Slice& slice, const SearchOptions& options)
      : program_(program),
        budget_(options.budget),
        threads_(program, slice, {options.size.rounds, options.widens}),
        shared_counts_(options.size.threads, options.size.rounds),
        code_{slice, threads_, options.widens ? &shared_counts_ : nullptr},
        rules_{.program = &program,
               .threads = options.size.threads,
               .interleaved = options.memory == MemoryModel::sc || uses_only_seq_cst(program),
               .finds_races = options.memory == MemoryModel::c11,
               .has_seq_cst_fences = has_seq_cst_fences(program),
               .most_repeats = options.size.threads * options.size.rounds + 2} {}

  SearchResult run() {
    try {
      result_.counterexample = find_counterexample();
      result_.verdict = result_.counterexample ? Verdict::broken : Verdict::verified;
    } catch (const Unfinished& reason) {
      result_.why_unfinished = reason.what();
      result_.was_stopped = dynamic_cast<const Stopped*>(&reason) != nullptr;
    }
    result_.abstractions = threads_.abstractions();
    for (const auto& [word, exact] : shared_counts_.found()) result_.counting_words.insert(word);
    threads_.add_sites_reached(result_.sites_reached);
    return std::move(result_);
  }

  std::set<std::vector<Word>> final_values() {
    std::set<std::vector<Word>> found;
    rules_.exact_seq_cst = !rules_.interleaved;
    rules_.keeps_final_values = true;
    on_final_ = [&](State state) {
      std::vector<Word> values;
      for (int word = 0; word < std::ssize(program_.words); ++word) {
        state.memory.open(word);
        values.push_back(state.memory.value_at(0, {word}, state.memory.cuts(0, {word})[0]).low);
      }
      found.insert(std::move(values));
    };
    explore();
    return found;
  }

 private:
  // Most locks are right even if seq_cst means no more than acq_rel, which takes far fewer states to show.
  std::optional<Counterexample> find_counterexample() {
    std::optional<Lead> lead = explore();
    if (!lead) return std::nullopt;
    rules_.exact_seq_cst = !rules_.interleaved && uses_seq_cst(program_);
    if (std::optional<Counterexample> found = follow(*lead)) return found;
    rules_.churning = {};
    result_.churning_words.clear();
    lead = explore();
    if (!lead) return std::nullopt;
    std::optional<Counterexample> found = follow(*lead);
    if (!found) throw std::logic_error("a failing execution could not be followed again");
    return found;
  }

  std::optional<Lead> explore() {
    for (;;) {
      try {
        return explore_once();
      } catch (const Churn& churn) {
        bound_array_of(churn.word);
      } catch (const Runaway&) {
        continue;
      }
    }
  }

  // An array's other words would each cost another start.
  void bound_array_of(int word) {
    const auto array_of = [&](int which) {
      const std::string& name = program_.words[which].name;
      return name.ends_with(']') ? name.substr(0, name.rfind('[')) : name;
    };
    for (int other = 0; other < std::ssize(program_.words); ++other) {
      if (array_of(other) != array_of(word)) continue;
      rules_.churning.add(other);
      result_.churning_words.insert(other);
    }
  }

  std::optional<Lead> explore_once() {
    Stepper stepper(code_, rules_, true);
    HangFinder hangs(code_, rules_, budget_);
    StringTable states;
    std::deque<int> parents{none};
    ByteWriter key;
    State state = stepper.first_state();
    state.save(key);
    states.add(key.bytes());

    int number = 0;
    std::optional<Violation> violation;
    const Stepper::Visit add = [&](State& next) {
      if (next.failure) {
        violation = violation.value_or(next.failure->violation);
        return;
      }
      next.save(key);
      if (states.add(key.bytes()).second) parents.push_back(number);
    };
    for (; number < states.size(); ++number) {
      result_.states = states.size();
      budget_.spend(states.size(), states.bytes() + hangs.bytes() + threads_.bytes());
      state.load(states[number]);
      if (on_final_ && stepper.is_final(state)) on_final_(state);
      if (hangs.can_finish(state)) {
        stepper.for_each_next(state, add);
      } else {
        violation = Violation::hang;
      }
      if (violation) break;
    }
    if (!violation) return std::nullopt;

    Lead lead{.violation = *violation};
    for (; number > 0; number = parents[number]) {
      state.load(states[number]);
      lead.path.push_back(state.control);
    }
    std::reverse(lead.path.begin(), lead.path.end());
    return lead;
  }

  // Looks for an execution that moves the threads as the lead does, under today's rules and with a trace.
  std::optional<Counterexample> follow(const Lead& lead) {
    MemoryRules rules = rules_;
    rules.most_repeats = most_writes;
    Stepper stepper(code_, rules, true);
    std::vector<State> states{stepper.first_state()};
    states[0].is_traced = true;
    ByteWriter key;
    for (const Control& control : lead.path) {
      StringTable seen;
      for (const State& state : std::exchange(states, {})) {
        budget_.spend(seen.size(), 0);
        stepper.for_each_next(state, [&](State& next) {
          if (next.failure || next.control != control) return;
          next.save(key);
          if (seen.add(key.bytes()).second) states.push_back(std::move(next));
        });
      }
    }

    std::optional<Counterexample> found;
    HangFinder hangs(code_, rules, budget_);
    for (State& state : states) {
      if (lead.violation == Violation::hang && !hangs.can_finish(state)) return hang_from(state, hangs);
      stepper.for_each_next(state, [&](State& next) {
        if (!found && next.failure) found = {*next.failure, std::move(next.events), next.was_widened};
      });
      if (found) break;
    }
    return found;
  }

  Counterexample hang_from(State& state, HangFinder& hangs) {
    Counterexample hang{.failure = {Violation::hang}, .was_widened = state.was_widened};
    hang.endless_from = hangs.run_into_hang(state);
    hang.events = std::move(state.events);
    for (int thread = 0; thread < rules_.threads; ++thread) {
      const Position& position = threads_[state.control.positions[thread]];
      if (position.stop != Stop::done)
        hang.waiters.push_back({thread, position.pc, (state.control.asleep >> thread & 1) != 0});
    }
    return hang;
  }

  const Program& program_;
  Budget budget_;
  Threads threads_;
  SharedCounts shared_counts_;
  Stepper::Code code_;
  MemoryRules rules_;
  SearchResult result_;
  std::function<void(State)> on_final_;
};

}  // namespace

SearchResult search(const Program& program, const Slice& slice, const SearchOptions& options) {
  return Search(program, slice, options).run();
}

std::set<std::vector<Word>> final_values(const Program& program, int threads, MemoryModel memory) {
  const Slice slice = slice_of(program, threads, true);
  return Search(program, slice, {{threads, 1}, memory, false, {default_most_states}}).final_values();
}

}  // namespace spinlab::checker
