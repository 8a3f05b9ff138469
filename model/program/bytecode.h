#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/ids.h"

namespace spinlab {

using Word = std::int64_t;
using Register = std::uint16_t;

inline constexpr int word_bytes = 8;
inline constexpr int line_bytes = 64;

// Operands a to d are registers; constants live in registers too. Every call is inlined, so there is no
// stack. Times are picoseconds.
enum class Op : std::uint8_t {
  // a = b OP c, wrapping on overflow. Shift counts are taken modulo 64, and >> keeps the sign.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  move,  // a = b

  // Forward only, to `target`; the conditional ones compare b with c.
  jump,
  jump_if_equal,
  jump_if_not_equal,
  jump_if_less,
  jump_if_less_equal,
  // The only backward jumps. Each loop is the code from `target` to its one `loop`, entered at the top.
  loop,
  next_operation,  // the last instruction: counts one operation, and goes to `target`

  check_index,    // an error unless 0 <= b < c; `target` indexes Program::texts, for the array's name
  load_private,   // a = the thread's register number b (a value, as for an array)
  store_private,  // the thread's register number b = c

  // Shared memory: b is a byte address, aligned to `width`. Parts of a word are unsigned and little-endian.
  // For the accesses and `fence`, `target` indexes Program::order_sites.
  load,             // a = [b]
  store,            // [b] = c
  swap,             // a = [b], [b] = c
  cas,              // a = [b], and [b] = d if that equals c
  fetch_add,        // a = [b], [b] += c
  fetch_and,        // a = [b], [b] &= c
  fetch_or,         // a = [b], [b] |= c
  fetch_xor,        // a = [b], [b] ^= c
  load_exclusive,   // a = [b], arming the monitor
  store_exclusive,  // [b] = c and a = 1 if the monitor held; otherwise a = 0
  prefetch,         // asks for the line of [b], for writing if `target` is 1, and does not wait for it

  fence,
  hint,  // `target` is a Hint
  wfe,
  work,  // for time b, which an interrupt can split

  sleep,        // for time b, plus the timer's slack
  wait_for_io,  // blocks for exactly time b, as for a client; an interrupt ends it if target is 1
  sched_yield,  //
  // Sleeps on address b if the `width` bytes there, 4 at most, equal c; if `target` is 1, for time d at most.
  futex_wait,      // a = 0 once woken, or else futex_word_differed or futex_timed_out
  futex_wake,      // wakes up to c sleepers on address b; a = how many
  syscall,         // time b in the kernel, beyond the cost of entering it
  serial_syscall,  // the same, but only one CPU at a time; the others spin in the kernel
  page_fault,      // time b in the kernel, or the kernel's own figure if b is negative

  now,                 // a = the time
  random,              // a = uniform in [0, b); an error unless b > 0
  random_exponential,  // a = exponential with mean b
  cpu_id,              // a = the CPU that the thread is on
  node_id,             // a = that CPU's socket
  panic,               // gives up; `target` indexes Program::texts
  assertion,           // the program is broken if b is 0; `target` indexes Program::texts

  // What a program measures for itself; `target` indexes Program::roles, counters or timers.
  take_role,    // the thread's operations count for this role from now on
  count,        // adds b to the counter
  record_time,  // gives the timer one more duration, b

  // Brackets round a lock's inlined code: b is the LockId, and `target` is 1 for shared mode, else 0.
  acquire_begin,
  acquire_end,
  release_begin,
  release_end,
  try_begin,
  try_end,  // the thread holds the lock unless c is 0
};

// As Linux returns them: -EAGAIN and -ETIMEDOUT.
inline constexpr Word futex_word_differed = -11;
inline constexpr Word futex_timed_out = -110;

// C11's memory orders. A `plain` load or store is not atomic: it runs as a relaxed one, but may not race.
enum class Order : std::uint8_t { relaxed, acquire, release, acq_rel, seq_cst, plain };

constexpr bool acquires(Order order) {
  return order == Order::acquire || order == Order::acq_rel || order == Order::seq_cst;
}

constexpr bool releases(Order order) {
  return order == Order::release || order == Order::acq_rel || order == Order::seq_cst;
}

// `nop` stands for the arithmetic of a loop that does nothing else, so that a delay loop takes time.
enum class Hint : std::uint8_t { isb, sb, yield, pause, nop };

struct Instruction {
  Op op = Op::move;
  std::uint8_t width = word_bytes;  // 1, 2, 4 or 8
  Register a = 0;
  Register b = 0;
  Register c = 0;
  Register d = 0;
  Order order = Order::seq_cst;          // of an access or a fence
  Order failure_order = Order::seq_cst;  // of a CAS that does not match
  std::int32_t target = 0;
};

// The `code` of one lock or workload.
struct SourceText {
  std::string name;  // such as "lock ttas"
  std::string file;
  int first_line = 1;  // the file's line on which lines[0] stands
  std::vector<std::string> lines;
  int first_column = 1;  // the file's column in which every line starts
};

struct SourceLine {
  int source = 0;  // indexes Program::sources
  int line = 0;    // indexes SourceText::lines

  bool operator==(const SourceLine&) const = default;
};

// An access or a fence as it is written. Inlining and LL/SC make many instructions of one.
struct OrderSite {
  struct Offset {
    int line = 0;    // indexes SourceText::lines
    int column = 0;  // indexes that line
  };

  Op op = Op::load;
  Order order = Order::seq_cst;
  Order failure_order = Order::seq_cst;
  int source = 0;  // as in SourceLine
  int line = 0;
  int column = 0;
  // The text that gives the orders, with the comma before it. It is empty if they are left out.
  Offset orders_begin;
  Offset orders_end;
  bool changed = false;  // by set_orders()
};

// One `lock` declaration; an array's elements share their metrics.
struct LockGroup {
  std::string name;
  std::string kind;
  LockId first = 0;
  int count = 1;
};

// One function of a lock that the workload declares.
struct LockFunction {
  std::string name;
  int source = 0;  // where it is defined, as in OrderSite
  int line = 0;
  int column = 0;
  LockId lock = 0;  // as LockGroup::first
  int parameters = 0;
  bool is_called = false;  // from code that can be reached
};

struct NamedWord {
  std::string name;  // such as "calls" or "entry.next[3]"
  int address = 0;
  int bytes = word_bytes;  // fewer once the checker has split a word into its parts
};

// A workload with its locks inlined. Every thread runs it from instruction 0.
struct Program {
  static constexpr Register thread_id_register = 0;

  std::vector<Instruction> code;
  std::vector<SourceLine> origin;  // of each instruction
  std::vector<SourceText> sources;
  std::vector<std::string> texts;
  std::vector<OrderSite> order_sites;
  std::vector<std::string> warnings;  // about likely mistakes, each as "file:line:column: cause"

  // Each thread's registers at the start. Private arrays come last, beyond the reach of operands.
  std::vector<Word> registers;
  // Shared memory at the start, in whole lines. Line 0 is the one that the `home` key places.
  std::vector<Word> memory;
  std::vector<NamedWord> words;  // in order of address
  std::vector<LockGroup> locks;  // the first is the primary lock
  std::vector<LockFunction> functions;
  std::vector<std::string> roles;
  std::vector<std::string> counters;
  std::vector<std::string> timers;

  [[nodiscard]] int line_count() const { return static_cast<int>(memory.size() * word_bytes / line_bytes); }
};

}  // namespace spinlab
