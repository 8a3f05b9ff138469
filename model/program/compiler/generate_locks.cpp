#include <string>
#include <vector>

#include "program/compiler/generator.h"
#include "program/compiler/program_limits.h"

namespace spinlab::language {
namespace {

Op end_of(Op begin) {
  return begin == Op::acquire_begin ? Op::acquire_end
         : begin == Op::try_begin   ? Op::try_end
                                    : Op::release_end;
}

}  // namespace

Symbol Generator::declare_lock(const Statement& declaration, const Shape& shape) {
  Scope& owner = *frame_->scope;
  const bool is_inner = owner.module->source.is_lock;
  const Module& kind = lock_kind(declaration);
  for (const Scope* outer = is_inner ? &owner : nullptr; outer != nullptr; outer = outer->outer) {
    if (outer->module->source.part.code != kind.source.part.code) continue;
    code_.fail(in_quotes(declaration.name) +
               " would be inside a lock of its own kind; name another, as in 'lock " + declaration.name +
               ": ttas;'");
  }
  const int elements = shape.elements.value_or(1);
  const Word count = Word{shape.copies.value_or(1)} * elements;
  if (count > most_shared_lines)
    code_.fail("the program needs more than " + std::to_string(most_shared_lines) + " shared cache lines");

  Scope& scope = scopes_.emplace_back(Scope{.module = &kind, .name = declaration.name});
  if (shape.copies || shape.elements) scope.count = static_cast<int>(count);
  if (is_inner) {
    scope.name = owner.name + "." + declaration.name;
    scope.outer = &owner;
    scope.first = owner.first;
  } else {
    scope.first = locks_.empty() ? 0 : locks_.back().first + locks_.back().count;
    locks_.push_back({declaration.name, kind.source.part.name, scope.first, elements});
  }
  declare_scope(scope);
  setup_order_.push_back(&scope);
  if (!scope.first_word) scope.first_word = addresses_.add({.copies = scope.count});
  if (!owner.first_word && !declaration.is_static) owner.first_word = scope.first_words(shape);
  return {.kind = Symbol::Kind::locks,
          .words = {.shape = shape, .copy_stride = elements, .stride = 1},
          .lock = &scope,
          .is_static = declaration.is_static};
}

const Module& Generator::lock_kind(const Statement& declaration) {
  if (declaration.file.empty()) return lock_;
  const Module& owner = *frame_->scope->module;
  const Place place = place_of(declaration.file_at);
  // A lock passes its spin hint on to those inside it, and its paths start from its own file.
  const Param& hint = *owner.params.at(spin_hint_param).param;
  const std::string key =
      owner.source.is_lock ? place.file + "\n" + hint.text + "\n" + declaration.file : declaration.file;
  if (const auto known = named_kinds_.find(key); known != named_kinds_.end()) return known->second;
  PartSource text = resolve_(declaration.file, place);
  if (owner.source.is_lock && hint.text != "auto") {
    std::erase_if(text.params, [](const Param& param) { return param.name == spin_hint_param; });
    text.params.push_back(hint);
  }
  return named_kinds_.try_emplace(key, text, true, target_, resolve_).first->second;
}

Symbol Generator::lock_of(const Expression& expression) {
  const Visit visit(*this, expression.at);
  if (expression.kind != Expression::Kind::name && expression.kind != Expression::Kind::element) {
    code_.fail("expected a lock");
  }
  const Symbol& symbol = look_up(expression);
  if (symbol.kind == Symbol::Kind::one_lock) {
    subscript(expression, std::nullopt);
    return symbol;
  }
  if (symbol.kind != Symbol::Kind::locks) code_.fail(in_quotes(expression.name) + " is not a lock");
  return {.kind = Symbol::Kind::one_lock,
          .value = locate(expression, symbol.words, constant(0)),
          .lock = symbol.lock};
}

// The brackets tell the exclusion check who holds the lock.
Value Generator::call_lock(const Builtin& operation, Scope& lock, const Value& copy) {
  const bool is_shared = operation.detail == 1 && lock.function("acquire_shared") != nullptr;
  std::string name(operation.name);
  if (operation.detail == 1 && !is_shared) name.resize(name.rfind("_shared"));
  const Into into = operation.has_result ? code_.temporary() : Into();
  // A lock inside a lock is only a part of its algorithm: one thread may take it, and another let it go.
  if (lock.outer != nullptr) return call_entry_point(lock, name, copy, into);
  const Register id = code_.operand(code_.compute(Op::add, constant(lock.first), copy));
  code_.emit({.op = operation.op, .b = id, .target = is_shared});
  const Value taken = call_entry_point(lock, name, copy, into);
  code_.emit({.op = end_of(operation.op),
              .b = id,
              .c = operation.has_result ? code_.operand(taken) : Register{0},
              .target = is_shared});
  return taken;
}

std::vector<LockFunction> Generator::lock_functions() {
  std::vector<LockFunction> functions;
  for (const Scope& scope : scopes_) {
    if (!scope.module->source.is_lock || scope.outer != nullptr) continue;
    for (const auto& [name, function] : scope.functions) {
      const Position at = function->at;
      functions.push_back({name, code_.source_number(*at.source), at.line, at.column, scope.first,
                           static_cast<int>(function->parameter_count), scope.called.contains(function)});
    }
  }
  return functions;
}

}  // namespace spinlab::language
