#include <utility>

#include "program/compiler/generator.h"
#include "program/compiler/program_limits.h"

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
  for (const auto& [name, value] : target_constants(target)) target_symbols_[name].value = constant(value);
}

Program Generator::run() {
  Scope& workload = scopes_.emplace_back(Scope{.module = &workload_});
  declare_scope(workload);
  code_.site = workload.function("loop")->at;
  for (std::size_t i = 1; i < scopes_.size(); ++i) {
    if (scopes_[i].function("setup") == nullptr) continue;
    count_to(scopes_[i].count.value_or(1),
             [&](const Value& copy) { call_entry_point(scopes_[i], "setup", copy); });
  }
  if (workload.function("setup") != nullptr) call_entry_point(workload, "setup", constant(0));

  const Label top = code_.label();
  code_.place(top);
  call_entry_point(workload, "loop", constant(0));
  code_.jump(top, Op::next_operation);

  std::vector<LockFunction> functions = lock_functions();
  Program program = code_.finish();
  program.functions = std::move(functions);
  addresses_.finish(program);
  program.locks = std::move(locks_);
  return program;
}

std::vector<LockFunction> Generator::lock_functions() {
  std::vector<LockFunction> functions;
  for (const Scope& scope : scopes_) {
    if (!scope.module->source.is_lock) continue;
    for (const auto& [name, function] : scope.functions) {
      const Position at = function->at;
      functions.push_back({name, code_.source_number(*at.source), at.line, at.column, scope.first,
                           static_cast<int>(function->parameter_count), scope.called.contains(function)});
    }
  }
  return functions;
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
    const Value value = evaluate(*declaration.value);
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
  if (declaration.kind == Kind::lock) return declare_lock(declaration, shape.elements);
  return declaration.kind == Kind::shared ? declare_shared(declaration, shape)
                                          : declare_private(declaration, shape);
}

Symbol Generator::declare_shared(const Statement& declaration, const Shape& shape) {
  Scope& scope = *frame_->scope;
  const Value initial =
      declaration.value ? evaluate_constant(*declaration.value, "a shared word's first value") : constant(0);
  const SharedWords words =
      declaration.host ? addresses_.add_beside(shape, host_of(declaration)) : addresses_.add(shape);
  const bool belongs_to_kind =
      declaration.is_static && !scope.module->source.part.name.empty() && scope.module->source.is_lock;
  addresses_.fill(words, belongs_to_kind ? scope.module->source.part.name : scope.name, declaration.name,
                  code_.whole(initial).low);
  if (!scope.first_word && !declaration.is_static && shape.elements != 0) scope.first_word = words;
  return {.kind = Symbol::Kind::shared_words, .words = words, .is_static = declaration.is_static};
}

SharedWords Generator::host_of(const Statement& declaration) {
  const Visit visit(*this, declaration.host->at);
  const Symbol& host = look_up(*declaration.host);
  if (host.kind == Symbol::Kind::locks) {
    // Seen from the workload, the copies of the lock's word are an array's elements.
    const SharedWords& word = *host.lock->first_word;
    return {.shape = {.elements = host.lock->count}, .stride = word.copy_stride, .region = word.region};
  }
  if (host.kind != Symbol::Kind::shared_words) code_.fail("only a shared word or a lock has a line to share");
  if (host.is_static != declaration.is_static)
    code_.fail("words that share a line are either all static, or none");
  return host.words;
}

Symbol Generator::declare_private(const Statement& declaration, const Shape& shape) {
  const Value initial = code_.whole(declaration.value ? evaluate(*declaration.value) : constant(0));
  const Word preset = initial.is_constant() ? initial.low : 0;
  if (!shape.copies && !shape.elements) {
    const Value variable{.kind = Value::Kind::variable, .reg = code_.permanent(preset), .unit = initial.unit};
    if (!initial.is_constant()) code_.move(variable.reg, initial);
    return {.value = variable};
  }
  const int elements = shape.elements.value_or(1);
  const Word count = Word{shape.copies.value_or(1)} * elements;
  const Value first = code_.private_array(count, preset);
  if (!initial.is_constant()) {
    count_to(count, [&](const Value& index) {
      code_.emit({.op = Op::store_private, .b = code_.compute(Op::add, first, index).reg, .c = initial.reg});
    });
  }
  return {.kind = Symbol::Kind::private_words,
          .value = first,
          .words = {.shape = shape, .copy_stride = elements, .stride = 1}};
}

Symbol Generator::declare_lock(const Statement& declaration, std::optional<int> count) {
  if (frame_->scope->module->source.is_lock) code_.fail("only a workload can declare locks");
  const Module& kind = lock_kind(declaration);
  const LockId first = locks_.empty() ? 0 : locks_.back().first + locks_.back().count;
  locks_.push_back({declaration.name, kind.source.part.name, first, count.value_or(1)});
  Scope& scope =
      scopes_.emplace_back(Scope{.module = &kind, .name = declaration.name, .first = first, .count = count});
  declare_scope(scope);
  if (!scope.first_word) scope.first_word = addresses_.add({.copies = count});
  return {.kind = Symbol::Kind::locks, .lock = &scope};
}

const Module& Generator::lock_kind(const Statement& declaration) {
  const std::string& name = declaration.file;
  if (name.empty()) return lock_;
  if (const auto known = named_kinds_.find(name); known != named_kinds_.end()) return known->second;
  const PartSource text = resolve_(name, place_of(declaration.file_at));
  return named_kinds_.try_emplace(name, text, true, target_, resolve_).first->second;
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
