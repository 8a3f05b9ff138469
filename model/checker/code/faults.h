#pragma once

#include <optional>

#include "checker/code/range.h"
#include "program/opcodes.h"

namespace spinlab::checker {

// The values of one operand that make an instruction an error, as they do in a timed run.
struct Fault {
  Register operand = 0;
  Range bad;
};

inline std::optional<Fault> fault_of(const Instruction& i) {
  constexpr Range negative{lowest, -1};
  if (i.op == Op::divide || i.op == Op::remainder) return Fault{i.c, exactly(0)};
  if (i.op == Op::random) return Fault{i.b, {lowest, 0}};
  if (i.op == Op::futex_wait && i.target == 1) return Fault{i.d, negative};
  if (i.op == Op::work || i.op == Op::sleep || i.op == Op::wait_for_io || i.op == Op::syscall ||
      i.op == Op::serial_syscall || i.op == Op::random_exponential || i.op == Op::record_time)
    return Fault{i.b, negative};
  return std::nullopt;
}

}  // namespace spinlab::checker
