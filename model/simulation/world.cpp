#include "simulation/world.h"

namespace spinlab {
namespace {

// An address hash spreads lines over the homes, and which way it falls differs from run to run.
std::vector<HomeId> place_lines(const RunSpec& spec, Random random) {
  std::vector<HomeId> homes(spec.program->line_count());
  for (HomeId& home : homes) home = static_cast<HomeId>(random.below(spec.machine->home_count));
  if (spec.home != none && !homes.empty()) homes[0] = spec.home;
  return homes;
}

EventQueue& with_control_events(EventQueue& queue) {
  queue.reserve(control_event_count);
  return queue;
}

}  // namespace

World::World(const RunSpec& run_spec, Observer* run_observer)
    : spec(run_spec),
      machine(*spec.machine),
      program(*spec.program),
      observer(run_observer),
      random(Random(spec.seed).split(spec.replica)),
      coherence(machine, place_lines(spec, random.split(homes_stream)), with_control_events(queue),
                random.split(arbitration_stream)),
      memory(program.memory),
      meter(spec),
      locks(spec, meter, recent),
      instruction_time(meter.totals().instruction_time.data()),
      cpus(machine.cpus.size()),
      threads(spec.pinned_to.size()) {
  coherence.set_observer(observer);
  for (CpuId id = 0; id < static_cast<int>(cpus.size()); ++id) {
    const CoreId core = machine.cpus[id].core;
    cpus[id] = {.id = id,
                .core = core,
                .event = queue.reserve(1),
                .has_siblings = coherence.cpus_of(core).size() > 1,
                .costs = &machine.costs_of(id)};
  }
  registers.reserve(threads.size() * program.registers.size());
  for (ThreadId thread = 0; thread < thread_count(); ++thread) {
    registers.insert(registers.end(), program.registers.begin(), program.registers.end());
    registers_of(thread)[Program::thread_id_register] = thread;
    threads[thread].random = random.split(first_thread_stream + thread);
  }
}

void World::settle_accounts() {
  for (const CpuId id : spec.cpus) {
    CpuState& cpu = cpus[id];
    close_activity(cpu, std::max(queue.now(), cpu.activity_since));
    if (cpu.mode != CpuMode::away) charge(cpu, cpu.charged_pc, std::max(queue.now(), cpu.charged_since));
  }
}

}  // namespace spinlab
