#include "native/translate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "engine/transformed.h"
#include "native/plain_text.h"
#include "native/statements.h"
#include "program/opcodes.h"

namespace spinlab::native {
namespace {

bool is_hint(const Instruction& i, Hint hint) {
  return i.op == Op::hint && static_cast<Hint>(i.target) == hint;
}

// Why no host of this architecture can run the instruction; empty if one can.
std::string_view obstacle(const Instruction& i, bool arm) {
  if (i.op == Op::serial_syscall)
    return "a real kernel cannot be made to hold one of its locks for a given time";
  if (arm) return is_hint(i, Hint::pause) ? "Arm has no PAUSE" : "";
  if (is_exclusive(i.op)) return "x86 has no load- and store-exclusive";
  if (i.op == Op::wfe) return "x86 has no WFE";
  return i.op == Op::hint && !is_hint(i, Hint::pause) && !is_hint(i, Hint::nop)
             ? "x86 has no ISB, SB or YIELD"
             : "";
}

std::string refusal_at_run_time(const Program& program, bool arm) {
  const auto uses = [&](const auto& test) { return std::ranges::any_of(program.code, test); };
  std::string refusal;
  if (arm && uses([](const Instruction& i) { return is_atomic(i.op); }))
    refusal += R"(!has_lse() ? "this host has no LSE atomics" : )";
  if (uses([](const Instruction& i) { return is_hint(i, Hint::sb); }))
    refusal += R"(!has_sb() ? "this host has no SB" : )";
  if (uses([](const Instruction& i) {
        return i.op == Op::futex_wait || i.op == Op::futex_wake || i.op == Op::wait_for_io ||
               i.op == Op::cpu_id || i.op == Op::node_id;
      })) {
    refusal += R"(!on_linux ? "the program needs Linux" : )";
  }
  return refusal + "nullptr";
}

// The words that are not 0, as a list of Fill.
std::string fills_of(std::span<const Word> words) {
  struct Run {
    std::size_t first, count, step;
    Word value;
  };
  std::vector<Run> runs;
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (words[index] == 0) continue;
    // Arrays that lie beside each other take turns, with up to a line's words between.
    const auto recent = runs.end() - std::min<std::ptrdiff_t>(std::ssize(runs), line_bytes / word_bytes);
    const auto run = std::find_if(recent, runs.end(), [&](const Run& other) {
      return other.value == words[index] &&
             (other.count == 1 || other.first + other.count * other.step == index);
    });
    if (run == runs.end()) {
      runs.push_back({index, 1, 1, words[index]});
    } else {
      run->step = (index - run->first) / run->count++;
    }
  }
  const auto list = transformed(runs, [](const Run& run) {
    return fmt::format("{{{}, {}, {}, {}}}", run.first, run.count, run.step, literal(run.value));
  });
  return fmt::format("{{{}}}", fmt::join(list, ", "));
}

// In backquotes, so that no backslash can end it, and in ASCII, so that no character can end or reorder it.
std::string comment_for(const Program& program, SourceLine origin) {
  const SourceText& source = program.sources[origin.source];
  std::string line = origin.line < std::ssize(source.lines) ? source.lines[origin.line] : "";
  line.erase(0, line.find_first_not_of(" \t"));
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
  return fmt::format("  // {}: `{}`\n", escaped(source.name), line);
}

// Adds the calls of runtime/switches.h that belong round an instruction's `lines`.
std::string with_counting(const std::string& lines, const Instruction& i, const Statements& statements) {
  const auto call = [](const std::string& text) { return "  switches." + text + ";\n"; };
  const auto giving_way = [&](const std::string& slept) {
    return call("before_giving_way()") + lines + call("after_giving_way(" + slept + ")");
  };
  if (i.op == Op::acquire_begin) return lines + call("begin_acquire()");
  if (i.op == Op::acquire_end) return lines + call("end_acquire()");
  if (i.op == Op::try_end) return lines + call("end_acquire(" + statements.value(i.c) + " != 0)");
  if (i.op == Op::release_begin) return lines + call("begin_release()");
  if (i.op == Op::sleep || i.op == Op::wait_for_io) return giving_way("true");
  if (i.op == Op::sched_yield) return giving_way("false");
  if (i.op == Op::futex_wait) return giving_way(statements.value(i.a) + " != -EAGAIN");
  if (i.op == Op::futex_wake) return call("before_system_call()") + lines + call("after_system_call()");
  return lines;
}

std::string body_of(const Program& program, const Target& target) {
  const Statements statements(program, target);
  std::set<int> targets;
  for (const Instruction& i : program.code) {
    if (has_code_target(i.op)) targets.insert(i.target);
  }
  std::string body = statements.declarations();
  for (int pc = 0; pc < std::ssize(program.code); ++pc) {
    if (targets.contains(pc)) body += fmt::format("at_{}:\n", pc);
    if (pc == 0 || program.origin[pc] != program.origin[pc - 1])
      body += comment_for(program, program.origin[pc]);
    const std::string statement = statements.at(pc);
    const std::string lines = statement.empty() ? "" : "  " + statement + "\n";
    body += target.as_version_1_0 ? lines : with_counting(lines, program.code[pc], statements);
  }
  return body;
}

}  // namespace

Translation refused(const std::string& reason) {
  return {.refusal = '"' + escaped(reason) + '"'};
}

Translation translate(const Program& program, const Target& target) {
  for (const Instruction& i : program.code) {
    if (const std::string_view reason = obstacle(i, target.arm); !reason.empty())
      return refused(std::string(reason));
  }
  const bool has_arrays = std::ranges::any_of(program.code, [](const Instruction& i) {
    return i.op == Op::load_private || i.op == Op::store_private;
  });
  const std::span<const Word> own(program.registers.data(), has_arrays ? program.registers.size() : 0);
  const int locks = program.locks.empty() ? 0 : program.locks.back().first + program.locks.back().count;
  return {
      .body = body_of(program, target),
      .data = fmt::format("{}, {}, {}, {}, {}", program.line_count(), locks, own.size(),
                          fills_of(program.memory), fills_of(own)),
      .may_use_lse = std::ranges::any_of(program.code, [](const Instruction& i) { return is_atomic(i.op); }),
      .refusal = refusal_at_run_time(program, target.arm)};
}

}  // namespace spinlab::native
