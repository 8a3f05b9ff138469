#include "checker/search/hangs.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace spinlab::checker {
namespace {

using Graph = std::map<int, std::vector<int>>;

// What can be reached from `start`, nearest first, each with the one before it.
std::vector<std::pair<int, int>> reachable(Graph& graph, int start) {
  std::vector<std::pair<int, int>> found{{start, none}};
  std::set<int> seen{start};
  for (int i = 0; i < std::ssize(found); ++i) {
    for (const int next : graph[found[i].first]) {
      if (seen.insert(next).second) found.emplace_back(next, i);
    }
  }
  return found;
}

std::set<int> reachable_set(Graph& graph, int start) {
  std::set<int> numbers;
  for (const auto& [number, before] : reachable(graph, start)) numbers.insert(number);
  return numbers;
}

}  // namespace

HangFinder::HangFinder(Stepper::Code code, const MemoryRules& rules, Budget& budget)
    : code_(code),
      rules_{.program = rules.program,
             .threads = rules.threads,
             .interleaved = true,
             .finds_races = false,
             .is_symmetric = rules.is_symmetric},
      stepper_(code, rules_, false),
      budget_(budget) {}

State HangFinder::settled(State state) const {
  state.memory.settle(rules_);
  stepper_.tidy(state);
  return state;
}

int HangFinder::number_of(State& state) {
  state.sort_threads();
  state.save(key_);
  const auto [number, is_new] = states_.add(key_.bytes());
  if (is_new) {
    finishes_.push_back(stepper_.is_final(state));
    visited_in_.push_back(0);
  }
  return number;
}

std::vector<int> HangFinder::successors(int number, int first_thread) {
  budget_.spend(states_.size(), bytes());
  State state(rules_);
  state.load(states_[number]);
  std::vector<int> found;
  for (int turn = 0; turn < rules_.threads; ++turn) {
    stepper_.for_each_next(state, (first_thread + turn) % rules_.threads,
                           [&](State& next) { found.push_back(next.failure ? none : number_of(next)); });
  }
  return found;
}

int HangFinder::number_once_settled(State state) {
  state.is_traced = false;
  state = settled(std::move(state));
  return number_of(state);
}

bool HangFinder::can_finish(const State& state) {
  const int start = number_once_settled(state);
  if (finishes_[start]) return true;

  struct Visit {
    int number;
    std::vector<int> untried;
  };
  std::vector<Visit> path;
  ++search_;
  for (int number = start;;) {
    if (std::exchange(visited_in_[number], search_) != search_) {
      // Threads take turns, so that one that counts for ever cannot keep the holder from running.
      std::vector<int> nexts = successors(number, static_cast<int>(path.size()));
      std::reverse(nexts.begin(), nexts.end());
      const bool ends = std::ranges::any_of(nexts, [&](int next) { return next == none || finishes_[next]; });
      path.push_back({number, std::move(nexts)});
      if (ends) break;
    }
    while (!path.empty() && path.back().untried.empty()) path.pop_back();
    if (path.empty()) return false;
    number = path.back().untried.back();
    path.back().untried.pop_back();
  }
  for (const Visit& visit : path) finishes_[visit.number] = true;
  return true;
}

std::vector<int> HangFinder::path_to_last_loop(int start) {
  Graph forward;
  Graph backward;
  for (std::vector<int> pending{start}; !pending.empty();) {
    const int number = pending.back();
    pending.pop_back();
    if (forward.contains(number)) continue;
    for (const int next : forward[number] = successors(number, 0)) {
      backward[next].push_back(number);
      pending.push_back(next);
    }
  }
  // Finds a bottom strongly connected component: everything that can be reached from it leads back.
  int inside = start;
  for (;;) {
    const std::set<int> returning = reachable_set(backward, inside);
    const auto ahead = reachable(forward, inside);
    const auto beyond = std::find_if(ahead.rbegin(), ahead.rend(),
                                     [&](const auto& entry) { return !returning.contains(entry.first); });
    if (beyond == ahead.rend()) break;
    inside = beyond->first;
  }
  const std::set<int> loop = reachable_set(forward, inside);
  const auto ahead = reachable(forward, start);
  int at = 0;
  while (!loop.contains(ahead[at].first)) ++at;
  std::vector<int> path;
  for (; at > 0; at = ahead[at].second) path.push_back(ahead[at].first);
  std::reverse(path.begin(), path.end());
  return path;
}

Counterexample HangFinder::hang_from(State state) {
  Counterexample hang{.failure = {Violation::hang},
                      .known_words = code_.slice.needed_words,
                      .was_widened = state.was_widened,
                      .doomed_from = state.events.size()};
  state = settled(std::move(state));
  for (const int wanted : path_to_last_loop(number_once_settled(state))) {
    const State before = state;
    for (int thread = 0; thread < rules_.threads; ++thread) {
      stepper_.for_each_next(before, thread, [&](State& next) {
        if (number_once_settled(next) == wanted) state = next;
      });
    }
  }

  constexpr int longest_loop_shown = 12;
  hang.endless_from = state.events.size();
  for (int thread = 0; thread < rules_.threads; ++thread) {
    std::set<int> positions;
    while (positions.size() < longest_loop_shown &&
           positions.insert(state.control.positions[thread]).second) {
      const State before = state;
      stepper_.for_each_next(before, thread, [&](State& next) { state = next; });
    }
  }
  hang.events = std::move(state.events);
  for (int thread = 0; thread < rules_.threads; ++thread) {
    const Position& position = code_.threads[state.control.positions[thread]];
    if (position.stop != Stop::done)
      hang.waiters.push_back({thread, position.pc, (state.control.asleep >> thread & 1) != 0});
  }
  return hang;
}

}  // namespace spinlab::checker
