#include <set>
#include <utility>

#include "program/compiler/c_arithmetic.h"
#include "program/compiler/generator.h"

namespace spinlab::language {
namespace {

using Kind = Statement::Kind;

constexpr int most_unrolled_passes = 8;
constexpr Instruction loop_pass{.op = Op::hint, .target = static_cast<int>(Hint::nop)};

// Free of loops, calls and assignments, so that copies of it cannot multiply, or change the counter.
bool is_plain(const Statement& statement) {
  if (statement.kind == Kind::loop || statement.kind == Kind::do_loop) return false;
  if (statement.value && statement.value->may_assign) return false;
  return std::all_of(statement.body.begin(), statement.body.end(), is_plain);
}

// Whether the loop has the form `for (int i = a; i < b; i++)`, where b is a number or a name.
bool is_counted(const Statement& loop) {
  if (loop.kind != Kind::loop || loop.body[0].body.size() != 1 || !loop.value || !loop.step) return false;
  const int counter = loop.body[0].body[0].local;
  const auto starts_with_counter = [&](const Expression& expression, Op op) {
    return expression.op == op && expression.operands[0].kind == Expression::Kind::name &&
           expression.operands[0].local == counter;
  };
  const Expression& test = *loop.value;
  const Expression& step = *loop.step;
  return counter != none && starts_with_counter(test, Op::less) && !test.swapped &&
         test.operands[1].height == 1 && test.operands[1].kind != Expression::Kind::call &&
         starts_with_counter(step, Op::add) && step.kind != Expression::Kind::binary &&
         step.operands[1].number.is(1);
}

}  // namespace

void Generator::generate(const Statement& statement) {
  if (!code_.reachable()) return;
  const Visit visit(*this, statement.at);
  const bool declares = statement.local != none;
  const Into own_register = declares ? Into(code_.temporary()) : std::nullopt;
  const std::size_t temporaries = code_.temporaries();
  switch (statement.kind) {
    case Kind::integer:
    case Kind::constant: {
      Value value = statement.value ? evaluate(*statement.value, own_register) : constant(0);
      if (statement.kind == Kind::integer) value = code_.whole(value);
      if (statement.type) value = convert_for_variable(code_, value, statement.type, own_register);
      bind(*frame_, statement.local, value, own_register);
      break;
    }
    case Kind::expression: discard(*statement.value); break;
    case Kind::branch: generate_if(statement); break;
    case Kind::loop:
    case Kind::do_loop: generate_loop(statement); break;
    case Kind::switch_on: generate_switch(statement); break;
    case Kind::break_out: code_.jump(frame_->break_to); break;
    case Kind::continue_loop: code_.jump(frame_->continue_to); break;
    case Kind::return_from: generate_return(statement); break;
    case Kind::block:
    case Kind::label: generate_block(statement.body); break;
    // These stand only outside functions.
    case Kind::shared:
    case Kind::per_thread:
    case Kind::lock:
    case Kind::include:
    case Kind::function: break;
  }
  code_.keep_temporaries(temporaries);
}

void Generator::generate_block(const std::vector<Statement>& statements) {
  for (auto next = statements.begin(); next != statements.end() && code_.reachable(); ++next) generate(*next);
}

// A local that is never assigned to again keeps all that is known of its value, and may need no register.
void Generator::bind(Frame& frame, int local, const Value& value, Into own_register) {
  const Local& declared = frame.function->locals[local];
  const bool changes = declared.assignments > 0;
  frame.locals[local] = changes ? variable(value, declared.type) : Symbol{.value = value};
  Value& bound = frame.locals[local].value;
  if (!changes && (value.is_invariant() || !own_register)) return;
  if (!changes) bound.kind = Value::Kind::result;
  bound.reg = code_.destination(own_register);
  code_.move(bound.reg, value);
}

void Generator::generate_if(const Statement& statement) {
  const Label otherwise = code_.label();
  const Label end = code_.label();
  const std::size_t temporaries = code_.temporaries();
  jump_if(*statement.value, false, otherwise);
  code_.keep_temporaries(temporaries);
  generate(statement.body[0]);
  if (statement.body.size() > 1) code_.jump(end);
  code_.place(otherwise);
  if (statement.body.size() > 1) generate(statement.body[1]);
  code_.place(end);
}

void Generator::generate_loop(const Statement& loop) {
  const bool tests_first = loop.kind == Kind::loop;
  if (unroll(loop)) return;
  if (tests_first) generate_block(loop.body[0].body);
  const Label top = code_.label();
  const Label exit = code_.label();
  code_.place(top);
  const int first = code_.size();
  if (tests_first && loop.value) jump_if(*loop.value, false, exit);
  generate_pass(loop.body.back(), exit);
  if (loop.step) discard(*loop.step);
  if (!tests_first) jump_if(*loop.value, false, exit);
  if (code_.only_computes_since(first)) code_.emit(loop_pass);
  code_.jump(top, Op::loop);
  code_.place(exit);
}

// In a short loop over an array, each copy of the body has a constant address.
bool Generator::unroll(const Statement& loop) {
  if (!is_counted(loop) || !is_plain(loop.body[1])) return false;
  const Statement& counter = loop.body[0].body[0];
  const Expression& limit = loop.value->operands[1];
  if (!counter.value || limit.local == counter.local) return false;
  const Value first = counter.value->number;
  const Value end = limit.kind == Expression::Kind::number ? limit.number : look_up(limit).value;
  if (limit.kind == Expression::Kind::name && look_up(limit).kind != Symbol::Kind::value) return false;
  if (!first.is_constant() || first.fraction || !end.is_constant() || end.fraction || first.low < 0 ||
      end.low < first.low || end.low > most_unrolled_passes || counter.type == bool_type ||
      first.unit == Unit::time || end.unit == Unit::time)
    return false;
  const Type type = convert_for_variable(code_, first, counter.type).type;

  const Label exit = code_.label();
  for (Word i = first.low; i < end.low; ++i) {
    frame_->locals[counter.local].value = constant(i).as(type);
    const int pass = code_.size();
    generate_pass(loop.body[1], exit);
    if (code_.size() == pass || code_.only_computes_since(pass)) code_.emit(loop_pass);
  }
  code_.place(exit);
  return true;
}

void Generator::generate_pass(const Statement& body, Label exit) {
  const Label outer_break = std::exchange(frame_->break_to, exit);
  const Label outer_continue = std::exchange(frame_->continue_to, code_.label());
  generate(body);
  code_.place(std::exchange(frame_->continue_to, outer_continue));
  frame_->break_to = outer_break;
}

void Generator::generate_switch(const Statement& statement) {
  const Value value = evaluate(*statement.value);
  const Label exit = code_.label();
  Label otherwise = exit;
  std::vector<Label> labels;
  std::set<Word> seen;
  for (const Statement& label : statement.body) {
    const Visit visit(*this, label.at);
    labels.push_back(code_.label());
    if (!label.value) {
      if (otherwise.id != exit.id) code_.fail("this switch already has a default");
      otherwise = labels.back();
    } else if (code_.reachable()) {
      const Value wanted = code_.whole(evaluate_constant(*label.value, "a case"));
      if (!seen.insert(wanted.low).second) code_.fail("this switch already has that case");
      refuse_mixed_units(Op::equal, value, wanted);
      jump_on_comparison(code_, Op::equal, value, wanted, true, labels.back());
    }
  }
  code_.jump(otherwise);
  const Label outer_break = std::exchange(frame_->break_to, exit);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    code_.place(labels[i]);
    generate(statement.body[i]);
  }
  code_.place(std::exchange(frame_->break_to, outer_break));
}

void Generator::generate_return(const Statement& statement) {
  Frame& frame = *frame_;
  const std::optional<Type> type = frame.function->type;
  if (frame.use.kind == Use::Kind::effect) {
    if (statement.value) discard(*statement.value);
  } else if (!statement.value) {
    code_.fail("the caller of " + in_quotes(frame.function->name) + " needs a value");
  } else if (frame.use.kind == Use::Kind::jump) {
    if (type && type->is_c() && type != bool_type) {
      const Value value = convert(code_, evaluate(*statement.value), *type);
      code_.jump_if(Op::not_equal, value, constant(0), frame.use.when, frame.use.target);
    } else {
      jump_if(*statement.value, frame.use.when, frame.use.target);
    }
  } else {
    const Value value =
        convert_for_variable(code_, evaluate(*statement.value, frame.use.into), type, frame.use.into);
    if (frame.returns++ == 0) {
      frame.result = value;
    } else {
      refuse_mixed_units(Op::move, frame.result, value);
      const Type either = frame.result.type == value.type ? value.type : word_type;
      frame.result = Value{.unit = unit_of_either(frame.result, value)}.as(either);
    }
    const int index = code_.size();
    code_.move(*frame.use.into, value);
    frame.result_move = code_.size() > index ? index : none;
  }
  code_.jump(frame.end);
}

}  // namespace spinlab::language
