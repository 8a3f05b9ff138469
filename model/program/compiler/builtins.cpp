#include "program/compiler/builtins.h"

#include <array>

namespace spinlab::language {

std::span<const Builtin> builtins() {
  using Form = Builtin::Form;
  static constexpr auto table = std::to_array<Builtin>({
      {"load", "w", true, Form::access, Op::load},
      {"store", "wn", false, Form::access, Op::store},
      {"swap", "wn", true, Form::access, Op::swap},
      {"cas", "wnn", true, Form::access, Op::cas},
      {"fetch_add", "wn", true, Form::access, Op::fetch_add},
      {"fetch_and", "wn", true, Form::access, Op::fetch_and},
      {"fetch_or", "wn", true, Form::access, Op::fetch_or},
      {"fetch_xor", "wn", true, Form::access, Op::fetch_xor},
      {"load_exclusive", "w", true, Form::access, Op::load_exclusive},
      {"store_exclusive", "wn", true, Form::access, Op::store_exclusive},
      {"futex_wait", "wn", false, Form::access, Op::futex_wait},
      {"futex_wake", "wn", false, Form::access, Op::futex_wake},
      {"u8", "wn", true, Form::part, Op::move, 1},
      {"u16", "wn", true, Form::part, Op::move, 2},
      {"u32", "wn", true, Form::part, Op::move, 4},
      {"fence", "", false, Form::instruction, Op::fence},
      {"pause", "", false, Form::pause},
      {"wfe", "", false, Form::instruction, Op::wfe},
      {"work", "t", false, Form::instruction, Op::work},
      {"sleep", "t", false, Form::instruction, Op::sleep},
      {"wait_for_io", "t", false, Form::instruction, Op::wait_for_io},
      {"sched_yield", "", false, Form::instruction, Op::sched_yield},
      {"syscall", "t", false, Form::instruction, Op::syscall},
      {"serial_syscall", "t", false, Form::instruction, Op::serial_syscall},
      {"page_fault", "T", false, Form::instruction, Op::page_fault},
      {"now", "", true, Form::instruction, Op::now},
      {"random", "n", true, Form::instruction, Op::random},
      {"random_exponential", "n", true, Form::instruction, Op::random_exponential},
      {"chance", "n", true, Form::chance},
      {"thread_id", "", true, Form::thread_id},
      {"cpu_id", "", true, Form::instruction, Op::cpu_id},
      {"node_id", "", true, Form::instruction, Op::node_id},
      {"min", "nn", true, Form::extreme, Op::move, 0},
      {"max", "nn", true, Form::extreme, Op::move, 1},
      {"panic", "m", false, Form::panic},
      {"require", "nm", false, Form::require},
      {"acquire", "l", false, Form::lock, Op::acquire_begin, 0},
      {"release", "l", false, Form::lock, Op::release_begin, 0},
      {"acquire_shared", "l", false, Form::lock, Op::acquire_begin, 1},
      {"release_shared", "l", false, Form::lock, Op::release_begin, 1},
  });
  return table;
}

std::vector<std::pair<std::string, Word>> target_constants(const Target& target) {
  return {{"threads", target.threads}, {"cpus", target.cpus}, {"nodes", target.nodes},
          {"arm", target.arm},         {"x86", !target.arm},  {"llsc", target.llsc}};
}

}  // namespace spinlab::language
