#include "native/statements.h"

#include <fmt/format.h>

#include <limits>

#include "native/plain_text.h"
#include "program/opcodes.h"
#include "program/orders.h"

namespace spinlab::native {
namespace {

// An operator, or the name of a function in runtime/instructions.h.
std::string_view spelling_of(Op op) {
  switch (op) {
    case Op::add: return "add";
    case Op::subtract: return "subtract";
    case Op::multiply: return "multiply";
    case Op::divide: return "divide";
    case Op::remainder: return "modulo";
    case Op::shift_left: return "shift_left";
    case Op::shift_right: return "shift_right";
    case Op::bit_and: return "&";
    case Op::bit_or: return "|";
    case Op::bit_xor: return "^";
    case Op::equal:
    case Op::jump_if_equal: return "==";
    case Op::not_equal:
    case Op::jump_if_not_equal: return "!=";
    case Op::less:
    case Op::jump_if_less: return "<";
    case Op::less_equal:
    case Op::jump_if_less_equal: return "<=";
    case Op::load: return "load";
    case Op::store: return "store";
    case Op::swap: return "swap";
    case Op::cas: return "cas";
    case Op::fetch_add: return "fetch_add";
    case Op::fetch_and: return "fetch_and";
    case Op::fetch_or: return "fetch_or";
    case Op::fetch_xor: return "fetch_xor";
    case Op::load_exclusive: return "load_exclusive";
    case Op::store_exclusive: return "store_exclusive";
    case Op::move:
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  return "";
}

std::string_view call_for(Hint hint) {
  switch (hint) {
    case Hint::sb: return "sb();";
    case Hint::yield: return "yield();";
    case Hint::nop: return "nop();";
    case Hint::isb:
    case Hint::pause: break;
  }
  return "pause_or_isb();";
}

// Compilers want a CAS that succeeds to be at least as strong as one that fails.
Order success_order(const Instruction& cas) {
  if (cas.failure_order == Order::seq_cst) return Order::seq_cst;
  if (!acquires(cas.failure_order) || acquires(cas.order)) return cas.order;
  return releases(cas.order) ? Order::acq_rel : Order::acquire;
}

}  // namespace

std::string literal(Word value) {
  return value == std::numeric_limits<Word>::min() ? "INT64_MIN" : std::to_string(value);
}

Statements::Statements(const Program& program, const Target& target)
    : program_(program), target_(target), is_variable_(program.registers.size()) {
  is_variable_[Program::thread_id_register] = true;
  for (const Instruction& i : program.code) {
    if (has_result(i.op)) is_variable_[i.a] = true;
  }
}

std::string Statements::declarations() const {
  std::string text =
      "  [[maybe_unused]] const Memory memory = self.stage->memory;\n  [[maybe_unused]] Word done = 0";
  int count = 0;
  for (std::size_t which = 0; which < is_variable_.size(); ++which) {
    if (!is_variable_[which]) continue;
    text +=
        fmt::format(",{}r{} = {}", ++count % 8 == 0 ? "\n      " : " ", which,
                    which == Program::thread_id_register ? "self.id" : literal(program_.registers[which]));
  }
  return text + ";\n";
}

std::string Statements::value(Register which) const {
  return is_variable_[which] ? fmt::format("r{}", which) : literal(program_.registers[which]);
}

std::string Statements::place(const Instruction& i) const {
  return fmt::format("memory.u{}({})", 8 * i.width, value(i.b));
}

std::string Statements::failure(int pc, std::string_view status, const std::string& cause) const {
  const SourceLine origin = program_.origin[pc];
  const std::string reason = fmt::format("{} (line {} of the code of the {})", cause, origin.line + 1,
                                         program_.sources[origin.source].name);
  return fmt::format(R"(self.fail("{}", "{}");)", status, escaped(reason));
}

std::string Statements::at_least(int pc, Register operand, Word least, const std::string& cause) const {
  if (!is_variable_[operand] && program_.registers[operand] >= least) return "";
  return fmt::format("if ({} < {}) {}\n  ", value(operand), least, failure(pc, "error", cause));
}

std::string Statements::arithmetic(int pc) const {
  const Instruction& i = program_.code[pc];
  if (i.op == Op::move) return fmt::format("r{} = {};", i.a, value(i.b));
  const std::string_view spelling = spelling_of(i.op);
  if (spelling.size() <= 2) return fmt::format("r{} = {} {} {};", i.a, value(i.b), spelling, value(i.c));
  std::string text;
  if ((i.op == Op::divide || i.op == Op::remainder) && (is_variable_[i.c] || program_.registers[i.c] == 0))
    text = fmt::format("if ({} == 0) {}\n  ", value(i.c), failure(pc, "error", "division by zero"));
  return text + fmt::format("r{} = {}({}, {});", i.a, spelling, value(i.b), value(i.c));
}

std::string Statements::access(const Instruction& i) const {
  const std::string result = has_result(i.op) ? fmt::format("r{} = ", i.a) : "";
  if (i.op == Op::cas) {
    return fmt::format("{}cas<{}, {}>({}, {}, {});", result, name_of(success_order(i)),
                       name_of(i.failure_order), place(i), value(i.c), value(i.d));
  }
  return fmt::format("{}{}<{}>({}{});", result, spelling_of(i.op), name_of(i.order), place(i),
                     writes_memory(i.op) ? ", " + value(i.c) : "");
}

std::string Statements::at(int pc) const {
  const Instruction& i = program_.code[pc];
  const std::string b = value(i.b);
  const auto checked_time = [&](Register time) { return at_least(pc, time, 0, "a time is negative"); };
  const auto while_checking = [](const std::string& call) { return "if (checking) self." + call + ";"; };
  const bool shared = i.target != 0;
  const std::string futex_result = target_.as_version_1_0 ? "" : fmt::format("r{} = ", i.a);
  switch (i.op) {
    case SPINLAB_ARITHMETIC_OPS: return arithmetic(pc);
    case SPINLAB_ACCESS_OPS: return access(i);
    case SPINLAB_BRANCH_OPS:
      return fmt::format("if ({} {} {}) goto at_{};", b, spelling_of(i.op), value(i.c), i.target);
    case Op::jump: return fmt::format("goto at_{};", i.target);
    case Op::loop: return fmt::format("keep_loop();\n  goto at_{};", i.target);
    case Op::next_operation: return fmt::format("if (self.go_on<checking>(++done)) goto at_{};", i.target);
    case Op::check_index:
      return fmt::format("if (Bits({}) >= Bits({})) {}", b, value(i.c),
                         failure(pc, "error", "an index is outside " + program_.texts[i.target]));
    case Op::load_private: return fmt::format("r{} = self.own[{}];", i.a, b);
    case Op::store_private: return fmt::format("self.own[{}] = {};", b, value(i.c));
    case Op::prefetch: return fmt::format("prefetch{}({});", i.target == 1 ? "_for_write" : "", place(i));
    case Op::fence: return fmt::format("fence<{}>();", name_of(i.order));
    case Op::hint: return std::string(call_for(static_cast<Hint>(i.target)));
    case Op::wfe: return "wfe();";
    case Op::work: return checked_time(i.b) + "self.work(" + b + ");";
    case Op::sleep: return checked_time(i.b) + "sleep_for(" + b + ");";
    case Op::wait_for_io: return checked_time(i.b) + "wait_for_io(" + b + ");";
    case Op::syscall: return checked_time(i.b) + "self.kernel.system_call(" + b + ", switches);";
    case Op::page_fault: return "self.kernel.page_fault(" + b + ", switches);";
    case Op::sched_yield: return "std::this_thread::yield();";
    case Op::futex_wait:
      if (i.target == 0) return fmt::format("{}futex_wait({}, {});", futex_result, place(i), value(i.c));
      return checked_time(i.d) +
             fmt::format("{}futex_wait({}, {}, {});", futex_result, place(i), value(i.c), value(i.d));
    case Op::futex_wake: return fmt::format("{}futex_wake({}, {});", futex_result, place(i), value(i.c));
    case Op::now: return fmt::format("r{} = self.now();", i.a);
    case Op::random:
      return at_least(pc, i.b, 1, "a random number needs a positive bound") +
             fmt::format("r{} = self.random({});", i.a, b);
    case Op::random_exponential:
      return at_least(pc, i.b, 0, "a mean is negative") +
             fmt::format("r{} = self.random_exponential({});", i.a, b);
    // The compiler has dropped the checks on indices that these bounds make needless.
    case Op::cpu_id: return fmt::format("r{} = self.cpu_id() % {};", i.a, target_.cpus);
    case Op::node_id: return fmt::format("r{} = self.node_id() % {};", i.a, target_.nodes);
    case Op::assertion:
      return fmt::format("if ({} == 0) {}", b, failure(pc, "broken", program_.texts[i.target]));
    case Op::panic: return failure(pc, "panic", program_.texts[i.target]);
    case Op::acquire_begin:
    case Op::try_begin: return while_checking("enter_lock_code()");
    case Op::acquire_end: return while_checking(fmt::format("begin_holding({}, {})", b, shared));
    case Op::try_end:
      return while_checking(fmt::format("begin_holding({}, {}, {} != 0)", b, shared, value(i.c)));
    case Op::release_begin: return while_checking(fmt::format("end_holding({}, {})", b, shared));
    case Op::release_end: return while_checking("leave_lock_code()");
    case Op::serial_syscall:  // translate() refuses it
    case SPINLAB_TALLY_OPS: break;
  }
  return "";
}

}  // namespace spinlab::native
