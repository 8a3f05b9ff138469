#include <utility>

#include "program/compiler/c_arithmetic.h"
#include "program/compiler/generator.h"
#include "program/compiler/program_limits.h"
#include "program/shared_memory.h"

namespace spinlab {

Program compile(const PartSource& workload, const PartSource& lock, const Target& target,
                const LockResolver& resolve) {
  return language::Generator(workload, lock, target, resolve).run();
}

namespace language {

namespace {

using Kind = Statement::Kind;

PartSource refuse_every_name(const std::string& name, const Place& place) {
  throw InputError(place, "unknown lock " + in_quotes(name));
}

}  // namespace

Generator::Generator(const PartSource& workload, const PartSource& lock, const Target& target,
                     const LockResolver& resolve)
    : target_(target),
      resolve_(resolve ? resolve : refuse_every_name),
      workload_(workload, false, target, resolve_),
      lock_(lock, true, target, resolve_),
      code_(target.threads) {
  for (const auto& [name, value] : target_constants(target)) target_symbols_[name].value = value;
}

Program Generator::run() {
  Scope& workload = scopes_.emplace_back(Scope{.module = &workload_});
  declare_scope(workload);
  code_.site = workload.function("loop")->at;
  for (Scope* lock : setup_order_) {
    if (lock->function("setup") == nullptr) continue;
    count_to(lock->count.value_or(1), [&](const Value& copy) { call_entry_point(*lock, "setup", copy); });
  }
  if (workload.function("setup") != nullptr) call_entry_point(workload, "setup", constant(0));

  const Label top = code_.label();
  code_.place(top);
  call_entry_point(workload, "loop", constant(0));
  code_.jump(top, Op::next_operation);

  std::vector<LockFunction> functions = lock_functions();
  Program program = code_.finish(!target_.arm && target_.spells_out_loops);
  program.functions = std::move(functions);
  addresses_.finish(program);
  program.locks = std::move(locks_);
  return program;
}

Generator::Visit::Visit(Generator& generator, Position at)
    : generator_(generator), outer_(generator.code_.site) {
  generator.code_.site = at;
  generator.spend(1);
  if (++generator.depth_ > deepest_inlining) {
    generator.code_.fail("with every call inlined, the code nests more than " +
                         std::to_string(deepest_inlining) + " deep");
  }
}

Generator::Visit::~Visit() {
  --generator_.depth_;
  generator_.code_.site = outer_;
}

void Generator::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ > most_steps) {
    code_.fail("with every call inlined, the program has more than " + std::to_string(most_steps) +
               " statements and operators");
  }
}

void Generator::declare_scope(Scope& scope) {
  Frame frame{.scope = &scope};
  Frame* const outer = std::exchange(frame_, &frame);
  const Visit visit(*this, scope.module->source.start());
  spend(scope.module->params.size());
  for (const auto& [name, param] : scope.module->params) {
    if (param.value) scope.symbols[name].value = *param.value;
    if (param.is_ignored_default)
      code_.warn({.param = param.param},
                 "the code never compares it with that word; is one of them misspelt?");
  }
  for (const Statement& declaration : scope.module->declarations) declare(declaration);
  check_entry_points(scope);
  frame_ = outer;
}

void Generator::check_entry_points(const Scope& scope) {
  const Source& source = scope.module->source;
  std::vector<std::string> needed{"loop"};
  if (source.is_lock) needed = {"acquire", "release"};
  // What is named in a declaration may be no lock at all, such as a barrier.
  if (source.is_lock && scope.module != &lock_ && !scope.functions.contains("acquire") &&
      !scope.functions.contains("release")) {
    needed.clear();
  }
  if (source.is_lock &&
      (scope.functions.contains("acquire_shared") || scope.functions.contains("release_shared"))) {
    needed.insert(needed.end(), {"acquire_shared", "release_shared"});
  }
  if (scope.functions.contains("setup")) needed.emplace_back("setup");
  for (const std::string& name : needed) {
    if (const Statement* function = scope.function(name)) {
      if (function->parameter_count > 0) fail(function->at, name + "() takes no parameters");
      continue;
    }
    const std::string cause = "the " + source.title() + " needs a function " + name + "()";
    for (const auto& [other, function] : scope.functions) {
      if (std::find(needed.begin(), needed.end(), other) != needed.end()) continue;
      if (const std::string guess = suggestion(other, {name}); !guess.empty())
        fail(function->at, cause + guess);
    }
    fail(source.start(), cause);
  }
}

void Generator::declare(const Statement& declaration) {
  const Visit visit(*this, declaration.at);
  Scope& scope = *frame_->scope;
  if (declaration.kind == Kind::block) {
    for (const Statement& inner : declaration.body) declare(inner);
  } else if (declaration.kind == Kind::branch) {
    const bool holds = evaluate_constant(*declaration.value, "a condition outside functions").real() != 0;
    if (holds || declaration.body.size() > 1) declare(declaration.body[holds ? 0 : 1]);
  } else if (declaration.kind == Kind::expression) {
    discard(*declaration.value);
  } else if (declaration.kind == Kind::function) {
    if (!scope.functions.emplace(declaration.name, &declaration).second) {
      code_.fail("the function " + in_quotes(declaration.name) + " is already defined");
    }
  } else {
    if (scope.symbols.contains(declaration.name))
      code_.fail(in_quotes(declaration.name) + " is already declared");
    const auto known = statics_.find(&declaration);
    const Symbol symbol = known != statics_.end() ? known->second : declare_variable(declaration);
    if (declaration.is_static) statics_.emplace(&declaration, symbol);
    scope.symbols.emplace(declaration.name, symbol);
  }
}

Symbol Generator::declare_variable(const Statement& declaration) {
  if (declaration.kind == Kind::constant) {
    Value value = evaluate(*declaration.value);
    if (declaration.type) value = convert_for_variable(code_, value, declaration.type);
    return {.value = value.kind == Value::Kind::variable ? code_.copy(value) : value};
  }
  Shape shape{.copies = declaration.is_static ? std::nullopt : frame_->scope->count};
  if (declaration.size) {
    const Value size = code_.whole(evaluate_constant(*declaration.size, "an array's size"));
    const int least = declaration.kind == Kind::lock ? 1 : 0;
    if (size.unit == Unit::time || size.low < least || size.low > most_shared_lines) {
      code_.fail(size, "the size of " + in_quotes(declaration.name) + " must be a number from " +
                           std::to_string(least) + " to " + std::to_string(most_shared_lines));
    }
    shape.elements = static_cast<int>(size.low);
  }
  if (declaration.kind == Kind::lock) return declare_lock(declaration, shape);
  return declaration.kind == Kind::shared ? declare_shared(declaration, shape)
                                          : declare_private(declaration, shape);
}

Symbol Generator::declare_shared(const Statement& declaration, const Shape& shape) {
  Scope& scope = *frame_->scope;
  Value initial =
      declaration.value ? evaluate_constant(*declaration.value, "a shared word's first value") : constant(0);
  initial = convert_for_variable(code_, code_.whole(initial), declaration.type);
  const Type type = initial.type.is_c() ? initial.type : word_type;
  const SharedWords words =
      declaration.host ? addresses_.add_beside(shape, host_of(declaration)) : addresses_.add(shape);
  const bool belongs_to_kind =
      declaration.is_static && !scope.module->source.part.name.empty() && scope.module->source.is_lock;
  addresses_.fill(words, belongs_to_kind ? scope.module->source.part.name : scope.name, declaration.name,
                  SharedMemory::truncate(initial.low, type.bytes()));
  if (!scope.first_word && !declaration.is_static && shape.elements != 0) scope.first_word = words;
  return {.kind = Symbol::Kind::shared_words,
          .words = words,
          .stored_type = type,
          .is_static = declaration.is_static};
}

SharedWords Generator::host_of(const Statement& declaration) {
  const Visit visit(*this, declaration.host->at);
  const Symbol& host = look_up(*declaration.host);
  if (host.kind != Symbol::Kind::shared_words && host.kind != Symbol::Kind::locks)
    code_.fail("only a shared word or a lock has a line to share");
  const bool is_workloads_lock = host.kind == Symbol::Kind::locks && host.lock->outer == nullptr;
  if (host.is_static != declaration.is_static && !is_workloads_lock)
    code_.fail("words that share a line are either all static, or none");
  return host.kind == Symbol::Kind::locks ? host.lock->first_words(host.words.shape) : host.words;
}

Symbol Generator::declare_private(const Statement& declaration, const Shape& shape) {
  const Value initial = convert_for_variable(
      code_, code_.whole(declaration.value ? evaluate(*declaration.value) : constant(0)), declaration.type);
  const Word preset = initial.is_constant() ? initial.low : 0;
  Symbol symbol = variable(initial, declaration.type);
  if (!shape.copies && !shape.elements) {
    symbol.value.reg = code_.permanent(preset);
    if (!initial.is_constant()) code_.move(symbol.value.reg, initial);
    return symbol;
  }
  const int elements = shape.elements.value_or(1);
  const Word count = Word{shape.copies.value_or(1)} * elements;
  const Value first = code_.private_array(count, preset);
  if (!initial.is_constant()) {
    count_to(count, [&](const Value& index) {
      code_.emit({.op = Op::store_private, .b = code_.compute(Op::add, first, index).reg, .c = initial.reg});
    });
  }
  symbol.kind = Symbol::Kind::private_words;
  symbol.first_register = first;
  symbol.words = {.shape = shape, .copy_stride = elements, .stride = 1};
  // One element may be a time, and the next a count.
  if (shape.elements) symbol.value.unit = Unit::unknown;
  return symbol;
}

void Generator::count_to(Word count, const std::function<void(const Value&)>& body) {
  if (count == 1) return body(constant(0));
  const Value index = code_.copy(constant(0));
  const Label top = code_.label();
  const Label exit = code_.label();
  code_.place(top);
  code_.jump_if(Op::less, index, constant(count), false, exit);
  body(index);
  code_.compute(Op::add, index, constant(1), index.reg);
  code_.jump(top, Op::loop);
  code_.place(exit);
}

}  // namespace language
}  // namespace spinlab
