#include "program/source_lines.h"

#include <fmt/format.h>

#include <algorithm>

namespace spinlab {

std::string describe_instruction(const Program& program, int pc) {
  const SourceLine origin = program.origin[pc];
  const SourceText& source = program.sources[origin.source];
  std::string text = origin.line < static_cast<int>(source.lines.size()) ? source.lines[origin.line] : "";
  text.erase(0, text.find_first_not_of(" \t"));
  return fmt::format("{}:{} `{}`", source.file, source.first_line + origin.line, text);
}

std::string word_name(const Program& program, int address) {
  const auto after = std::partition_point(program.words.begin(), program.words.end(),
                                          [&](const NamedWord& word) { return word.address <= address; });
  return after == program.words.begin() ? fmt::format("address {}", address) : std::prev(after)->name;
}

const LockGroup& group_of(const Program& program, LockId lock) {
  return *std::find_if(program.locks.begin(), program.locks.end(), [&](const LockGroup& group) {
    return lock >= group.first && lock < group.first + group.count;
  });
}

std::string lock_name(const Program& program, LockId lock) {
  const LockGroup& group = group_of(program, lock);
  return group.count == 1 ? group.name : fmt::format("{}[{}]", group.name, lock - group.first);
}

}  // namespace spinlab
