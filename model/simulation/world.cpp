#include "simulation/world.h"

#include "coherence/protocol_tables.h"
#include "simulation/instruction_costs.h"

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
      caches(make_protocol(machine.coherence.protocol), program.line_count(), machine.core_count, queue,
             spec.fast_forward),
      homes(machine, caches, place_lines(spec, random_stream(spec, homes_stream)), with_control_events(queue),
            random_stream(spec, arbitration_stream), spec.fast_forward),
      memory(program.memory),
      cpus(machine.cpus.size()),
      first_cpu_of_core(machine.core_count),
      threads(spec.pinned_to.size()),
      meter(spec),
      locks(spec, meter, recent),
      time(cpus.size(), meter, locks),
      sibling_writes_(machine.core_count),
      registers_(threads.size() * program.registers.size()) {
  set_observer(run_observer);
  if (run_observer != nullptr) run_observer->on_start(locks);
  for (const CoreType& type : machine.core_types)
    costs_.push_back(instruction_costs(program, machine.architecture, type.costs));
  std::vector<std::vector<CpuState*>> cores(machine.core_count);
  const bool all_pinned = std::ranges::count(spec.pinned_to, CpuId(none)) == 0;
  for (const CpuId id : all_pinned ? spec.pinned_to : spec.cpus) {
    std::vector<CpuState*>& core = cores[machine.cpus[id].core];
    if (std::ranges::count(core, &cpus[id]) == 0) core.push_back(&cpus[id]);
  }
  for (std::vector<CpuState*>& core : cores) {
    std::ranges::sort(core);
    // An instruction that waits, and each oldest store, may ask even when the MSHRs are full.
    mshrs_.emplace_back(most_misses_in_flight + 2 * core.size());
  }
  const EventId first_store_event = queue.reserve(static_cast<int>(cpus.size()));
  for (CpuId id = 0; id < static_cast<int>(cpus.size()); ++id) {
    const CoreId core = machine.cpus[id].core;
    cpus[id] = {.id = id,
                .core = core,
                .event = queue.reserve(1),
                .store_event = first_store_event + id,
                .next_sibling = &cpus[id],
                .costs = &machine.costs_of(id),
                .cost_at = costs_[machine.cpus[id].type].data(),
                .mshrs = &mshrs_[core],
                .sibling_writes = &sibling_writes_[core]};
  }
  for (const std::vector<CpuState*>& core : cores) {
    for (std::size_t n = 0; n < core.size(); ++n) core[n]->next_sibling = core[(n + 1) % core.size()];
    if (!core.empty()) first_cpu_of_core[core[0]->core] = core[0];
  }
  for (const CpuId id : spec.cpus) cpus[id].stores.set_capacity(cpus[id].costs->store_buffer);
  for (ThreadId id = 0; id < thread_count(); ++id) {
    ThreadState& thread = threads[id];
    thread.registers = &registers_[id * program.registers.size()];
    std::copy(program.registers.begin(), program.registers.end(), thread.registers);
    thread.registers[Program::thread_id_register] = id;
    thread.random = random_stream(spec, first_thread_stream + id);
  }
}

void World::set_observer(Observer* run_observer) {
  observer_ = run_observer;
  caches.set_observer(run_observer);
  homes.set_observer(run_observer);
  time.set_observer(run_observer);
}

}  // namespace spinlab
