// The processors as the kernel sees them. event_loop.cpp has the other half.
#include "simulation/processors.h"

#include <array>

namespace spinlab {

Processors::Processors(World& world, Script& script)
    : world_(world),
      script_(script),
      fast_forward_(world),
      memory_(world, fast_forward_),
      kernel_(start_kernel()),
      execution_(world, fast_forward_, memory_, script, *kernel_),
      has_exclusives_(std::ranges::any_of(world.program.code, is_exclusive, &Instruction::op)),
      unfinished_threads_(world.thread_count()) {
  if (has_exclusives_) world.homes.expect_exclusives();
}

std::unique_ptr<Kernel> Processors::start_kernel() {
  const KernelSetup setup{.cpus = world_.spec.cpus,
                          .pinned_to = world_.spec.pinned_to,
                          .start_times = start_times(world_.spec, random_stream(world_.spec, start_stream)),
                          .random = random_stream(world_.spec, kernel_stream)};
  world_.progress.note_operation(setup.start_times.back());
  return make_kernel(world_.spec.kernel, world_.machine, setup, world_.queue, *this);
}

void Processors::unpark_all() {
  for (CpuState& cpu : world_.cpus) fast_forward_.unpark(cpu);
}

void Processors::resume(CpuId id, ThreadId thread) {
  CpuState& cpu = world_.cpus[id];
  ThreadState& state = world_.threads[thread];
  const Picoseconds now = world_.queue.now();
  cpu.thread = thread;
  cpu.registers = world_.threads[thread].registers;
  cpu.pc = state.pc;
  cpu.clock = now;
  world_.time.start_charging(id, state.last_pc, now);
  state.operation_began = std::min(state.operation_began, now);

  const LockId awaited = world_.locks.account(thread).waiting_for;
  if (awaited == none) {
    world_.time.set_activity(cpu.id, Activity::work, now);
  } else {
    world_.time.begin_spinning(cpu.id, awaited, now);
  }
  cpu.enter(state.work_left > 0 ? CpuMode::working : CpuMode::running);
  world_.queue.schedule(cpu.event, now + state.work_left);
  state.work_left = 0;
}

void Processors::interrupt(CpuId id) {
  CpuState& cpu = world_.cpus[id];
  fast_forward_.unpark(cpu);
  if (!cpu.owes_interrupt()) cpu.interrupt = Interrupt::by_kernel;
  if (cpu.mode != CpuMode::working && cpu.mode != CpuMode::in_wfe) return;
  cpu.clock = std::max(cpu.clock, world_.queue.now());
  if (cpu.mode == CpuMode::working) {
    world_.threads[cpu.thread].work_left = world_.queue.time_of(cpu.event) - cpu.clock;
  }
  cpu.enter(CpuMode::running);
  world_.queue.schedule(cpu.event, cpu.clock);
}

void Processors::enter_kernel(CpuState& cpu) {
  if (!cpu.stores.empty()) return memory_.store_buffers.await_empty(cpu, world_.time.charged_pc(cpu.id));
  const Picoseconds now = world_.queue.now();
  if (cpu.mode != CpuMode::trapping) {
    const bool gives_way = cpu.interrupt == Interrupt::extension_done && kernel_->slice_extended(cpu.id);
    cpu.trap = {.kind = gives_way ? Trap::Kind::extension_done : Trap::Kind::interrupted};
  }
  ThreadState& thread = world_.threads[cpu.thread];
  thread.pc = cpu.pc;
  thread.last_pc = world_.time.charged_pc(cpu.id);
  world_.time.charge(cpu.id, thread.last_pc, now);
  world_.time.set_activity(cpu.id, Activity::kernel, now);
  cpu.monitor = {};
  cpu.interrupt = Interrupt::not_pending;
  cpu.enter(CpuMode::away);
  if (cpu.trap.kind == Trap::Kind::exit) --unfinished_threads_;
  if (world_.observer() != nullptr) world_.observer()->on_trap(cpu.id, cpu.thread, cpu.trap.kind, now);
  kernel_->enter(cpu.id, cpu.trap);
}

bool Processors::fetch_for_kernel(CpuId id, std::int64_t address) {
  return memory_.misses.fetch_for_kernel(world_.cpus[id], line_of(address));
}

bool Processors::futex_unchanged(ThreadId thread) {
  const Instruction& wait = world_.program.code[world_.threads[thread].pc - 1];
  const Word* r = world_.threads[thread].registers;
  return world_.memory.read(r[wait.b], wait.width) == SharedMemory::truncate(r[wait.c], wait.width);
}

void Processors::set_futex_result(ThreadId thread, std::int64_t result) {
  const ThreadState& state = world_.threads[thread];
  state.registers[world_.program.code[state.pc - 1].a] = result;
}

bool Processors::in_critical_section(ThreadId thread) {
  return world_.locks.is_in_critical_section(thread);
}

void Processors::switched_in(CpuId id, ThreadId thread) {
  world_.threads[thread].cpu = id;
  world_.locks.switch_in(thread, world_.queue.now());
  if (world_.observer() != nullptr) world_.observer()->on_switch_in(id, thread, world_.queue.now());
}

void Processors::switched_out(CpuId id, ThreadId thread, SwitchCause cause) {
  const Picoseconds now = world_.queue.now();
  world_.threads[thread].cpu = none;
  world_.locks.switch_out(thread, cause, now);
  if (world_.observer() == nullptr) return;
  world_.observer()->on_switch_out(id, thread, cause, now);
  if (!is_preemption(cause)) return;
  for (const LockLedger::Hold& hold : world_.locks.account(thread).held) {
    world_.observer()->on_holder_preempted(id, thread, hold.lock, cause, now);
  }
}

void Processors::set_use(CpuId id, CpuUse use) {
  constexpr std::array activities{Activity::kernel, Activity::idle, Activity::throttled, Activity::stolen};
  world_.time.set_activity(id, activities[static_cast<int>(use)], world_.queue.now());
}

}  // namespace spinlab
