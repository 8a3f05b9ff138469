#include "program/compiler/builtins.h"

namespace spinlab::language {

std::span<const Builtin> builtins() {
  using Form = Builtin::Form;
  using enum Builtin::Argument;
  constexpr bool gives_value = true;
  constexpr bool no_value = false;
  static const std::vector<Builtin> table{
      {"load", {word}, {order}, gives_value, Form::access, Op::load},
      {"store", {word, number}, {order}, no_value, Form::access, Op::store},
      {"swap", {word, number}, {order}, gives_value, Form::access, Op::swap},
      {"cas", {word, number, number}, {order, order}, gives_value, Form::access, Op::cas},
      {"compare_exchange",
       {word, number, number},
       {order, order},
       gives_value,
       Form::compare_exchange,
       Op::cas},
      {"fetch_add", {word, number}, {order}, gives_value, Form::access, Op::fetch_add},
      {"fetch_sub", {word, number}, {order}, gives_value, Form::access, Op::fetch_add, 1},
      {"fetch_and", {word, number}, {order}, gives_value, Form::access, Op::fetch_and},
      {"fetch_or", {word, number}, {order}, gives_value, Form::access, Op::fetch_or},
      {"fetch_xor", {word, number}, {order}, gives_value, Form::access, Op::fetch_xor},
      {"load_exclusive", {word}, {order}, gives_value, Form::access, Op::load_exclusive},
      {"store_exclusive", {word, number}, {order}, gives_value, Form::access, Op::store_exclusive},
      {"prefetch", {word}, {}, no_value, Form::access, Op::prefetch, 0},
      {"prefetch_for_write", {word}, {}, no_value, Form::access, Op::prefetch, 1},
      {"futex_wait", {word, number}, {time}, gives_value, Form::access, Op::futex_wait},
      {"futex_wake", {word, number}, {}, gives_value, Form::access, Op::futex_wake},
      {"u8", {word, number}, {}, gives_value, Form::part, Op::move, 1},
      {"u16", {word, number}, {}, gives_value, Form::part, Op::move, 2},
      {"u32", {word, number}, {}, gives_value, Form::part, Op::move, 4},
      {"fence", {}, {order}, no_value, Form::fence, Op::fence},
      {"pause", {}, {}, no_value, Form::pause},
      {"wfe", {}, {}, no_value, Form::instruction, Op::wfe},
      {"work", {time}, {}, no_value, Form::instruction, Op::work},
      {"sleep", {time}, {}, no_value, Form::instruction, Op::sleep},
      {"wait_for_io", {time}, {}, no_value, Form::instruction, Op::wait_for_io},
      {"wait_for_interrupt", {time}, {}, no_value, Form::instruction, Op::wait_for_io, 1},
      {"sched_yield", {}, {}, no_value, Form::instruction, Op::sched_yield},
      {"syscall", {time}, {}, no_value, Form::instruction, Op::syscall},
      {"serial_syscall", {time}, {}, no_value, Form::instruction, Op::serial_syscall},
      {"page_fault", {}, {time}, no_value, Form::instruction, Op::page_fault},
      {"now", {}, {}, gives_value, Form::instruction, Op::now},
      {"random", {number}, {}, gives_value, Form::instruction, Op::random},
      {"random_exponential", {number}, {}, gives_value, Form::instruction, Op::random_exponential},
      {"chance", {number}, {}, gives_value, Form::chance},
      {"thread_id", {}, {}, gives_value, Form::thread_id},
      {"cpu_id", {}, {}, gives_value, Form::instruction, Op::cpu_id},
      {"node_id", {}, {}, gives_value, Form::instruction, Op::node_id},
      {"min", {number, number}, {}, gives_value, Form::extreme, Op::move, 0},
      {"max", {number, number}, {}, gives_value, Form::extreme, Op::move, 1},
      {"panic", {message}, {}, no_value, Form::panic},
      {"assert", {number}, {message}, no_value, Form::assertion},
      {"require", {number, message}, {}, no_value, Form::require},
      {"take_role", {name}, {}, no_value, Form::tally, Op::take_role},
      {"count", {name}, {number}, no_value, Form::tally, Op::count},
      {"record_time", {name, time}, {}, no_value, Form::tally, Op::record_time},
      {"has_function", {lock, message}, {}, gives_value, Form::has_function},
      {"acquire", {lock}, {}, no_value, Form::lock, Op::acquire_begin, 0},
      {"try_acquire", {lock}, {}, gives_value, Form::lock, Op::try_begin, 0},
      {"release", {lock}, {}, no_value, Form::lock, Op::release_begin, 0},
      {"acquire_shared", {lock}, {}, no_value, Form::lock, Op::acquire_begin, 1},
      {"try_acquire_shared", {lock}, {}, gives_value, Form::lock, Op::try_begin, 1},
      {"release_shared", {lock}, {}, no_value, Form::lock, Op::release_begin, 1},
  };
  return table;
}

const Builtin* find_builtin(std::string_view name) {
  for (const Builtin& builtin : builtins()) {
    if (builtin.name == name) return &builtin;
  }
  return nullptr;
}

std::vector<std::pair<std::string, Value>> target_constants(const Target& target) {
  const Value most_uint32 = constant(uint32_type.highest()).as(uint32_type);
  const Value most_uint64 = constant(-1).as(uint64_type);
  return {{"threads", constant(target.threads)},
          {"cpus", constant(target.cpus)},
          {"nodes", constant(target.nodes)},
          {"arm", constant(target.arm)},
          {"x86", constant(!target.arm)},
          {"llsc", constant(target.llsc)},
          {"EAGAIN", constant(-futex_word_differed)},
          {"ETIMEDOUT", constant(-futex_timed_out)},
          {"UINT8_MAX", constant(0xff)},
          {"UINT16_MAX", constant(0xffff)},
          {"INT_MAX", constant(int32_type.highest())},
          {"INT32_MAX", constant(int32_type.highest())},
          {"UINT_MAX", most_uint32},
          {"UINT32_MAX", most_uint32},
          {"INT64_MAX", constant(int64_type.highest()).as(int64_type)},
          {"UINT64_MAX", most_uint64},
          {"SIZE_MAX", most_uint64}};
}

}  // namespace spinlab::language
