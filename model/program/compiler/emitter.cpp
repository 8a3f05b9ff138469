#include "program/compiler/emitter.h"

#include <algorithm>
#include <utility>

#include "program/compiler/builtins.h"
#include "program/compiler/jumps.h"
#include "program/compiler/program_limits.h"
#include "program/compiler/x86_atomics.h"
#include "program/orders.h"

namespace spinlab::language {
namespace {

std::vector<std::string> lines_of(std::string_view code) {
  std::vector<std::string> lines;
  do {
    std::string_view line = code.substr(0, code.find('\n'));
    code.remove_prefix(std::min(line.size() + 1, code.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.emplace_back(line);
  } while (!code.empty());
  return lines;
}

Op jump_for(Op comparison) {
  if (comparison == Op::equal) return Op::jump_if_equal;
  if (comparison == Op::not_equal) return Op::jump_if_not_equal;
  return comparison == Op::less ? Op::jump_if_less : Op::jump_if_less_equal;
}

}  // namespace

Emitter::Emitter(int threads) : threads_(std::max(threads, 1)) {
  program_.registers.resize(Program::thread_id_register + 1);
}

Place Emitter::place_to_blame(const Value& value) const {
  return value.param == nullptr || value.param->place.file.empty() ? place_of(site) : value.param->place;
}

std::string Emitter::with_param(const Value& value, const std::string& cause) {
  if (value.param == nullptr) return cause;
  return value.param->name + " is " + in_quotes(value.param->text) + ", but " + cause;
}

void Emitter::warn(const Value& value, const std::string& cause) {
  std::vector<std::string>& warnings = program_.warnings;
  if (warnings.size() == most_warnings) return;
  std::string warning = to_string(place_to_blame(value)) + ": " + with_param(value, cause);
  if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
    warnings.push_back(std::move(warning));
}

void Emitter::emit(const Instruction& instruction) {
  if (reachable_ || instruction.op == Op::next_operation) append(body_, instruction);
  if (ends_flow(instruction.op)) reachable_ = false;
}

bool Emitter::only_computes_since(int first) const {
  const auto any = [&](bool (*holds)(Op)) {
    return std::any_of(body_.begin() + first, body_.end(),
                       [&](const Emitted& emitted) { return holds(emitted.instruction.op); });
  };
  return any(has_result) && !any(takes_time);
}

void Emitter::append(std::vector<Emitted>& code, const Instruction& instruction) {
  if (prologue_.size() + body_.size() >= most_instructions) {
    fail("with every call inlined, the program is longer than " + std::to_string(most_instructions) +
         " instructions");
  }
  code.push_back({instruction, {source_number(*site.source), site.line}});
}

int Emitter::source_number(const Source& source) {
  const auto [entry, is_new] =
      source_numbers_.try_emplace(&source, static_cast<int>(program_.sources.size()));
  if (is_new) {
    const Place start = place_of(source.start());
    program_.sources.push_back(
        {source.title(), start.file, start.line, lines_of(source.part.code), start.column});
  }
  return entry->second;
}

int Emitter::text(const std::string& content) {
  const auto [entry, is_new] = text_numbers_.try_emplace(content, static_cast<int>(program_.texts.size()));
  if (is_new) program_.texts.push_back(content);
  return entry->second;
}

int Emitter::tally(Op op, const std::string& name) {
  std::vector<std::string>& names = op == Op::take_role ? program_.roles
                                    : op == Op::count   ? program_.counters
                                                        : program_.timers;
  const auto number = static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
  if (number == most_tallies)
    fail("a program may have at most " + std::to_string(most_tallies) +
         " each of roles, counters and timers");
  if (number == names.size()) names.push_back(name);
  return number;
}

int Emitter::order_site(const Expression& call, Order order, Order failure_order) {
  const auto [entry, is_new] = order_site_numbers_.try_emplace({&call, order, failure_order},
                                                               static_cast<int>(program_.order_sites.size()));
  if (is_new) {
    const std::size_t before = call.builtin->required.size();
    const Position begin = call.delimiters[before];
    const Position end = call.delimiters.back();
    program_.order_sites.push_back({.op = call.builtin->op,
                                    .order = order,
                                    .failure_order = failure_order,
                                    .source = source_number(*call.at.source),
                                    .line = call.at.line,
                                    .column = call.at.column,
                                    .orders_begin = {begin.line, begin.column + (before == 0 ? 1 : 0)},
                                    .orders_end = {end.line, end.column}});
  }
  return entry->second;
}

void Emitter::emit_ordered(Instruction instruction, int order_site) {
  instruction.target = order_site;
  take_orders(instruction, program_.order_sites[order_site]);
  emit(instruction);
}

Label Emitter::label() {
  labels_.emplace_back();
  return {static_cast<int>(labels_.size()) - 1};
}

void Emitter::place(Label label) {
  labels_[label.id].index = size();
  reachable_ |= is_used(label);
}

void Emitter::jump(Label label, Op op) {
  labels_[label.id].used |= reachable_;
  emit({.op = op, .target = label.id});
}

void Emitter::jump_if(Op comparison, const Value& left, const Value& right, bool when, Label label) {
  if (const std::optional<Value> known = fold(comparison, left, right)) {
    if (known->is(1) == when) jump(label);
    return;
  }
  const Instruction test{
      .op = jump_for(comparison), .b = operand(left), .c = operand(right), .target = label.id};
  labels_[label.id].used |= reachable_;
  emit(when ? test : inverted(test));
}

Value Emitter::compute(Op op, const Value& left, const Value& right, Into into) {
  if (const std::optional<Value> known = fold(op, left, right)) return *known;
  if (left.fraction || right.fraction) return compute(op, whole(left), whole(right), into);
  Value result = describe(op, left, right);
  Instruction instruction{.op = op, .b = operand(left), .c = operand(right)};
  const bool can_fail = (op == Op::divide || op == Op::remainder) && right.low <= 0;
  if (left.is_invariant() && right.is_invariant() && !can_fail) {
    const auto [entry, is_new] = fixed_.try_emplace({op, instruction.b, instruction.c});
    if (is_new) {
      instruction.a = entry->second = permanent(0);
      append(prologue_, instruction);
    }
    result.kind = Value::Kind::fixed;
    result.reg = entry->second;
  } else {
    instruction.a = result.reg = destination(into);
    emit(instruction);
  }
  return result;
}

void Emitter::move(Register to, const Value& value) {
  const Register from = operand(value);
  if (from != to) emit({.op = Op::move, .a = to, .b = from});
}

Value Emitter::copy(const Value& value) {
  const Value result = Value{.reg = temporary(), .unit = value.unit}.as(value.type);
  move(result.reg, value);
  return result;
}

void Emitter::check_index(const Value& index, Word count, const std::string& array) {
  if (index.low >= 0 && index.high < count) return;
  emit({.op = Op::check_index, .b = operand(index), .c = operand(constant(count)), .target = text(array)});
}

Value Emitter::thread_id() const {
  if (threads_ == 1) return constant(0).as(int_type);
  return {.kind = Value::Kind::fixed,
          .reg = Program::thread_id_register,
          .unit = Unit::number,
          .low = 0,
          .high = threads_ - 1};
}

Value Emitter::whole(const Value& value) const {
  const std::optional<Value> result = as_whole(value);
  if (!result) fail(value, "a whole number is needed here");
  return *result;
}

Register Emitter::operand(const Value& value) {
  if (!value.is_constant()) return value.reg;
  const auto [entry, is_new] = constants_.try_emplace(whole(value).low);
  if (is_new) entry->second = permanent(entry->first);
  return entry->second;
}

Register Emitter::permanent(Word initial) {
  check_room(1);
  program_.registers.push_back(initial);
  return static_cast<Register>(program_.registers.size() - 1);
}

Register Emitter::temporary() {
  if (temporaries_in_use_ == temporaries_.size()) temporaries_.push_back(permanent(0));
  return temporaries_[temporaries_in_use_++];
}

Value Emitter::private_array(Word count, Word initial) {
  if (!private_base_) private_base_ = permanent(0);
  check_room(count);
  const auto offset = static_cast<Word>(private_words_.size());
  private_words_.insert(private_words_.end(), count, initial);
  return compute(Op::add, {.kind = Value::Kind::fixed, .reg = *private_base_}, constant(offset));
}

void Emitter::check_room(Word more_registers) const {
  const Word most = std::min<Word>(most_registers, most_registers_in_all / threads_);
  if (more_registers > most - static_cast<Word>(program_.registers.size() + private_words_.size())) {
    fail("each thread needs more than " + std::to_string(most) + " words for its variables and constants");
  }
}

Program Emitter::finish(bool spells_out_x86_loops) {
  const auto start = static_cast<int>(prologue_.size());
  body_.insert(body_.begin(), prologue_.begin(), prologue_.end());
  for (auto& [instruction, origin] : body_) {
    if (has_code_target(instruction.op)) instruction.target = start + labels_[instruction.target].index;
    program_.code.push_back(instruction);
    program_.origin.push_back(origin);
  }
  tidy_jumps(program_);
  if (spells_out_x86_loops) expand_x86_atomics(program_, [this] { return permanent(0); });
  if (private_base_) program_.registers[*private_base_] = static_cast<Word>(program_.registers.size());
  program_.registers.insert(program_.registers.end(), private_words_.begin(), private_words_.end());
  return std::move(program_);
}

}  // namespace spinlab::language
