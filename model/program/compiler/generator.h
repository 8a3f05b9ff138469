#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "program/compiler/builtins.h"
#include "program/compiler/emitter.h"
#include "program/compiler/scope.h"

namespace spinlab::language {

// Walks the workload once, inlining every call and folding what is constant. Each section below is one
// generate_*.cpp file.
class Generator {
 public:
  Generator(const PartSource& workload, const PartSource& lock, const Target& target,
            const LockResolver& resolve);

  Program run();

 private:
  // What a call's result is for: nothing, a value, or a jump taken if its truth is `when`.
  struct Use {
    enum class Kind { effect, value, jump };

    Kind kind = Kind::effect;
    Into into;
    bool when = false;
    Label target;
  };

  // One inlined call, or the declarations of one scope.
  struct Frame {
    Scope* scope = nullptr;
    Value copy = constant(0);  // which lock of an array
    const Statement* function = nullptr;
    // Set in a lock's function that the workload calls by name. There, acquire() and its kin are the real
    // thing; in acquire() itself, or in setup(), they are only helpers.
    bool acts_for_workload = false;
    std::vector<Symbol> locals;
    Use use;
    Label end;
    int returns = 0;
    Value result;
    int result_move = none;  // the instruction that puts the last result in place
    Label break_to;
    Label continue_to;
  };

  // A variable, or the element of a private array whose register number is in `number`.
  struct Slot {
    Symbol* symbol = nullptr;
    std::optional<Register> number;
  };

  // While it lives, new instructions and errors are put down to `at`. It also keeps inlining within limits.
  class Visit {
   public:
    Visit(Generator& generator, Position at);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit();

   private:
    Generator& generator_;
    Position outer_;
  };

  // Declarations.
  void declare_scope(Scope& scope);
  void declare(const Statement& declaration);
  Symbol declare_variable(const Statement& declaration);
  Symbol declare_shared(const Statement& declaration, const Shape& shape);
  Symbol declare_private(const Statement& declaration, const Shape& shape);
  SharedWords host_of(const Statement& declaration);
  void check_entry_points(const Scope& scope);
  void count_to(Word count, const std::function<void(const Value&)>& body);
  void spend(std::size_t steps);

  // Locks.
  Symbol declare_lock(const Statement& declaration, const Shape& shape);
  const Module& lock_kind(const Statement& declaration);
  Symbol lock_of(const Expression& expression);
  Value call_lock(const Builtin& operation, Scope& lock, const Value& copy);
  std::vector<LockFunction> lock_functions();

  // Statements.
  void generate(const Statement& statement);
  void generate_block(const std::vector<Statement>& statements);
  void generate_if(const Statement& statement);
  void generate_loop(const Statement& loop);
  bool unroll(const Statement& loop);
  void generate_pass(const Statement& body, Label exit);
  void generate_switch(const Statement& statement);
  void generate_return(const Statement& statement);
  void bind(Frame& frame, int local, const Value& value, Into own_register);

  // Expressions.
  Value evaluate(const Expression& expression, Into into = {});
  Value evaluate_operand(const Expression& parent, std::size_t index);
  Value kept_from_later_operands(const Value& value, const Expression& parent, std::size_t index);
  Value evaluate_constant(const Expression& expression, const std::string& what);
  void discard(const Expression& expression);
  void jump_if(const Expression& condition, bool when, Label target);
  Value binary(const Expression& expression, Into into);
  Value truth(const Expression& condition, Into into);
  Value choose(const Expression& choice, Into into);
  Value as_chosen(const Value& value, Type type, Into into);
  void refuse_mixed_units(Op op, const Value& left, const Value& right);

  // Variables.
  Symbol& look_up(const Expression& name);
  Value read(const Expression& variable, Into into);
  [[noreturn]] void refuse_as_value(const Expression& variable, const Symbol& symbol, bool is_write);
  Value subscript(const Expression& variable, std::optional<int> count);
  Value locate(const Expression& variable, const SharedWords& words, const Value& start);
  Symbol address_of(const Expression& expression);

  // Assignments.
  static Symbol variable(const Value& initial, std::optional<Type> declared);
  Symbol& assignable(const Expression& target);
  Slot slot_of(const Expression& variable, Symbol& symbol);
  Value fetch(const Slot& slot, Into into);
  Value put(const Slot& slot, const Value& value);
  static void follow_unit(Symbol& symbol, Op op, const Value& operand, const Value& result);
  Value assign(const Expression& assignment, bool wants_old);

  // Types.
  [[nodiscard]] const Symbol* find_symbol(const Expression& name) const;
  Type type_of(const Expression& expression);
  Type type_of_call(const Expression& call);

  // Calls.
  Value call_function(const Expression& call, const Use& use);
  Value inline_call(Frame& frame);
  void bind_arguments(Frame& frame, const Expression& call);
  Value call_entry_point(Scope& scope, const std::string& name, const Value& copy, Into into = {});

  // Accesses.
  Value access(const Expression& call, Into into);
  Value compare_exchange(const Expression& call);
  Value futex_or_prefetch(const Expression& call, Instruction instruction, Into into);
  Instruction access_to(const Expression& call, const Symbol& word);
  Value operand_for(const Symbol& word, const Expression& call, std::size_t index);
  Value emit_access(const Expression& call, Instruction access, Into into);
  Value as_read_from(const Symbol& word, const Value& bits);
  int order_site(const Expression& call);
  Order order_of(const Expression& call, std::size_t index, const Expression& order);
  void exclusive_loop(const Instruction& atomic, int site);

  // Built-ins.
  Value call_builtin(const Expression& call, Into into);
  Value evaluate_time(const Expression& call, std::size_t index);
  void assertion(const Expression& call);
  void tally(const Expression& call);
  Value instruction(const Expression& call, Into into);
  Value draw(Op op, const Value& argument, Into into);
  Value chance(const Expression& call, Into into);
  Value extreme(const Expression& call);

  Target target_;
  LockResolver resolve_;
  Module workload_;
  Module lock_;
  std::map<std::string, Module> named_kinds_;
  std::deque<Scope> scopes_;         // the workload's, then one for each `lock` declaration
  std::vector<Scope*> setup_order_;  // a lock comes after those inside it
  std::map<const Statement*, Symbol> statics_;
  std::map<std::string, Symbol> target_symbols_;
  std::vector<LockGroup> locks_;
  Emitter code_;
  AddressMap addresses_{code_};
  Frame* frame_ = nullptr;
  int depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace spinlab::language
