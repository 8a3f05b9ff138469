#include "checker/code/slice.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "checker/code/flow.h"
#include "checker/code/termination.h"

namespace spinlab::checker {
namespace {

bool always_matters(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::fence: return instruction.order != Order::relaxed;
    case SPINLAB_ACCESS_OPS:
    case SPINLAB_VERDICT_OPS:
    case Op::futex_wait:
    case Op::futex_wake:
    case Op::next_operation:
    case Op::check_index:
    case Op::acquire_end:
    case Op::try_end:
    case Op::release_begin: return true;
    case SPINLAB_ARITHMETIC_OPS:
    case SPINLAB_BRANCH_OPS:
    case SPINLAB_QUERY_OPS:
    case SPINLAB_UNSEEN_OPS:
    case Op::jump:
    case Op::loop:
    case Op::load_private:
    case Op::store_private: break;
  }
  return false;
}

// How many of b, c and d, in that order, the checker may read. An unused operand is register 0, as is the
// thread's number.
int operands_read(const Instruction& i) {
  switch (i.op) {
    case Op::cas: return 3;
    case Op::futex_wait: return 2 + i.target;
    case SPINLAB_ARITHMETIC_OPS: return i.op == Op::move ? 1 : 2;
    case SPINLAB_BRANCH_OPS:
    case Op::check_index:
    case Op::store_private:
    case Op::store:
    case Op::swap:
    case Op::fetch_add:
    case Op::fetch_and:
    case Op::fetch_or:
    case Op::fetch_xor:
    case Op::store_exclusive:
    case Op::futex_wake:
    case Op::try_end: return 2;
    case SPINLAB_UNSEEN_OPS:
    case Op::load_private:
    case Op::load:
    case Op::load_exclusive:
    case Op::random:
    case Op::random_exponential:
    case Op::assertion:
    case Op::acquire_end:
    case Op::release_begin: return 1;
    case SPINLAB_JUMP_OPS:
    case Op::fence:
    case Op::now:
    case Op::cpu_id:
    case Op::node_id:
    case Op::panic: break;
  }
  return 0;
}

// Starts from what other threads can see, and adds whatever that depends on until nothing changes.
class Slicer {
 public:
  Slicer(const Program& program, Slice& slice, const std::set<int>& finite_loops)
      : slice_(slice),
        code_(slice.code),
        size_(static_cast<int>(code_.size())),
        is_kept_(size_),
        is_variable_(operand_count(program)),
        named_(size_) {
    slice_.live.resize(size_);
    slice_.writes_a_needed_value.resize(size_);
    for (int pc = 0; pc < size_; ++pc) {
      const Instruction& instruction = code_[pc];
      // A loop that may never end is a hang, even if it touches nothing.
      is_kept_[pc] = always_matters(instruction) || slice.may_fault[pc] ||
                     (instruction.op == Op::loop && !finite_loops.contains(pc));
      if (has_result(instruction.op)) is_variable_[instruction.a] = true;
      for (const std::vector<WordSet>& words : slice.words) named_[pc].add(words[pc]);
      if (is_access(instruction.op) && instruction.order == Order::plain) slice_.plain.add(named_[pc]);
      if (is_partial(program, instruction, named_[pc])) slice_.mixed.add(named_[pc]);
    }
  }

  void run() {
    do {
      changed_ = false;
      for (int pc = size_ - 1; pc >= 0; --pc) update_liveness(pc);
      if (!changed_) keep_deciding_branches();
    } while (changed_);
    find_inert_accesses();
    slice_.is_symmetric = !uses_thread_numbers();
  }

 private:
  using Registers = std::vector<Register>;

  void find_inert_accesses() {
    WordSet active = slice_.needed_words;
    for (int pc = 0; pc < size_; ++pc) {
      const Instruction& i = code_[pc];
      if ((i.op != Op::load && i.op != Op::store) || i.order != Order::relaxed) active.add(named_[pc]);
    }
    for (int pc = 0; pc < size_; ++pc)
      slice_.is_inert.push_back(is_access(code_[pc].op) && !named_[pc].meets(active));
  }

  [[nodiscard]] bool uses_thread_numbers() const {
    for (int pc = 0; pc < size_; ++pc) {
      const Instruction& i = code_[pc];
      if (!is_kept_[pc]) continue;
      const std::array operands{i.b, i.c, i.d};
      const auto end = operands.begin() + operands_read(i);
      if (i.op == Op::cpu_id || std::find(operands.begin(), end, Program::thread_id_register) != end)
        return true;
    }
    return false;
  }

  void keep(int pc) {
    changed_ |= !is_kept_[pc];
    is_kept_[pc] = true;
  }

  void update_liveness(int pc) {
    const Instruction& i = code_[pc];
    Registers live;
    for_each_successor(code_, pc, [&](int next) {
      Registers both;
      std::set_union(live.begin(), live.end(), slice_.live[next].begin(), slice_.live[next].end(),
                     std::back_inserter(both));
      live = std::move(both);
    });
    const bool result_is_used = has_result(i.op) && std::erase(live, i.a) > 0;
    if (result_is_used || (i.op == Op::store_private && slice_.needs_private_arrays)) keep(pc);
    if (i.op == Op::loop &&
        std::find(is_kept_.begin() + i.target, is_kept_.begin() + pc, true) != is_kept_.begin() + pc)
      keep(pc);
    if (i.op == Op::load_private && result_is_used && !std::exchange(slice_.needs_private_arrays, true))
      changed_ = true;
    if ((reads_memory(i.op) && result_is_used) || i.op == Op::cas || i.op == Op::futex_wait) {
      const WordSet before = slice_.needed_words;
      slice_.needed_words.add(named_[pc]);
      changed_ |= slice_.needed_words != before;
    }
    slice_.writes_a_needed_value[pc] = writes_memory(i.op) && named_[pc].meets(slice_.needed_words);

    if (is_kept_[pc]) {
      const auto need = [&](Register which) {
        const auto at = std::lower_bound(live.begin(), live.end(), which);
        if (is_variable_[which] && (at == live.end() || *at != which)) live.insert(at, which);
      };
      need(i.b);
      if (!writes_memory(i.op) || slice_.writes_a_needed_value[pc]) need(i.c);
      if (i.op == Op::cas || slice_.may_fault[pc]) need(i.d);
    }
    changed_ |= live != slice_.live[pc];
    slice_.live[pc] = std::move(live);
  }

  // A branch matters only if its two ways lead to different instructions that matter.
  void keep_deciding_branches() {
    std::vector<int>& first = slice_.next_kept;
    first.assign(size_, none);
    for (bool moved = true; moved && !changed_;) {
      moved = false;
      for (int pc = size_ - 1; pc >= 0; --pc) {
        int reached = none;
        if (!is_kept_[pc]) {
          for_each_successor(code_, pc, [&](int next) {
            if (reached != none && first[next] != none && first[next] != reached) keep(pc);
            if (reached == none) reached = first[next];
          });
        }
        if (is_kept_[pc]) reached = pc;
        moved |= std::exchange(first[pc], reached) != reached;
      }
    }
    if (changed_) return;
    // A loop from which nothing that matters can be reached is endless.
    for (int pc = 0; pc < size_; ++pc) {
      if (first[pc] == none && code_[pc].op == Op::loop) keep(pc);
    }
  }

  Slice& slice_;
  const std::vector<Instruction>& code_;
  int size_;
  std::vector<bool> is_kept_;
  std::vector<bool> is_variable_;
  std::vector<WordSet> named_;
  bool changed_ = false;
};

}  // namespace

Slice slice_of(const Program& program, int threads, bool keep_values) {
  Slice slice{.code = program.code, .counts = find_spin_counts(program)};
  for (const auto& [branch, way_on] : slice.counts.timeouts)
    slice.code[branch] = {.op = Op::jump, .target = way_on};
  for (int thread = 0; thread < threads; ++thread) slice.words.push_back(words_named(program, thread));
  slice.only_updated = words_only_updated(program, slice.words);
  const std::vector<OperandBounds> bounds = find_bounds(program, slice.code, threads);
  for (const OperandBounds& each : bounds) slice.may_fault.push_back(each.may_fault);
  if (keep_values) slice.needed_words = WordSet::all();
  Slicer(program, slice, find_finite_loops(program, slice.code, bounds)).run();
  return slice;
}

}  // namespace spinlab::checker
