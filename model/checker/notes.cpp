#include "checker/notes.h"

#include <fmt/format.h>

#include <algorithm>

#include "program/opcodes.h"

namespace spinlab::checker {

void Lines::add(const Program& program, SourceLine line) {
  const SourceText& source = program.sources[line.source];
  add(source.file, source.first_line + line.line);
}

std::string Lines::text() const {
  std::vector<std::string> items;
  for (const auto& [file, numbers] : numbers_) {
    for (const int number : numbers)
      items.push_back((number == *numbers.begin() ? file + ":" : "") + std::to_string(number));
  }
  return listed(items);
}

std::string lines_at(const Program& program, const std::set<int>& instructions) {
  Lines lines;
  for (const int pc : instructions) lines.add(program, program.origin[pc]);
  return lines.text();
}

namespace {

template <class Test>
std::string lines_where(const Program& program, const Test& test) {
  std::set<int> instructions;
  for (int pc = 0; pc < std::ssize(program.code); ++pc) {
    if (test(program.code[pc], pc)) instructions.insert(pc);
  }
  return lines_at(program, instructions);
}

}  // namespace

std::string names_of(const Program& program, const std::set<int>& words) {
  std::set<std::string> names;
  for (const int word : words) {
    const std::string& name = program.words[word].name;
    names.insert("`" + (name.ends_with(']') ? name.substr(0, name.rfind('[')) : name) + "`");
  }
  return listed({names.begin(), names.end()});
}

std::string place_of(const Program& program, SourceLine line) {
  Lines lines;
  lines.add(program, line);
  return lines.text();
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  return text;
}

void add_note(std::vector<std::string>& notes, const std::string& note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

void add_notes(std::vector<std::string>& notes, const Program& program, const Slice& slice,
               const SearchResult& result) {
  const auto note = [&](const char* sentence, const std::string& subject) {
    if (!subject.empty()) add_note(notes, fmt::format(fmt::runtime(sentence), subject));
  };
  const RunLog& log = result.log;
  std::set<int> loop_tops;
  for (const int pc : log.widened_loops) loop_tops.insert(program.code[pc].target);
  std::set<int> timeouts;
  for (const auto& [branch, way_on] : slice.counts.timeouts) timeouts.insert(branch);

  note(
      "Abstracted: counts in the loop at {} are followed as ranges, and a 64-bit one is taken never to wrap.",
      lines_at(program, loop_tops));
  note("Abstracted: a spin loop keeps adding to {}, whose high counts are followed as a range.",
       names_of(program, result.counting_words));
  note("Abstracted: the random number at {} is followed as a range.", lines_at(program, log.wide_draws));
  note("Abstracted: any amount of time may pass before the clock is read at {}.",
       lines_at(program, log.clock_readings));
  note(
      "Abstracted: the panic that ends a long wait at {} is taken as more waiting, since a holder may be "
      "slow.",
      lines_at(program, timeouts));
  note(
      "Bounded: a spin loop keeps changing {}, so only the oldest and the newest unseen write of each value "
      "stay readable.",
      names_of(program, result.churning_words));
  if (log.places_threads) add_note(notes, placement_note);
  note("Assumed: the WFE at {} always ends, if only by the event stream.",
       lines_where(program, [](const Instruction& i, int /*pc*/) { return i.op == Op::wfe; }));
  note(
      "Assumed: C11 has no rules for the parts of a word used at {}. Writes to a word take one order, and "
      "each byte is coherent by itself.",
      lines_where(program, [&](const Instruction& i, int pc) {
        return std::ranges::any_of(slice.words,
                                   [&](const auto& words) { return is_partial(program, i, words[pc]); });
      }));
}

}  // namespace spinlab::checker
