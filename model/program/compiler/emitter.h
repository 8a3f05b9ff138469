#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "program/compiler/syntax.h"

namespace spinlab::language {

// The register in which the caller would like a result, to save a move.
using Into = std::optional<Register>;

struct Label {
  int id = none;
};

// Builds a program's code and registers. Code that nothing can reach is dropped as it comes.
class Emitter {
 public:
  explicit Emitter(int threads);

  Position site;  // where the source of new instructions and errors stands
  [[noreturn]] void fail(const std::string& cause) const { language::fail(site, cause); }
  // These blame the parameter that the value came from, if there is one.
  template <class Error = InputError>
  [[noreturn]] void fail(const Value& value, const std::string& cause) const {
    throw Error(place_to_blame(value), with_param(value, cause));
  }
  void warn(const Value& value, const std::string& cause);

  void emit(const Instruction& instruction);
  [[nodiscard]] bool reachable() const { return reachable_; }
  [[nodiscard]] int size() const { return static_cast<int>(body_.size()); }
  // Whether the code from `first` on works out values, and does nothing else that takes time.
  [[nodiscard]] bool only_computes_since(int first) const;
  // Takes an instruction back.
  void cancel(int index) { body_[index].instruction = {}; }
  // The source's number in Program::sources.
  int source_number(const Source& source);
  int text(const std::string& content);
  // The number of the role, counter or timer that `op` names.
  int tally(Op op, const std::string& name);
  // The number of a call in Program::order_sites, which is the same each time that it is inlined.
  int order_site(const Expression& call, Order order, Order failure_order);
  // Emits an access or a fence with the orders of such a call.
  void emit_ordered(Instruction instruction, int order_site);

  Label label();
  void place(Label label);
  [[nodiscard]] bool is_used(Label label) const { return labels_[label.id].used; }
  void jump(Label label, Op op = Op::jump);
  // Jumps if the comparison's truth is `when`.
  void jump_if(Op comparison, const Value& left, const Value& right, bool when, Label label);

  Value compute(Op op, const Value& left, const Value& right, Into into = {});
  void move(Register to, const Value& value);
  Value copy(const Value& value);
  void check_index(const Value& index, Word count, const std::string& array);

  [[nodiscard]] Value thread_id() const;
  [[nodiscard]] Value whole(const Value& value) const;
  Register operand(const Value& value);
  Register permanent(Word initial);
  // Temporaries are a stack: keep_temporaries(n) frees all but the first n.
  Register temporary();
  Register destination(Into into) { return into ? *into : temporary(); }
  [[nodiscard]] std::size_t temporaries() const { return temporaries_in_use_; }
  void keep_temporaries(std::size_t count) { temporaries_in_use_ = count; }
  // The register number of a new private array.
  Value private_array(Word count, Word initial);

  // Hands over the code, its origins, the sources, the texts and the registers.
  Program finish(bool spells_out_x86_loops);

 private:
  struct Emitted {
    Instruction instruction;
    SourceLine origin;
  };
  struct LabelState {
    int index = none;
    bool used = false;
  };

  [[nodiscard]] Place place_to_blame(const Value& value) const;
  static std::string with_param(const Value& value, const std::string& cause);
  void append(std::vector<Emitted>& code, const Instruction& instruction);
  void check_room(Word more_registers) const;

  int threads_;
  Program program_;
  std::vector<Emitted> prologue_;  // computes the `fixed` values
  std::vector<Emitted> body_;
  bool reachable_ = true;
  std::vector<LabelState> labels_;
  std::map<const Source*, int> source_numbers_;
  std::map<std::string, int> text_numbers_;
  std::map<std::tuple<const Expression*, Order, Order>, int> order_site_numbers_;

  std::map<Word, Register> constants_;
  std::map<std::tuple<Op, Register, Register>, Register> fixed_;
  std::vector<Register> temporaries_;
  std::size_t temporaries_in_use_ = 0;
  Into private_base_;  // holds the number of the first private array's register, known only at the end
  std::vector<Word> private_words_;
};

}  // namespace spinlab::language
