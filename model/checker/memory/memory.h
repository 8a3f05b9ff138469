#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "checker/bytes.h"
#include "checker/check.h"
#include "checker/code/footprint.h"
#include "checker/memory/knowledge.h"
#include "checker/unfinished.h"

namespace spinlab::checker {

class EagerLoads;
class LazyHistory;

struct MemoryRules {
  const Program* program = nullptr;
  int threads = 0;
  bool interleaved = false;    // every access takes effect at once, for everybody
  bool finds_races = true;     // or else nothing is known of what happens before what
  bool exact_seq_cst = false;  // or else it is acq_rel, which allows more
  bool has_seq_cst_fences = false;
  bool keeps_final_values = false;
  int most_repeats = 0;  // of one value among a word's writes, before that counts as churn
  WordSet churning;      // words that keep only the oldest and newest write of each value

  // Reductions, which change no verdict.
  bool is_symmetric = false;      // as in Slice, so states that differ only in the threads' numbers are one
  bool skips_idle_steps = false;  // inert accesses, and passes of a spin loop that change nothing
  LazyHistory* history = nullptr;
  EagerLoads* eager_loads = nullptr;
};

// Thrown when a spin loop keeps changing this word, so that its writes would pile up for ever.
struct Churn {
  int word;
};

class TooManyWrites : public Unfinished {
 public:
  TooManyWrites()
      : Unfinished("More than " + std::to_string(most_writes) + " writes were in play at once.") {}
};

// Bit `i` of the result is bit `order[i]` of `bits`.
inline std::uint8_t permuted_bits(unsigned bits, std::span<const int> order) {
  unsigned result = 0;
  for (std::size_t i = 0; bits != 0 && i < order.size(); ++i) result |= (bits >> order[i] & 1) << i;
  return static_cast<std::uint8_t>(result);
}

// Some bytes of one word.
struct Location {
  int word = 0;
  std::uint8_t bytes = 0xff;  // a bit for each

  bool operator==(const Location&) const = default;
};

inline Location location_of(const Program& program, int word, Word address, int width) {
  if (word == none || width >= program.words[word].bytes) return {word};
  return {word, static_cast<std::uint8_t>(((1U << width) - 1) << (address & (word_bytes - 1)))};
}

// RC11 as an operational model with views. Each word has a list of writes, in modification order, and each
// thread knows some of them. An access happens at a "cut", a place in the list that is after all that its
// thread knows: a read sees what lies before the cut, and a write is inserted there.
class Memory {
 public:
  using Footprints = std::array<const Footprint*, most_threads>;

  struct Write {
    Location at;
    bool is_attached = false;   // an atomic's, so nothing may come between it and what it read
    bool is_common = false;     // known to every thread that could care, and so left out of all views
    std::uint8_t monitors = 0;  // the threads whose load-exclusive read it
    int step = 0;               // for traces; no part of the state
    Range value;
    Knowledge released;
    Groups groups;
  };

  explicit Memory(const MemoryRules& rules) : rules_(&rules), threads_(rules.threads) {}

  [[nodiscard]] const MemoryRules& rules() const { return *rules_; }

  // Gives the word an explicit write of its first value, if it has no write. Call it before any access.
  void open(int word);
  // Starts a word that has no write yet at another value, which every thread knows.
  void preset(int word, Range value, int step) {
    insert(span_of(word).begin, {.at = {word}, .is_common = true, .step = step, .value = value});
  }

  // In order from the newest. A futex's check cannot miss what an earlier waker had seen.
  [[nodiscard]] std::vector<int> cuts(int thread, Location at, bool for_futex = false) const;
  [[nodiscard]] bool can_write(int thread, Location at, int cut) const;
  [[nodiscard]] Range value_at(int thread, Location at, int cut) const;
  [[nodiscard]] const Write& newest_read(int thread, Location at, int cut) const;
  [[nodiscard]] const Write* first_after(int thread, Location at, int cut) const;

  // These return false, and leave the memory unusable, if the order of seq_cst events forbids the access.
  [[nodiscard]] bool read(int thread, Location at, int cut, Order order);
  [[nodiscard]] bool write(int thread, Location at, int cut, Order order, Range value, bool is_attached,
                           int step);
  void fence(int thread, Order order);

  // Whether the thread knows some write to the word, which it need not if the older ones were forgotten.
  [[nodiscard]] bool knows_any_write(int thread, int word) const {
    return knows(thread, span_of(word).begin);
  }

  // The thread's next read of the word sees its newest write, or a later one.
  void rule_out_stale_reads(int thread, int word) {
    threads_[thread].now.seen |= with_earlier(span_of(word).end - 1);
  }

  void arm_monitor(int thread, Location at, int cut);
  void clear_monitor(int thread);
  void publish_to_futex(int thread, int word);

  // The data that a lock protects. Entering gives the release of a critical section that it races with.
  [[nodiscard]] const Write* enter(int thread, LockId lock, bool is_shared);
  void leave(int thread, LockId lock, bool is_shared, int step);

  // Records an access to a word that has plain accesses, and gives the step of an earlier access that it
  // races with. Call it after a read has acquired, and before a write releases.
  [[nodiscard]] std::optional<int> race_on(int thread, Location at, bool writes, bool is_plain, int step);

  // Canonicalises the memory, so that equivalent states hash alike. Throws Churn or NeedsHistory. With
  // `for_trace` it keeps each word's last write, whose step a later read names.
  void tidy(const Footprints& footprints, bool for_trace);
  // Thread `i` takes over what thread `order[i]` knew.
  void permute(std::span<const int> order);
  [[nodiscard]] View seen_by(int thread) const { return threads_[thread].now.seen; }
  // Makes every write known to every thread, and goes on under sequentially consistent rules.
  void settle(const MemoryRules& interleaved);

  void save(ByteWriter& out) const;
  void load(ByteReader& in);

 private:
  struct LastRelease {
    Location at;
    Knowledge knowledge;
  };

  struct ThreadKnowledge {
    Knowledge now;
    Knowledge after_fence;                   // what its relaxed reads would bring at an acquire fence
    Knowledge at_fence;                      // what it knew at its last release fence
    std::vector<LastRelease> last_releases;  // its later writes to those bytes carry them on
    Reach own;                               // of the seq_cst events that precede its next by program order
    int last_word = none;
  };

  struct Span {
    int begin;
    int end;
  };

  friend class Tidier;

  [[nodiscard]] Span span_of(int word) const;
  [[nodiscard]] bool knows(int thread, int place) const {
    return writes_[place].is_common || (threads_[thread].now.seen & bit(place)) != 0;
  }
  template <class Visit>
  void for_each_source(int thread, Location at, int cut, const Visit& visit) const;
  [[nodiscard]] View with_earlier(int place) const;
  [[nodiscard]] View unseen_from(int thread, Location at, int cut) const;
  [[nodiscard]] Order in_effect(Order order) const {
    return rules_->interleaved && order != Order::plain ? Order::seq_cst : order;
  }
  void insert(int place, Write write);
  void erase(View places);

  // In races.cpp. A marker is a write to a word that the program does not have.
  [[nodiscard]] int lock_marker(LockId lock, int reader) const;
  [[nodiscard]] int first_access_marker(int word) const;
  // Markers are filed by thread only so that their order does not depend on when they were left.
  [[nodiscard]] int marker_slot(int thread) const { return rules_->is_symmetric ? 0 : thread; }
  void add_marker(int thread, Location marker, int step);
  // The word whose accesses a marker stands for, or `none` if it stands for a critical section.
  [[nodiscard]] int word_of_marker(int marker) const;

  // In seq_cst.cpp.
  void begin_event(int thread, int word);
  [[nodiscard]] bool precede(View later, Reach events, View Reach::* barred);
  [[nodiscard]] Reach earlier_group(Location at, int cut, int name) const;
  [[nodiscard]] bool order_read(int thread, Location at, int cut, Order order, Reach fences_before);
  [[nodiscard]] bool order_write(int thread, int place, Order order);
  void order_fence(int thread);

  template <class Visit>
  void for_each_knowledge(const Visit& visit) {
    for (Write& each : writes_) visit(each.released);
    for (ThreadKnowledge& thread : threads_) {
      visit(thread.now);
      visit(thread.after_fence);
      visit(thread.at_fence);
      for (LastRelease& last : thread.last_releases) visit(last.knowledge);
    }
  }

  template <class Visit>
  void for_each_reach(const Visit& visit) {
    const auto visit_all = [&](Groups& groups) {
      for (Groups::Entry& entry : groups.entries) visit(entry.reach);
    };
    for_each_knowledge([&](Knowledge& knowledge) { visit_all(knowledge.groups); });
    for (Write& each : writes_) visit_all(each.groups);
    for (ThreadKnowledge& thread : threads_) visit(thread.own);
  }

  template <class Change>
  void change_views(const Change& change) {
    const auto apply = [&](View& view) {
      if (view != 0) view = change(view);
    };
    for_each_knowledge([&](Knowledge& knowledge) { apply(knowledge.seen); });
    apply(seen_by_wakers_);
    if (!rules_->exact_seq_cst) return;
    for_each_reach([&](Reach& reach) {
      apply(reach.barred_to_accesses);
      apply(reach.barred_to_fences);
    });
  }

  const MemoryRules* rules_;
  std::vector<Write> writes_;  // by word; one that has none holds its first value
  std::vector<ThreadKnowledge> threads_;
  View seen_by_wakers_ = 0;
};

// Visits the writes that a read takes its bytes from, newest first, with those bytes. A write that the thread
// knows counts even beyond the cut: so a core reads its own narrow store, and older bytes beside it.
template <class Visit>
void Memory::for_each_source(int thread, Location at, int cut, const Visit& visit) const {
  unsigned wanted = at.bytes;
  for (int place = span_of(at.word).end - 1; wanted != 0; --place) {
    const unsigned bytes = writes_[place].at.bytes & wanted;
    if (bytes == 0 || (place >= cut && !knows(thread, place))) continue;
    visit(place, bytes);
    wanted &= ~bytes;
  }
}

Range first_value(const Program& program, int word);

}  // namespace spinlab::checker
