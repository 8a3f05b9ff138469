// How a core overlaps its misses: stores that wait in its buffer, and requests that leave early.
#include "simulation/load_store_unit.h"

namespace spinlab {

bool LoadStoreUnit::buffer_store(const Instruction& instruction, int pc) {
  if (cpu_.stores.full()) {
    await_stores(pc);
    return false;
  }
  const auto address = static_cast<int>(cpu_.registers[instruction.b]);
  const LineId line = line_of(address);
  cpu_.stores.push_back({pc, address,
                         SharedMemory::truncate(cpu_.registers[instruction.c], instruction.width),
                         world_.locks.take_release(cpu_.thread)});
  if (world_.observer() != nullptr)
    world_.observer()->on_buffered(cpu_.id, cpu_.thread, pc, line, cpu_.clock);
  if (cpu_.stores.size() == 1) {
    fetch_for_oldest_store();
  } else {
    ask_early(line, RequestKind::own);
  }
  cpu_.clock += cpu_.cost_at[pc].time;
  return true;
}

bool LoadStoreUnit::queue_behind_stores(const Instruction& instruction, int pc) {
  if (cpu_.cost_at[pc].stores == StoreWait::asks_early) {
    const Op op = instruction.op;
    const RequestKind kind =
        request_for(op, writes_memory(op) ? CacheAction::ask_to_own : CacheAction::ask_to_share);
    if (op == Op::load) {
      ask_ahead(pc);
    } else if (kind == RequestKind::own) {
      ask_early(line_of(cpu_.registers[instruction.b]), kind);
    }
  }
  await_stores(pc);
  return false;
}

void LoadStoreUnit::await_stores(int pc) {
  begin_wait(line_of(cpu_.stores.front().address), pc);
  cpu_.awaits_stores = true;
}

void LoadStoreUnit::drain() {
  const Picoseconds now = world_.queue.now();
  for (; !cpu_.stores.empty(); cpu_.stores.pop_front()) {
    const BufferedStore& store = cpu_.stores.front();
    if (look_up(Op::store, line_of(store.address)) != CacheAction::hit) return fetch_for_oldest_store();
    const Word before = world_.memory.read(store.address, world_.program.code[store.pc].width);
    report(
        {.pc = store.pc, .address = store.address, .before = before, .after = store.value, .missed = true});
    if (cpu_.has_siblings) tell_siblings_of_write(line_of(store.address));
    if (store.value != before) write(store.address, {before, store.value});
    if (store.releases != none) complete_release(store.releases, now);
  }
  // Writing the last store takes time, in which another core can see it and the line can go.
  if (cpu_.awaits_stores) world_.queue.schedule(cpu_.event, now + cpu_.costs->store);
}

void LoadStoreUnit::fetch_for_oldest_store() {
  const LineId line = line_of(cpu_.stores.front().address);
  if (const MemoryPort::Miss* earlier = cpu_.port->find(line, world_.queue.now())) {
    follow(*earlier, cpu_.store_event);
  } else {
    send(line, RequestKind::own, 0);
  }
}

void LoadStoreUnit::prefetch(const Instruction& instruction) {
  ask_early(line_of(cpu_.registers[instruction.b]),
            instruction.target != 0 ? RequestKind::own : RequestKind::share);
}

// Nothing depends on such a request, so it is dropped if the port is full.
void LoadStoreUnit::ask_early(LineId line, RequestKind kind) {
  const CacheEvent need = kind == RequestKind::share ? CacheEvent::read : CacheEvent::write;
  if (world_.coherence.would_hit(cpu_.core, line, need) ||
      cpu_.port->find(line, world_.queue.now()) != nullptr)
    return;
  if (cpu_.port->in_flight() < cpu_.costs->misses_in_flight) send(line, kind, 0);
}

void LoadStoreUnit::ask_ahead(int pc) {
  for (const LookAhead::Want& want : look_ahead_.lines_wanted(cpu_, pc)) ask_early(want.line, want.kind);
}

}  // namespace spinlab
