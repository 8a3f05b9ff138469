#include "commands/teach/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "coherence/protocol_tables.h"
#include "output/figures.h"
#include "program/opcodes.h"
#include "program/source_lines.h"

namespace spinlab::teach {
namespace {

bool all_pinned(const RunSpec& spec) {
  return std::ranges::count(spec.pinned_to, CpuId(none)) == 0;
}

}  // namespace

std::vector<CpuId> cpus_in_use(const RunSpec& spec) {
  const std::vector<CpuId>& listed = all_pinned(spec) ? spec.pinned_to : spec.cpus;
  const std::set<CpuId> cpus(listed.begin(), listed.end());
  return {cpus.begin(), cpus.end()};
}

Names::Names(const RunSpec& spec)
    : spec_(spec),
      cpus_(cpus_in_use(spec)),
      threads_are_cpus_(all_pinned(spec) && cpus_.size() == spec.pinned_to.size()),
      protocol_(make_protocol(spec.machine->coherence.protocol)) {}

CpuId Names::cpu_in(CoreId core) const {
  return *std::ranges::find_if(cpus_, [&](CpuId id) { return core_of(id) == core; });
}

std::string Names::cpu(CpuId id) const {
  const bool has_smt = spec_.machine->cpus.size() != spec_.machine->core_count;
  return fmt::format("{} {}", has_smt ? "CPU" : "Core", id);
}

std::string Names::thread(ThreadId id) const {
  return threads_are_cpus_ ? cpu(spec_.pinned_to[id]) : fmt::format("Thread {}", id);
}

// The words of the only lock go by the names that its own code uses, unless the workload has one too.
std::string Names::bare_word(int address) const {
  const Program& program = *spec_.program;
  std::string name = word_name(program, address);
  if (program.locks.size() != 1 || !name.starts_with(program.locks[0].name + ".")) return name;
  std::string own = name.substr(name.find('.') + 1);
  const bool is_taken =
      std::ranges::any_of(program.words, [&](const NamedWord& word) { return word.name == own; });
  return is_taken ? name : own;
}

std::string Names::line(LineId id) const {
  return "the line of " + word(id * line_bytes);
}

std::string Names::lock(LockId id) const {
  const std::vector<LockGroup>& locks = spec_.program->locks;
  if (locks.size() == 1 && locks[0].count == 1) return "the lock";
  return fmt::format("the lock `{}`", lock_name(*spec_.program, id));
}

std::vector<LineState> states_of(const Machine& machine) {
  const Protocol protocol = make_protocol(machine.coherence.protocol);
  std::vector<LineState> states;
  using enum LineState;
  for (const LineState state : {modified, owned, exclusive, shared, invalid, forward}) {
    if (protocol.in_cache(state, CacheEvent::read).action != CacheAction::impossible) states.push_back(state);
  }
  return states;
}

const char* name_of(RequestKind kind) {
  if (kind == RequestKind::far_atomic) return "atomic";
  return kind == RequestKind::share ? "read" : "write";
}

const char* name_of(Message::Kind kind) {
  switch (kind) {
    case Message::Kind::request: return "request";
    case Message::Kind::snoop_share: return "share";
    case Message::Kind::snoop_invalidate: return "invalidate";
    case Message::Kind::data: return "data";
    case Message::Kind::grant: return "go ahead";
    case Message::Kind::refusal: return "refused";
    case Message::Kind::far_result: return "result";
    case Message::Kind::acknowledge: break;
  }
  return "done";
}

const char* access_name(Op op) {
  switch (op) {
    case Op::load: return "load";
    case Op::store: return "store";
    case Op::swap: return "swap";
    case Op::cas: return "compare-and-swap";
    case Op::fetch_add: return "atomic add";
    case Op::load_exclusive: return "load-exclusive";
    case Op::store_exclusive: return "store-exclusive";
    case Op::fetch_and: return "atomic AND";
    case Op::fetch_or: return "atomic OR";
    case Op::fetch_xor: return "atomic XOR";
    case SPINLAB_ARITHMETIC_OPS:
    case SPINLAB_BRANCH_OPS:
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  return "instruction";
}

std::string counted(std::int64_t count, std::string_view noun) {
  std::string text = fmt::format("{} {}", spell_whole(count), noun);
  if (count == 1) return text;
  const auto is_vowel = [](char letter) {
    return std::string_view("aeiou").find(letter) != std::string_view::npos;
  };
  if (text.ends_with('y') && !is_vowel(text[text.size() - 2])) return text.substr(0, text.size() - 1) + "ies";
  return text + (text.ends_with('s') ? "es" : "s");
}

std::string spell_duration(Picoseconds time) {
  const auto in = [&](Picoseconds unit, const char* name) {
    return fmt::format("{} {}", in_digits(static_cast<double>(time) / static_cast<double>(unit)), name);
  };
  if (time >= second) return in(second, "s");
  if (time >= millisecond) return in(millisecond, "ms");
  return time >= microsecond ? in(microsecond, "µs") : in(nanosecond, "ns");
}

std::string spell_whole(std::int64_t value) {
  return fmt::to_string(fmt::group_digits(value));
}

}  // namespace spinlab::teach
