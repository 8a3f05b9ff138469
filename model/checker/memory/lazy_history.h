#pragma once

#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "checker/code/footprint.h"
#include "checker/code/range.h"

namespace spinlab::checker {

// Thrown when a stale access to this word would matter after all. The search must start again.
struct NeedsHistory {
  int word;
};

// Most words are never read stale to any effect: data under an inner lock, or that lock's own word. Yet their
// old writes would tell states apart for as long as some thread has not seen them. So the search keeps only a
// word's newest write, until it finds an access that could have used one that it dropped.
class LazyHistory {
 public:
  struct OldWrite {
    Range value;
    bool is_sealed = false;  // an atomic has read it, so no write can come straight after it

    auto operator<=>(const OldWrite&) const = default;
  };
  // Whether a thread at this position gets anywhere by reading that write, or by writing straight after it.
  using Matters = std::function<bool(int position, const OldWrite& write)>;

  LazyHistory(const WordSet& words, Matters matters) : words_(words), matters_(std::move(matters)) {}

  [[nodiscard]] bool forgets(int word) const { return words_.has(word); }
  void keep(int word) { words_.remove(word); }

  // States merge whatever they dropped, so every dropped write is tried against every lagging access. Both
  // throw NeedsHistory.
  void note_dropped(int word, const OldWrite& write) {
    if (!logs_[word].dropped.insert(write).second) return;
    for (const int position : logs_[word].lagging) {
      if (matters_(position, write)) throw NeedsHistory{word};
    }
  }

  // The thread has not seen the word's newest write.
  void note_lagging(int word, int position) {
    if (!logs_[word].lagging.insert(position).second) return;
    for (const OldWrite& write : logs_[word].dropped) {
      if (matters_(position, write)) throw NeedsHistory{word};
    }
  }

 private:
  struct Log {
    std::set<OldWrite> dropped;
    std::set<int> lagging;
  };

  WordSet words_;
  Matters matters_;
  std::vector<Log> logs_ = std::vector<Log>(WordSet::size);
};

}  // namespace spinlab::checker
