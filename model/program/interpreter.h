#pragma once

#include "program/arithmetic.h"
#include "program/bytecode.h"

namespace spinlab {

// A host's answer about the instruction that it was given.
enum class Flow {
  go_on,
  stop_before,  // the instruction has not happened; it is offered again
  stop_after,
};

// Runs one thread from `pc` until the host stops it, and returns where to go on. The interpreter computes
// and branches; whatever takes time or touches the world is the host's:
//   Flow access<Op>(instruction, pc)   shared memory
//   Flow delay(instruction, pc)        fence and hint
//   Flow work(instruction, pc)
//   Flow bracket<Op>(instruction, pc)  round a lock's code
//   Flow other(instruction, pc)
//   bool repeat(instruction, pc), bool finish_operation(pc)   false stops at the jump's target
//   void fail(pc)                      a zero divisor or a bad index; it does not return
//   bool allows(instruction, pc)       optional: it sees every instruction first, and false stops before it
template <class Host>
int interpret(const Instruction* code, int pc, Word* r, Host& host) {
  for (;;) {
    const Instruction& i = code[pc];
    if constexpr (requires { host.allows(i, pc); }) {
      if (!host.allows(i, pc)) return pc;
    }
    const auto compute = [&](Op op) { r[i.a] = evaluate(op, r[i.b], r[i.c]); };
    const auto branch = [&](Op op) { pc = evaluate(op, r[i.b], r[i.c]) != 0 ? i.target : pc + 1; };
    Flow flow = Flow::go_on;
    switch (i.op) {
      case Op::add: compute(Op::add); break;
      case Op::subtract: compute(Op::subtract); break;
      case Op::multiply: compute(Op::multiply); break;
      case Op::bit_and: compute(Op::bit_and); break;
      case Op::bit_or: compute(Op::bit_or); break;
      case Op::bit_xor: compute(Op::bit_xor); break;
      case Op::shift_left: compute(Op::shift_left); break;
      case Op::shift_right: compute(Op::shift_right); break;
      case Op::equal: compute(Op::equal); break;
      case Op::not_equal: compute(Op::not_equal); break;
      case Op::less: compute(Op::less); break;
      case Op::less_equal: compute(Op::less_equal); break;
      case Op::move: compute(Op::move); break;
      case Op::divide:
      case Op::remainder:
        if (r[i.c] == 0) host.fail(pc);
        compute(i.op);
        break;

      case Op::jump: pc = i.target; continue;
      case Op::jump_if_equal: branch(Op::jump_if_equal); continue;
      case Op::jump_if_not_equal: branch(Op::jump_if_not_equal); continue;
      case Op::jump_if_less: branch(Op::jump_if_less); continue;
      case Op::jump_if_less_equal: branch(Op::jump_if_less_equal); continue;
      case Op::loop:
        if (!host.repeat(i, pc)) return i.target;
        pc = i.target;
        continue;
      case Op::next_operation:
        if (!host.finish_operation(pc)) return i.target;
        pc = i.target;
        continue;

      case Op::check_index:
        if (r[i.b] < 0 || r[i.b] >= r[i.c]) host.fail(pc);
        break;
      case Op::load_private: r[i.a] = r[r[i.b]]; break;
      case Op::store_private: r[r[i.b]] = r[i.c]; break;

      case Op::load: flow = host.template access<Op::load>(i, pc); break;
      case Op::store: flow = host.template access<Op::store>(i, pc); break;
      case Op::swap: flow = host.template access<Op::swap>(i, pc); break;
      case Op::cas: flow = host.template access<Op::cas>(i, pc); break;
      case Op::fetch_add: flow = host.template access<Op::fetch_add>(i, pc); break;
      case Op::fetch_and: flow = host.template access<Op::fetch_and>(i, pc); break;
      case Op::fetch_or: flow = host.template access<Op::fetch_or>(i, pc); break;
      case Op::fetch_xor: flow = host.template access<Op::fetch_xor>(i, pc); break;
      case Op::load_exclusive: flow = host.template access<Op::load_exclusive>(i, pc); break;
      case Op::store_exclusive: flow = host.template access<Op::store_exclusive>(i, pc); break;

      case Op::fence:
      case Op::hint: flow = host.delay(i, pc); break;
      case Op::work: flow = host.work(i, pc); break;

      case Op::acquire_begin: flow = host.template bracket<Op::acquire_begin>(i, pc); break;
      case Op::acquire_end: flow = host.template bracket<Op::acquire_end>(i, pc); break;
      case Op::release_begin: flow = host.template bracket<Op::release_begin>(i, pc); break;
      case Op::release_end: flow = host.template bracket<Op::release_end>(i, pc); break;

      case Op::prefetch:
      case Op::try_begin:
      case Op::try_end:
      case SPINLAB_WAIT_OPS:
      case SPINLAB_KERNEL_CALL_OPS:
      case SPINLAB_QUERY_OPS:
      case SPINLAB_VERDICT_OPS:
      case SPINLAB_TALLY_OPS: flow = host.other(i, pc); break;
    }
    if (flow == Flow::stop_before) return pc;
    ++pc;
    if (flow == Flow::stop_after) return pc;
  }
}

}  // namespace spinlab
