#include "checker/notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "program/opcodes.h"

namespace spinlab::checker {
namespace {

// Lines by file: "mcs.yaml:12, 15 and 20".
class Lines {
 public:
  void add(const Program& program, SourceLine line) {
    const SourceText& source = program.sources[line.source];
    numbers_[source.file].insert(source.first_line + line.line);
  }

  [[nodiscard]] std::string text() const {
    std::vector<std::string> items;
    for (const auto& [file, numbers] : numbers_) {
      for (const int number : numbers)
        items.push_back((number == *numbers.begin() ? file + ":" : "") + std::to_string(number));
    }
    return listed(items);
  }

 private:
  std::map<std::string, std::set<int>> numbers_;
};

std::string lines_at(const Program& program, const std::set<int>& instructions) {
  Lines lines;
  for (const int pc : instructions) lines.add(program, program.origin[pc]);
  return lines.text();
}

template <class Test>
std::string lines_where(const Program& program, const Test& test) {
  std::set<int> instructions;
  for (int pc = 0; pc < std::ssize(program.code); ++pc) {
    if (test(program.code[pc])) instructions.insert(pc);
  }
  return lines_at(program, instructions);
}

// An array is named once, so that every size gives the same note.
std::string names_of(const Program& program, const std::set<int>& words) {
  std::set<std::string> names;
  for (const int word : words) {
    const std::string& name = program.words[word].name;
    names.insert("`" + (name.ends_with(']') ? name.substr(0, name.rfind('[')) : name) + "`");
  }
  return listed({names.begin(), names.end()});
}

}  // namespace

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

void add_notes(std::vector<std::string>& notes, const Program& program, const Slice& slice,
               const SearchResult& result) {
  const auto note = [&](const char* sentence, const std::string& subject) {
    const std::string text = fmt::format(fmt::runtime(sentence), subject);
    if (!subject.empty() && std::ranges::count(notes, text) == 0) notes.push_back(text);
  };
  const Abstractions& abstractions = result.abstractions;
  std::set<int> loop_tops;
  for (const int pc : abstractions.widened_loops) loop_tops.insert(program.code[pc].target);
  std::set<int> timeouts;
  for (const auto& [branch, way_on] : slice.counts.timeouts) timeouts.insert(branch);

  note(
      "Abstracted: counts in the loop at {} are followed as ranges, and are taken to reach each limit in the "
      "end and never to wrap.",
      lines_at(program, loop_tops));
  note(
      "Abstracted: a spin loop keeps adding to {}, whose high counts are followed as a range that never "
      "wraps.",
      names_of(program, result.counting_words));
  note("Abstracted: the random number at {} is followed as a range.",
       lines_at(program, abstractions.wide_draws));
  note("Abstracted: any amount of time may pass before the clock is read at {}.",
       lines_at(program, abstractions.clock_readings));
  note(
      "Abstracted: the panic that ends a long wait at {} is taken as more waiting, since a holder may be "
      "slow.",
      lines_at(program, timeouts));
  note(
      "Bounded: a spin loop keeps changing {}, so only the oldest and the newest unseen write of each value "
      "stay readable.",
      names_of(program, result.churning_words));
  note("Assumed: {} on a CPU of its own, in either of two sockets.",
       abstractions.places_threads ? "each thread stays" : "");
  note("Assumed: the WFE at {} always ends, if only by the event stream.",
       lines_where(program, [](const Instruction& i) { return i.op == Op::wfe; }));
  note(
      "Assumed: C11 has no rules for the parts of a word used at {}. Writes to a word take one order, and "
      "each "
      "byte is coherent by itself.",
      lines_where(program, [](const Instruction& i) { return is_access(i.op) && i.width < word_bytes; }));
}

void add_note_on_unreached(std::vector<std::string>& notes, const Trials& trials,
                           const std::set<SiteName>& reached) {
  Lines lines;
  for (const Trial& trial : trials.each) {
    const Program& program = trial.program;
    for (const Instruction& i : program.code) {
      if (!is_access(i.op) && (i.op != Op::fence || i.order == Order::relaxed)) continue;
      const OrderSite& site = program.order_sites[i.target];
      if (!reached.contains(site_name(program, site))) lines.add(program, {site.source, site.line});
    }
  }
  if (const std::string text = lines.text(); !text.empty())
    notes.push_back("Bounded: no execution of this size ran an access at " + text + ".");
}

}  // namespace spinlab::checker
