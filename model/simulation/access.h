#pragma once

#include "coherence/protocol.h"
#include "coherence/request.h"
#include "program/shared_memory.h"
#include "simulation/cpu_state.h"

namespace spinlab {

constexpr CacheEvent cache_event_of(Op op) {
  return writes_memory(op) ? CacheEvent::write : CacheEvent::read;
}

// What a load, a store or a near atomic asks for.
constexpr RequestKind plain_request_for(CacheEvent access) {
  return access == CacheEvent::read ? RequestKind::share : RequestKind::own;
}

// What an access does to its thread, given the value that it finds. Returns the value that it leaves, which
// the caller stores. A store-exclusive is taken to succeed.
inline Word perform_access(Op op, const Instruction& access, Word found, Word* r, Monitor& monitor) {
  const Word operand = SharedMemory::truncate(r[access.c], access.width);
  const Word left = SharedMemory::truncate(value_stored(op, found, operand, r[access.d]), access.width);
  if (is_exclusive(op)) monitor = reads_memory(op) ? Monitor{line_of(r[access.b]), false} : Monitor{};
  if (has_result(op)) r[access.a] = reads_memory(op) ? found : 1;
  return writes_memory(op) ? left : found;
}

}  // namespace spinlab
