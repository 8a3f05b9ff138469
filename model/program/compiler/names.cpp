#include "program/compiler/names.h"

#include <array>
#include <set>
#include <utility>

#include "program/compiler/arguments.h"
#include "program/compiler/builtins.h"
#include "program/compiler/program_limits.h"

namespace spinlab::language {
namespace {

using Kind = Statement::Kind;

class NameChecker {
 public:
  explicit NameChecker(const std::vector<Param>& params) {
    for (const auto& [name, value] : target_constants({})) globals_.insert(name);
    for (const Param& param : params) {
      globals_.insert(param.name);
      params_.try_emplace(param.name);
    }
  }

  ParamUses run(std::vector<Statement>& declarations) {
    for (const Statement& declaration : declarations) collect(declaration);
    for (Statement& declaration : declarations) check(declaration);
    for (auto& [name, function] : functions_) refuse_recursion(function);
    return params_;
  }

 private:
  // Every definition of one name: the two sides of an `if` may each have one.
  struct Function {
    std::set<std::size_t> parameter_counts;
    std::vector<const Expression*> calls;
    bool entered = false;
    bool cleared = false;
  };

  void collect(const Statement& declaration) {
    if (declaration.kind == Statement::Kind::function) {
      functions_[declaration.name].parameter_counts.insert(declaration.parameter_count);
      if (functions_.size() <= most_functions) return;
      fail(declaration.at, "the code has more than " + std::to_string(most_functions) + " functions");
    }
    if (params_.contains(declaration.name)) {
      fail(declaration.at, in_quotes(declaration.name) + " is already a parameter");
    }
    if (!declaration.name.empty()) globals_.insert(declaration.name);
    for (const Statement& inner : declaration.body) collect(inner);
  }

  void refuse_recursion(Function& function) {
    if (function.cleared) return;
    function.entered = true;
    for (const Expression* call : function.calls) {
      Function& callee = functions_.at(call->name);
      if (callee.entered && !callee.cleared) {
        fail(call->at, "this call to " + in_quotes(call->name) + " is recursive; use a loop");
      }
      refuse_recursion(callee);
    }
    function.cleared = true;
  }

  void check(Statement& statement) {
    if (statement.kind == Kind::function) return check_function(statement);
    if (statement.kind == Kind::loop) return check_loop(statement);
    if (statement.kind == Kind::break_out && loops_ + switches_ == 0)
      fail(statement.at, "'break' is outside any loop");
    if (statement.kind == Kind::continue_loop && loops_ == 0)
      fail(statement.at, "'continue' is outside any loop");
    if (statement.size) check(*statement.size);
    if (statement.value) check(*statement.value, statement.kind != Kind::expression);
    if (statement.host) check(*statement.host);
    if (function_ != nullptr && !statement.name.empty()) {
      const Local::Kind kind =
          statement.kind == Kind::constant ? Local::Kind::constant : Local::Kind::integer;
      function_->locals.push_back({kind, statement.name, statement.at, statement.type});
      statement.local = static_cast<int>(function_->locals.size()) - 1;
      return reveal(statement.local);
    }
    const int loops = std::exchange(loops_, loops_ + (statement.kind == Kind::do_loop));
    const int switches = std::exchange(switches_, switches_ + (statement.kind == Kind::switch_on));
    scopes_.emplace_back();
    for (Statement& inner : statement.body) check(inner);
    scopes_.pop_back();
    loops_ = loops;
    switches_ = switches;
  }

  void check_function(Statement& function) {
    function_ = &function;
    scopes_.emplace_back();
    for (int i = 0; i < function.parameter_count; ++i) reveal(i);
    for (Statement& inner : function.body[0].body) check(inner);
    scopes_.pop_back();
    function_ = nullptr;
  }

  void check_loop(Statement& loop) {
    scopes_.emplace_back();
    for (Statement& start : loop.body[0].body) check(start);
    if (loop.value) check(*loop.value);
    if (loop.step) check(*loop.step, false);
    ++loops_;
    check(loop.body[1]);
    --loops_;
    scopes_.pop_back();
  }

  void reveal(int index) {
    const Local& local = function_->locals[index];
    if (index >= most_locals) {
      fail(local.at, "a function may have at most " + std::to_string(most_locals) + " variables");
    }
    if (!scopes_.back().emplace(local.name, index).second) {
      fail(local.at, in_quotes(local.name) + " is already declared");
    }
  }

  void check(Expression& expression, bool wants_value = true) {
    if (expression.kind == Expression::Kind::text) {
      fail(expression.at,
           "a text can only be compared with a parameter, or be a memory order, a message or a name");
    }
    if (is_word_test(expression)) return;
    if (expression.kind == Expression::Kind::name || expression.kind == Expression::Kind::element)
      find_variable(expression);
    if (expression.kind == Expression::Kind::call) find_function(expression, wants_value);
    if (expression.kind == Expression::Kind::method) {
      expect_function_around(expression);
      expression.may_assign = true;
    }
    for (std::size_t i = 0; i < expression.operands.size(); ++i) {
      Expression& operand = expression.operands[i];
      if (expression.builtin != nullptr && check_text_argument(expression, i)) continue;
      const bool is_result = i > 0 && (expression.kind == Expression::Kind::sequence ||
                                       expression.kind == Expression::Kind::choice);
      check(operand, is_result ? wants_value : expression.kind != Expression::Kind::sequence);
      expression.may_assign |= operand.may_assign;
    }
    if (expression.kind == Expression::Kind::assign || expression.kind == Expression::Kind::assign_after)
      note_assignment(expression, expression.operands[0]);
    if (expression.builtin != nullptr && expression.builtin->form == Builtin::Form::compare_exchange)
      note_assignment(expression, expression.operands[1]);
  }

  // False if the built-in takes a value there, not a text.
  bool check_text_argument(Expression& call, std::size_t index) {
    Expression& argument = call.operands[index];
    switch (call.builtin->argument(index)) {
      case Builtin::Argument::message:
        if (argument.kind != Expression::Kind::text) fail(argument.at, "expected a message in double quotes");
        return true;
      case Builtin::Argument::name: check_tally_name(argument); return true;
      case Builtin::Argument::order: check_order(call, index, argument); return true;
      case Builtin::Argument::word:
      case Builtin::Argument::number:
      case Builtin::Argument::time:
      case Builtin::Argument::lock: break;
    }
    return false;
  }

  void check_order(const Expression& call, std::size_t index, Expression& order) {
    if (order.kind == Expression::Kind::choice) {
      check(order.operands[0]);
      check_order(call, index, order.operands[1]);
      check_order(call, index, order.operands[2]);
    } else if (order.kind == Expression::Kind::text) {
      if (const std::string flaw = flaw_in_order(call, index, order.name); !flaw.empty())
        fail(order.at, flaw);
    } else if (order.kind == Expression::Kind::name && is_param(order.name)) {
      params_[order.name].as_order = true;
    } else {
      fail(order.at, "expected a memory order: one in double quotes, such as \"acquire\", or a parameter");
    }
  }

  [[nodiscard]] bool is_param(const std::string& name) const {
    return find_local(name) == none && params_.contains(name);
  }

  // Recognises `param == "word"`, and puts the word on the right.
  bool is_word_test(Expression& test) {
    if (test.kind != Expression::Kind::binary || (test.op != Op::equal && test.op != Op::not_equal))
      return false;
    if (test.operands[0].kind == Expression::Kind::text) std::swap(test.operands[0], test.operands[1]);
    const Expression& param = test.operands[0];
    const Expression& word = test.operands[1];
    if (word.kind != Expression::Kind::text || param.kind != Expression::Kind::name) return false;
    if (!is_param(param.name)) {
      std::vector<std::string> known;
      known.reserve(params_.size());
      for (const auto& [name, use] : params_) known.push_back(name);
      fail(param.at, in_quotes(param.name) + " is not a parameter" + suggestion(param.name, known));
    }
    params_[param.name].words.push_back(word.name);
    return true;
  }

  void note_assignment(Expression& assignment, const Expression& target) {
    if (function_ == nullptr) fail(assignment.at, "an assignment can only stand inside a function");
    if (target.kind != Expression::Kind::name && target.kind != Expression::Kind::element) {
      if (assignment.builtin == nullptr) fail(assignment.at, "only a variable can be assigned to");
      fail(target.at,
           "compare_exchange() needs a variable here, to write what it finds into; cas() takes a value");
    }
    assignment.may_assign = true;
    if (target.local == none) return;
    Local& local = function_->locals[target.local];
    if (local.kind == Local::Kind::constant) fail(target.at, in_quotes(local.name) + " is a constant");
    ++local.assignments;
  }

  [[nodiscard]] int find_local(const std::string& name) const {
    const auto scope = std::find_if(scopes_.rbegin(), scopes_.rend(),
                                    [&](const auto& names) { return names.contains(name); });
    return scope == scopes_.rend() ? none : scope->at(name);
  }

  void find_variable(Expression& variable) {
    variable.local = find_local(variable.name);
    if (variable.local != none) return;
    if (params_.contains(variable.name)) params_[variable.name].as_value = true;
    if (globals_.contains(variable.name)) return;
    if (functions_.contains(variable.name) || find_builtin(variable.name) != nullptr) {
      fail(variable.at, in_quotes(variable.name) + " is a function; call it as " + variable.name + "()");
    }
    std::vector<std::string> known(globals_.begin(), globals_.end());
    for (const auto& scope : scopes_) {
      for (const auto& [name, index] : scope) known.push_back(name);
    }
    fail(variable.at, "unknown name " + in_quotes(variable.name) + suggestion(variable.name, known));
  }

  // The code's own functions hide built-ins, so a new built-in breaks no program.
  void find_function(Expression& call, bool wants_value) {
    auto own = functions_.find(call.name);
    if (own != functions_.end() && takes_another_lock(call, own->second)) own = functions_.end();
    if (own == functions_.end() && is_type_word(call.name) && call.name != "auto" && call.name != "char") {
      check_argument_count(call, 1, 1);
      call.kind = Expression::Kind::cast;
      call.type = type_named(std::array{std::string_view(call.name)})->as_c();
      return;
    }
    call.builtin = own == functions_.end() ? find_builtin(call.name) : nullptr;
    if (own == functions_.end() && call.builtin == nullptr) refuse_unknown_function(call);
    if (call.builtin == nullptr || !call.builtin->works_outside_functions()) expect_function_around(call);
    if (call.builtin == nullptr) {
      const std::set<std::size_t>& counts = own->second.parameter_counts;
      if (!counts.contains(call.operands.size()))
        check_argument_count(call, *counts.begin(), *counts.begin());
      functions_[function_->name].calls.push_back(&call);
      call.may_assign = true;
      return;
    }
    const std::size_t fewest = call.builtin->required.size();
    check_argument_count(call, fewest, fewest + call.builtin->optional.size());
    call.may_assign = call.builtin->form == Builtin::Form::lock;
    if (wants_value && !call.builtin->has_result) fail(call.at, in_quotes(call.name) + " gives no value");
  }

  // In a lock's code, acquire() is its own function, and acquire(other) is the built-in.
  static bool takes_another_lock(const Expression& call, const Function& own) {
    const Builtin* builtin = find_builtin(call.name);
    return builtin != nullptr && builtin->form == Builtin::Form::lock && call.operands.size() == 1 &&
           !own.parameter_counts.contains(1);
  }

  void expect_function_around(const Expression& call) const {
    if (function_ == nullptr) fail(call.at, in_quotes(call.name) + " can only be called inside a function");
  }

  [[noreturn]] void refuse_unknown_function(const Expression& call) const {
    std::vector<std::string> known;
    for (const Builtin& builtin : builtins()) known.emplace_back(builtin.name);
    for (const auto& [name, function] : functions_) known.push_back(name);
    fail(call.at, "unknown function " + in_quotes(call.name) + suggestion(call.name, known));
  }

  ParamUses params_;
  std::set<std::string> globals_;
  std::map<std::string, Function> functions_;
  Statement* function_ = nullptr;
  std::vector<std::map<std::string, int>> scopes_;
  int loops_ = 0;
  int switches_ = 0;
};

}  // namespace

ParamUses check_names(const std::vector<Param>& params, std::vector<Statement>& declarations) {
  return NameChecker(params).run(declarations);
}

}  // namespace spinlab::language
