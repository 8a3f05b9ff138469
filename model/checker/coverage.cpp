#include "checker/coverage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "checker/notes.h"
#include "program/opcodes.h"
#include "program/source_lines.h"

namespace spinlab::checker {
namespace {

// The lock's function that a bracket encloses, or nothing for another instruction.
std::string bracketed_function(const Instruction& i) {
  const std::string mode = i.target == 1 ? "_shared" : "";
  if (i.op == Op::acquire_end) return "acquire" + mode;
  if (i.op == Op::try_end) return "try_acquire" + mode;
  return i.op == Op::release_begin ? "release" + mode : "";
}

// Every call is inlined, so a function's instructions are known only by their lines.
int last_line_of(const Program& program, const LockFunction& function) {
  int last = std::numeric_limits<int>::max();
  for (const LockFunction& other : program.functions) {
    if (other.source == function.source && other.line > function.line) last = std::min(last, other.line - 1);
  }
  return last;
}

// The words that a program's accesses read and write, by their declared names: "next" for "guard.next[2]".
struct WordUse {
  std::set<std::string> read;
  std::set<std::string> written;

  void add(const Program& program, const Instruction& i, const WordSet& words) {
    for (int word = 0; word < std::ssize(program.words); ++word) {
      if (!words.has(word)) continue;
      std::string name = program.words[word].name.substr(program.words[word].name.rfind('.') + 1);
      name = name.substr(0, name.find('['));
      if (reads_memory(i.op) || i.op == Op::futex_wait) read.insert(name);
      if (writes_memory(i.op)) written.insert(name);
    }
  }
};

bool overlap(const std::set<std::string>& a, const std::set<std::string>& b) {
  return std::ranges::any_of(a, [&](const std::string& name) { return b.contains(name); });
}

template <class Visit>
void for_each_access(const Program& program, int threads, const Visit& visit) {
  for (int thread = 0; thread < threads; ++thread) {
    const std::vector<WordSet> words = words_named(program, thread);
    for (std::size_t pc = 0; pc < words.size(); ++pc) {
      if (names_a_word(program.code[pc].op) || program.code[pc].op == Op::fence)
        visit(program.code[pc], words[pc]);
    }
  }
}

// What one function of the lock does to shared memory, in any build.
struct Effects {
  WordUse words;
  bool has_orders = false;
  bool is_unknown = false;
};

Effects effects_of(const Request& request, const Trials& trials, const std::string& function,
                   int parameters) {
  const std::vector<std::string> arguments(parameters, "random(1000)");
  const std::string call = fmt::format("guard.{}({});", function, fmt::join(arguments, ", "));
  Effects effects;
  for (const Trial& trial : trials.each) {
    try {
      const Program program = compile_round(request, trial.target, call);
      for_each_access(program, trial.size.threads, [&](const Instruction& i, const WordSet& words) {
        effects.words.add(program, i, words);
        effects.has_orders |= i.order != Order::relaxed;
      });
    } catch (const InputError&) {
      effects.is_unknown = true;  // it takes a word or a lock, or some build lacks it
    }
  }
  return effects;
}

}  // namespace

void Coverage::add(const Request& request, const Program& program, const Slice& slice, const RunLog& log) {
  const std::vector<bool>& ran = log.ran;
  std::set<std::pair<LockId, std::string>> bracketed;  // the functions that ran as a lock's entry points
  for (const auto& [pc, lock] : log.brackets) {
    const LockGroup& group = group_of(program, lock);
    bracketed.emplace(group.first, bracketed_function(program.code[pc]));
    is_lock_used_ |= is_under_test(request, group) && program.code[pc].op != Op::try_end;
  }
  for (int pc = 0; pc < std::ssize(program.code); ++pc) {
    const Instruction& i = program.code[pc];
    if (ran[pc] && (is_access(i.op) || i.op == Op::fence))
      reached_.insert(site_name(program, program.order_sites[i.target]));
  }
  for (const LockFunction& function : program.functions) {
    const LockGroup& group = group_of(program, function.lock);
    const int last_line = last_line_of(program, function);
    bool has_code = false;
    bool has_run = bracketed.contains({group.first, function.name});
    for (int pc = 0; function.is_called && pc < std::ssize(program.code); ++pc) {
      const SourceLine origin = program.origin[pc];
      const bool is_inside =
          origin.source == function.source && origin.line >= function.line && origin.line <= last_line;
      if (slice.next_kept[pc] != pc || !(is_inside || bracketed_function(program.code[pc]) == function.name))
        continue;
      has_code = true;
      has_run |= is_inside && ran[pc];
    }
    Function& known = functions_[{group.kind, function.name}];
    known.parameters = function.parameters;
    known.is_under_test = is_under_test(request, group);
    known.ran |= has_run || (function.is_called && !has_code);
    const bool is_a_lock = std::ranges::any_of(program.functions, [&](const LockFunction& other) {
      return other.lock == function.lock && other.name == "acquire";
    });
    is_lock_used_ |= known.is_under_test && !is_a_lock && has_run && function.name != "setup";
    sources_[group.kind].insert(source_name(program.sources[function.source]));
  }
}

bool Coverage::is_in_subject(const Request& request, const SiteName& site) const {
  if (!request.needs_lock) return site.source.starts_with("workload");
  const auto sources = sources_.find(request.lock.name);
  return sources != sources_.end() && sources->second.contains(site.source);
}

void Coverage::add_notes(std::vector<std::string>& notes, const Trials& trials) const {
  std::vector<std::string> names;
  for (const auto& [key, function] : functions_) {
    if (!function.ran) names.push_back((function.is_under_test ? "" : key.first + ".") + key.second + "()");
  }
  if (!names.empty()) {
    notes.push_back(fmt::format("Not checked: {} never ran. A workload that calls {} would check {}.",
                                listed(names), names.size() == 1 ? "it" : "them",
                                names.size() == 1 ? "it" : "them"));
  }

  Lines lines;
  for (const Trial& trial : trials.each) {
    const Program& program = trial.program;
    for (const Instruction& i : program.code) {
      if (!is_access(i.op) && (i.op != Op::fence || i.order == Order::relaxed)) continue;
      const OrderSite& site = program.order_sites[i.target];
      if (!is_reached(site_name(program, site))) lines.add(program, {site.source, site.line});
    }
  }
  if (const std::string text = lines.text(); !text.empty())
    notes.push_back("Bounded: no execution of this size ran an access at " + text + ".");
}

// A function that never ran needs every order of its lock if it writes a word that the checked code reads, or
// if it reads one that the checked code writes and has an order stronger than relaxed. If it only has relaxed
// reads, its caller may add a fence, so it needs the orders of the writes that it reads, and those of the
// fences.
std::map<SiteName, std::string> Coverage::sites_needed_by_the_rest(const Request& request,
                                                                   const Trials& trials) const {
  WordUse all;
  std::map<SiteName, WordUse> by_site;
  for (const Trial& trial : trials.each) {
    const Program& program = trial.program;
    for_each_access(program, trial.size.threads, [&](const Instruction& i, const WordSet& words) {
      all.add(program, i, words);
      if (is_access(i.op)) by_site[site_name(program, program.order_sites[i.target])].add(program, i, words);
    });
  }
  const Sites sites = sites_of(trials);
  std::map<SiteName, std::string> needed;
  for (const auto& [key, function] : functions_) {
    if (function.ran) continue;
    const auto& [kind, name] = key;
    const Effects effects = function.is_under_test ? effects_of(request, trials, name, function.parameters)
                                                   : Effects{.is_unknown = true};
    const bool observes = overlap(effects.words.read, all.written);
    const bool needs_all =
        effects.is_unknown || overlap(effects.words.written, all.read) || (observes && effects.has_orders);
    for (const auto& [place, site] : sites) {
      const bool is_observed =
          site.written.op == Op::fence ? observes : overlap(by_site[place].written, effects.words.read);
      if (sources_.at(kind).contains(place.source) && (needs_all || is_observed))
        needed.try_emplace(place, name + "()");
    }
  }
  return needed;
}

}  // namespace spinlab::checker
