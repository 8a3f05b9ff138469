#pragma once

#include <algorithm>
#include <vector>

namespace spinlab::checker {

// A set of writes, by their places in Memory's list.
using View = unsigned __int128;
inline constexpr int most_writes = 128;

constexpr View bit(int place) {
  return View{1} << place;
}

// RC11 requires that its relation psc, among seq_cst accesses and fences, has no cycle. A new event has edges
// to old ones only by coming before some write in that write's word. So the whole of psc need not be kept: it
// is enough to know, of any group of seq_cst events, which writes they must not come before.
struct Reach {
  View barred_to_accesses = 0;
  View barred_to_fences = 0;  // includes the other, since a fence also has edges to those who read the write

  Reach& operator|=(const Reach& other) {
    barred_to_accesses |= other.barred_to_accesses;
    barred_to_fences |= other.barred_to_fences;
    return *this;
  }
  friend Reach operator|(Reach a, const Reach& b) { return a |= b; }
  bool operator==(const Reach&) const = default;
};

// The Reach of several groups of seq_cst events. It is empty unless seq_cst is being followed exactly.
class Groups {
 public:
  // A number from 0 up is a word, and its group has the edges to later accesses of that word.
  enum Name {
    // Of what happens before a thread or a release:
    distant = -1,   // accesses that reach later ones through other words
    fences = -2,    // fences
    to_fence = -3,  // whatever would come before a fence here
    // Of a write:
    before_later_writes = -4,
    fences_before_write = -5,
    fences_before_reads = -6,
  };

  struct Entry {
    int name;
    Reach reach;

    bool operator==(const Entry&) const = default;
  };

  [[nodiscard]] Reach operator[](int name) const {
    for (const Entry& entry : entries) {
      if (entry.name == name) return entry.reach;
    }
    return {};
  }

  void add(int name, Reach reach) {
    if (reach == Reach{}) return;
    const auto at = std::ranges::lower_bound(entries, name, {}, &Entry::name);
    if (at != entries.end() && at->name == name) {
      at->reach |= reach;
    } else {
      entries.insert(at, {name, reach});
    }
  }

  bool operator==(const Groups&) const = default;

  std::vector<Entry> entries;  // in order of name
};

// The happens-before view of a thread's next event, or of a release.
struct Knowledge {
  View seen = 0;  // with each write, those that came before it in the same bytes
  Groups groups;

  [[nodiscard]] bool empty() const { return seen == 0 && groups.entries.empty(); }

  void clear() {
    seen = 0;
    groups.entries.clear();
  }

  void learn(const Knowledge& other) {
    seen |= other.seen;
    for (const Groups::Entry& entry : other.groups.entries) groups.add(entry.name, entry.reach);
  }

  bool operator==(const Knowledge&) const = default;
};

}  // namespace spinlab::checker
