#include "checker/search/search.h"

#include <algorithm>
#include <deque>
#include <limits>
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

bool is_plain(const Instruction& i) {
  return is_access(i.op) && i.order == Order::plain;
}

// RC11 gives such a program only its interleavings, unless one of them has a race.
bool uses_only_seq_cst(const Program& program) {
  return std::ranges::all_of(program.code, [](const Instruction& i) {
    return !is_access(i.op) || is_plain(i) ||
           (i.order == Order::seq_cst && (i.op != Op::cas || i.failure_order == Order::seq_cst));
  });
}

// An execution that goes wrong, as the search keeps it: only the threads' positions after each step.
struct Lead {
  std::vector<Control> path;
  Violation violation;
};

// The states that a breadth-first search has found, in order, each with the one that it came from.
struct Frontier {
  Frontier(Stepper::Code code, const MemoryRules& rules, Budget& budget)
      : stepper(code, rules, true), hangs(code, rules, budget), loaded(stepper.first_state()) {
    add(loaded);
  }

  void add(State& state) {
    state.sort_threads();
    state.save(key);
    if (!states.add(key.bytes()).second) return;
    parents.push_back(from);
    has_sleepers.push_back(state.control.asleep != 0);
  }

  const State& load() {
    loaded.load(states[from]);
    return loaded;
  }

  void expand(const State& state, Stepper::Movers movers) {
    stepper.for_each_next(state, movers, [&](State& next) {
      if (!next.failure) return add(next);
      violation = violation.value_or(next.failure->violation);
    });
  }

  Lead lead() {
    Lead found{.violation = *violation};
    for (; from > 0; from = parents[from]) found.path.push_back(load().control);
    std::reverse(found.path.begin(), found.path.end());
    return found;
  }

  Stepper stepper;
  HangFinder hangs;
  StringTable states;
  std::deque<int> parents;
  std::vector<bool> has_sleepers;
  int from = 0;  // the state that is being expanded
  std::optional<Violation> violation;
  State loaded;
  ByteWriter key;
};

class Search {
 public:
  Search(const Program& program, const Slice& slice, const SearchOptions& options)
      : program_(program),
        budget_(options.budget),
        threads_(program, slice, {options.size.rounds, options.widens}),
        shared_counts_(options.size.threads, options.size.rounds),
        code_{slice, threads_, options.widens ? &shared_counts_ : nullptr},
        rules_(rules_for(program, options.size, options.memory)),
        has_ranges_(options.widens) {
    const bool has_timeouts = std::ranges::any_of(
        program.code, [](const Instruction& i) { return i.op == Op::futex_wait && i.target == 1; });
    if (options.may_bound_early_wakes)
      least_early_wakes_ = std::max(2, has_timeouts ? options.size.threads * options.size.rounds : 0);
    if (!options.reduces) return;
    rules_.is_symmetric = slice.is_symmetric;
    rules_.skips_idle_steps = true;
    if (rules_.interleaved || program.words.size() > WordSet::size) return;
    rules_.eager_loads = &eager_loads_;
    WordSet whole;
    for (int word = 0; word < std::ssize(program.words); ++word) {
      if (!slice.mixed.has(word)) whole.add(word);
    }
    rules_.history = &history_.emplace(whole, [this](int position, const LazyHistory::OldWrite& write) {
      return Stepper::could_use(code_, position, write);
    });
  }

  SearchResult run() {
    try {
      result_.counterexample = find_counterexample();
      result_.verdict = result_.counterexample ? Verdict::broken : Verdict::verified;
      if (result_.counterexample) result_.counterexample->has_ranges = has_ranges_;
    } catch (const Unfinished& reason) {
      result_.why_unfinished = reason.what();
      result_.was_stopped = dynamic_cast<const Stopped*>(&reason) != nullptr;
      result_.states = budget_.peak_states;
    }
    result_.log = threads_.log();
    for (const auto& [word, exact] : shared_counts_.found()) result_.counting_words.insert(word);
    return std::move(result_);
  }

  std::optional<std::set<std::vector<Word>>> final_values() {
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
    return explore() ? std::nullopt : std::optional(found);
  }

 private:
  // Most locks are right even if seq_cst means no more than acq_rel, which takes far fewer states to show.
  std::optional<Counterexample> find_counterexample() {
    std::optional<Lead> lead = explore();
    if (!lead) return std::nullopt;
    rules_.exact_seq_cst = needs_exact_seq_cst(rules_);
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
        for (const int word : array_of(churn.word)) {
          rules_.churning.add(word);
          result_.churning_words.insert(word);
        }
      } catch (const LoadedTooEarly& loaded) {
        for (const int word : array_of(loaded.word)) eager_loads_.forbid(word);
      } catch (const NeedsHistory& needs) {
        for (const int word : array_of(needs.word)) history_->keep(word);
      } catch (const Runaway&) {
        continue;
      }
    }
  }

  // What one element needs, the others soon would, and each would cost another start.
  [[nodiscard]] std::vector<int> array_of(int word) const {
    const auto array_name = [&](int which) {
      const std::string& name = program_.words[which].name;
      return name.ends_with(']') ? name.substr(0, name.rfind('[')) : name;
    };
    std::vector<int> elements;
    for (int other = 0; other < std::ssize(program_.words); ++other) {
      if (array_name(other) == array_name(word)) elements.push_back(other);
    }
    return elements;
  }

  // Explores in layers: first all that needs no early wake-up (a spurious one, or a timeout), then all that
  // needs one, and so on. Each wake-up may send a thread through a ticket lock again, so that the layers
  // never end; they are cut off once enough are done and they have stopped shrinking.
  std::optional<Lead> explore_once() {
    constexpr int few_states = 20'000;
    constexpr int few_wakes = 16;
    Frontier frontier(code_, rules_, budget_);
    result_.most_early_wakes.reset();
    for (int wakes = 0, begin = 0, last_layer = 0;; ++wakes) {
      try {
        if (std::optional<Lead> lead = explore_layer(frontier)) return lead;
      } catch (const Runaway& runaway) {
        if (wakes <= least_early_wakes_) throw;
        shared_counts_.forget(runaway.word);
        result_.most_early_wakes = wakes - 1;
        return std::nullopt;
      } catch (const TooManyWrites&) {
        if (wakes <= least_early_wakes_) throw;
        result_.most_early_wakes = wakes - 1;
        return std::nullopt;
      }
      const int end = frontier.states.size();
      const bool is_growing = end - begin >= std::exchange(last_layer, end - begin);
      for (frontier.from = begin; frontier.from < end; ++frontier.from) {
        if (!frontier.has_sleepers[frontier.from]) continue;
        frontier.expand(frontier.load(), Stepper::Movers::asleep);
        if (frontier.violation) return frontier.lead();
      }
      if (frontier.states.size() == end) return std::nullopt;
      if (wakes >= least_early_wakes_ && is_growing && (end > few_states || wakes >= few_wakes)) {
        result_.most_early_wakes = wakes;
        return std::nullopt;
      }
      begin = end;
    }
  }

  std::optional<Lead> explore_layer(Frontier& frontier) {
    for (; frontier.from < frontier.states.size(); ++frontier.from) {
      result_.states = frontier.states.size();
      budget_.spend(result_.states, frontier.states.bytes() + frontier.hangs.bytes() + threads_.bytes());
      const State& state = frontier.load();
      if (on_final_ && frontier.stepper.is_final(state)) on_final_(state);
      if (frontier.hangs.can_finish(state)) {
        frontier.expand(state, Stepper::Movers::awake);
      } else {
        frontier.violation = Violation::hang;
      }
      if (frontier.violation) return frontier.lead();
    }
    return std::nullopt;
  }

  // Looks for an execution that moves the threads as the lead does, under the current rules and with a trace.
  std::optional<Counterexample> follow(const Lead& lead) {
    MemoryRules rules = rules_;
    rules.most_repeats = most_writes;
    rules.history = nullptr;
    Stepper stepper(code_, rules, true);
    std::vector<State> states{stepper.first_state()};
    states[0].is_traced = true;
    ByteWriter key;
    for (const Control& control : lead.path) {
      StringTable seen;
      for (const State& state : std::exchange(states, {})) {
        budget_.spend(seen.size(), 0);
        stepper.for_each_next(state, Stepper::Movers::all, [&](State& next) {
          if (next.failure) return;
          State sorted = next;
          sorted.sort_threads();
          if (sorted.control != control) return;
          sorted.save(key);
          if (seen.add(key.bytes()).second) states.push_back(std::move(next));
        });
      }
    }

    std::optional<Counterexample> found;
    HangFinder hangs(code_, rules, budget_);
    for (State& state : states) {
      if (lead.violation == Violation::hang && !hangs.can_finish(state)) return hangs.hang_from(state);
      stepper.for_each_next(state, Stepper::Movers::all, [&](State& next) {
        if (found || !next.failure) return;
        found = {*next.failure, std::move(next.events), code_.slice.needed_words, has_ranges_,
                 next.was_widened};
      });
      if (found) break;
    }
    return found;
  }

  const Program& program_;
  Budget budget_;
  Threads threads_;
  SharedCounts shared_counts_;
  Stepper::Code code_;
  std::optional<LazyHistory> history_;
  EagerLoads eager_loads_;
  MemoryRules rules_;
  bool has_ranges_;
  int least_early_wakes_ = std::numeric_limits<int>::max();
  SearchResult result_;
  std::function<void(State)> on_final_;
};

}  // namespace

MemoryRules rules_for(const Program& program, Size size, MemoryModel memory) {
  return {.program = &program,
          .threads = size.threads,
          .interleaved = memory == MemoryModel::sc || uses_only_seq_cst(program),
          .finds_races = memory == MemoryModel::c11 || std::ranges::any_of(program.code, is_plain),
          .has_seq_cst_fences = has_seq_cst_fences(program),
          .most_repeats = size.threads * size.rounds + 2};
}

bool needs_exact_seq_cst(const MemoryRules& rules) {
  const auto is_seq_cst = [](const Instruction& i) {
    return is_access(i.op) &&
           (i.order == Order::seq_cst || (i.op == Op::cas && i.failure_order == Order::seq_cst));
  };
  return !rules.interleaved &&
         (rules.has_seq_cst_fences || std::ranges::any_of(rules.program->code, is_seq_cst));
}

SearchResult search(const Program& program, const Slice& slice, const SearchOptions& options) {
  return Search(program, slice, options).run();
}

std::optional<std::set<std::vector<Word>>> final_values(const Program& program, int threads,
                                                        MemoryModel memory) {
  const Slice slice = slice_of(program, threads, true);
  return Search(program, slice, {{threads, 1}, memory, false, {default_most_states}}).final_values();
}

}  // namespace spinlab::checker
