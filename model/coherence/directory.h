#pragma once

#include "coherence/caches.h"
#include "coherence/request_queues.h"

namespace spinlab {

// What a home's last turn has left unfinished.
enum class HomeState : std::uint8_t {
  stable,
  granting,   // the line is on its way to a new owner, who has yet to acknowledge it
  recalling,  // a far atomic waits for the cached copies to go, and keeps its place at the front
};

// What a line's home knows about it.
struct DirectoryEntry {
  RequestQueue waiting;
  Copy* copies = nullptr;                   // by core, while the line is being served
  const std::int32_t* from_home = nullptr;  // the distance to each core
  Picoseconds home_free_at = 0;
  Picoseconds next_choice_at = 0;  // earlier than home_free_at if the next snoop does not wait for that
  Picoseconds owned_from = 0;      // while `granting`
  Picoseconds owner_keeps_until = 0;
  Picoseconds in_cluster_since = 0;
  LineId id = 0;
  HomeId home = 0;
  CoreId leader = none;  // the first in the list of holders
  int cluster = none;    // the one that has the line to itself
  int socket = none;     // likewise
  HomeState state = HomeState::stable;

  [[nodiscard]] LineState leader_state() const {
    return leader == none ? LineState::invalid : copies[leader].state;
  }
};

}  // namespace spinlab
