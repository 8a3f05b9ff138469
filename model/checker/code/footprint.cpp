#include "checker/code/footprint.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "checker/code/flow.h"
#include "checker/code/range.h"

namespace spinlab::checker {
namespace {

// The values of a range that are a multiple of `stride` above its low end, as an array's addresses are.
struct Strided {
  Range range = any_value;
  Word stride = 1;

  [[nodiscard]] bool is_small() const {
    constexpr Word limit = Word{1} << 31;
    return range.low > -limit && range.high < limit;
  }
};

Strided constant(Word value) {
  return {exactly(value), 0};
}

Strided either(const Strided& a, const Strided& b) {
  const Range both = hull(a.range, b.range);
  if (!a.is_small() || !b.is_small()) return {both};
  return {both, std::gcd(std::gcd(a.stride, b.stride), a.range.low - b.range.low)};
}

Strided result_of(const Instruction& instruction, const Strided& b, const Strided& c) {
  const Op op = instruction.op;
  if (op == Op::move) return b;
  if (op == Op::random && b.range.high > 0) return {{0, b.range.high - 1}};
  if (op == Op::node_id) return {{0, 1}};
  if (!is_arithmetic(op) || ((op == Op::divide || op == Op::remainder) && c.range.contains(0))) return {};
  const Range range = compute(op, b.range, c.range);
  if (range.is_exact()) return constant(range.low);
  if (!b.is_small() || !c.is_small()) return {range};
  if (op == Op::add) return {range, std::gcd(b.stride, c.stride)};
  if (op == Op::multiply && c.range.is_exact()) return {range, std::abs(b.stride * c.range.low)};
  return {range};
}

Addresses addresses_in(const Strided& address) {
  constexpr Word most_listed = 4096;
  const Word stride = std::max<Word>(address.stride, 1);
  if (!address.is_small() || !address.range.has_at_most(most_listed * stride)) return {.is_unknown = true};
  return {address.range.low, address.range.high, stride};
}

bool may_read_stale(Op op) {
  return op == Op::load || op == Op::load_exclusive || op == Op::cas || op == Op::futex_wait;
}

// Whether the thread might read the word before an atomic has brought it up to date.
bool loads_before_updating(const Program& program, const std::vector<WordSet>& words, int word, int pc,
                           bool is_last_round) {
  bool loads = false;
  walk_from(program.code, pc, [&](int at) {
    const Op op = program.code[at].op;
    loads |= may_read_stale(op) && words[at].has(word);
    if (is_atomic(op) && words[at].is_only(word)) return false;
    return op != Op::next_operation || !is_last_round;
  });
  return loads;
}

}  // namespace

int word_at(const Program& program, Word address) {
  const auto after = std::partition_point(program.words.begin(), program.words.end(),
                                          [&](const NamedWord& word) { return word.address <= address; });
  return static_cast<int>(after - program.words.begin()) - 1;
}

bool names_a_word(Op op) {
  return is_access(op) || op == Op::futex_wait || op == Op::futex_wake;
}

// One pass is enough, since whatever a loop writes is taken as unknown at its top.
std::vector<Addresses> addresses_named(const Program& program, int thread) {
  const std::vector<Instruction>& code = program.code;
  std::vector<int> loop_end(code.size(), none);
  for (int pc = 0; pc < std::ssize(code); ++pc) {
    if (code[pc].op == Op::loop || code[pc].op == Op::next_operation) loop_end[code[pc].target] = pc;
  }
  std::vector<Strided> known(operand_count(program));
  for (std::size_t i = 0; i < known.size(); ++i) known[i] = constant(program.registers[i]);
  known[Program::thread_id_register] = constant(thread);

  std::map<int, std::vector<Strided>> arriving;
  const auto merge = [](std::vector<Strided>& into, const std::vector<Strided>& from) {
    if (into.empty()) into = from;
    std::transform(into.begin(), into.end(), from.begin(), into.begin(), either);
  };
  std::vector<Addresses> addresses(code.size());
  for (int pc = 0; pc < std::ssize(code); ++pc) {
    if (const auto jumped = arriving.extract(pc)) merge(known, jumped.mapped());
    if (known.empty()) continue;
    for (int inside = pc; inside < loop_end[pc]; ++inside) {
      if (has_result(code[inside].op)) known[code[inside].a] = {};
    }
    const Instruction& instruction = code[pc];
    Strided& b = known[instruction.b];
    if (names_a_word(instruction.op)) addresses[pc] = addresses_in(b);
    if (instruction.op == Op::check_index && !b.range.is_exact())
      b = {{0, std::max<Word>(known[instruction.c].range.high, 1) - 1}};
    if (instruction.op == Op::cpu_id) {
      known[instruction.a] = constant(thread);
    } else if (has_result(instruction.op)) {
      known[instruction.a] = result_of(instruction, b, known[instruction.c]);
    }
    if (has_code_target(instruction.op) && instruction.target > pc)
      merge(arriving[instruction.target], known);
    if (!falls_through(instruction.op)) known.clear();
  }
  return addresses;
}

std::vector<WordSet> words_named(const Program& program, int thread) {
  std::vector<WordSet> words;
  for (const Addresses& each : addresses_named(program, thread)) {
    WordSet& named = words.emplace_back(each.is_unknown ? WordSet::all() : WordSet());
    for (Word at = each.first; at <= each.last; at += each.stride) {
      if (const int word = word_at(program, at); word != none) named.add(word);
    }
  }
  return words;
}

bool is_partial(const Program& program, const Instruction& access, const WordSet& words) {
  if (!is_access(access.op) || access.width == word_bytes) return false;
  for (int word = 0; word < std::ssize(program.words); ++word) {
    if (words.has(word) && program.words[word].bytes > access.width) return true;
  }
  return false;
}

WordSet words_only_updated(const Program& program, const std::vector<std::vector<WordSet>>& words) {
  if (program.words.size() > WordSet::size) return {};
  WordSet stored;
  for (const std::vector<WordSet>& named : words) {
    for (std::size_t pc = 0; pc < named.size(); ++pc) {
      const Instruction& instruction = program.code[pc];
      if (instruction.op == Op::store || is_exclusive(instruction.op) ||
          is_partial(program, instruction, named[pc]))
        stored.add(named[pc]);
    }
  }
  WordSet found;
  for (int word = 0; word < std::ssize(program.words); ++word) {
    if (!stored.has(word)) found.add(word);
  }
  return found;
}

Footprint footprint_from(const Program& program, const std::vector<WordSet>& words,
                         const WordSet& only_updated, int pc, bool is_last_round) {
  Footprint footprint;
  walk_from(program.code, pc, [&](int at) {
    const Instruction& instruction = program.code[at];
    const Op op = instruction.op;
    footprint.touched.add(words[at]);
    if (may_read_stale(op)) footprint.loaded.add(words[at]);
    if (writes_memory(op) && !releases(instruction.order)) footprint.weakly_written.add(words[at]);
    footprint.fences_to_acquire |= op == Op::futex_wait || (op == Op::fence && acquires(instruction.order));
    footprint.takes_a_lock |= op == Op::acquire_end || op == Op::try_end;
    return op != Op::next_operation || !is_last_round;
  });
  walk_from(program.code, pc, [&](int at) {
    footprint.uses_monitor |= program.code[at].op == Op::store_exclusive;
    return !is_exclusive(program.code[at].op);
  });
  for (int word = 0; word < std::ssize(program.words); ++word) {
    if (only_updated.has(word) && footprint.loaded.has(word) &&
        !loads_before_updating(program, words, word, pc, is_last_round))
      footprint.loaded.remove(word);
  }
  return footprint;
}

}  // namespace spinlab::checker
