#pragma once

#include <vector>

#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

// A write on its way from one SMT thread to the others of its core. Even one that changes nothing counts.
struct SiblingWrite {
  CpuId writer = none;
  Picoseconds visible_at = 0;

  // Whether an access to the line must wait for it.
  [[nodiscard]] bool delays(CpuId cpu, Picoseconds time) const { return time < visible_at && cpu != writer; }
};

// One core's latest write to each line, for as long as it can delay anything.
class SiblingWrites {
 public:
  [[nodiscard]] SiblingWrite latest(LineId line) const {
    for (const Entry& entry : entries_) {
      if (entry.line == line) return entry.write;
    }
    return {};
  }

  void add(LineId line, SiblingWrite write, Picoseconds now) {
    std::erase_if(entries_,
                  [&](const Entry& entry) { return entry.line == line || entry.write.visible_at <= now; });
    entries_.push_back({line, write});
  }

 private:
  struct Entry {
    LineId line;
    SiblingWrite write;
  };

  std::vector<Entry> entries_;
};

}  // namespace spinlab
