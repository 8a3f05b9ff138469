#include <algorithm>

#include "checker/memory/lazy_history.h"
#include "checker/memory/memory.h"

namespace spinlab::checker {

// Canonicalises a memory, so that equivalent states hash alike. It forgets whatever no thread can use again.
class Tidier {
 public:
  Tidier(Memory& memory, const Memory::Footprints& footprints, bool for_trace)
      : memory_(memory),
        rules_(*memory.rules_),
        writes_(memory.writes_),
        footprints_(footprints),
        for_trace_(for_trace) {}

  void run() {
    for (int thread = 0; thread < rules_.threads; ++thread) forget_unusable(thread);
    if (rules_.exact_seq_cst) pass_groups_on();
    if (rules_.history != nullptr) keep_only_newest_writes(*rules_.history);
    do {
      forget_old_writes();
      if (rules_.finds_races) drop_implied_knowledge();
    } while (!rules_.interleaved && merge_a_write());
  }

 private:
  using Write = Memory::Write;
  using Span = Memory::Span;

  [[nodiscard]] int size() const { return static_cast<int>(writes_.size()); }
  [[nodiscard]] bool is_marker(int word) const { return word >= std::ssize(rules_.program->words); }

  [[nodiscard]] Span span_from(int begin) const {
    int end = begin;
    while (end < size() && writes_[end].at.word == writes_[begin].at.word) ++end;
    return {begin, end};
  }

  // The threads that might yet use the word in this way.
  [[nodiscard]] unsigned users(int word, WordSet Footprint::* use) const {
    if (is_marker(word)) word = memory_.word_of_marker(word);
    unsigned threads = 0;
    for (int thread = 0; thread < rules_.threads; ++thread) {
      const Footprint& footprint = *footprints_[thread];
      if (word == none ? footprint.takes_a_lock : (footprint.*use).has(word)) threads |= 1U << thread;
    }
    return threads;
  }

  [[nodiscard]] bool all_know(unsigned threads, int place) const {
    for (int thread = 0; thread < rules_.threads; ++thread) {
      if ((threads >> thread & 1) != 0 && !memory_.knows(thread, place)) return false;
    }
    return true;
  }

  // Whether an atomic has read this write, so that no other write can come straight after it.
  [[nodiscard]] bool is_sealed(int place) const {
    return place + 1 < size() && writes_[place + 1].at == writes_[place].at && writes_[place + 1].is_attached;
  }

  void forget_unusable(int thread) {
    const Footprint& footprint = *footprints_[thread];
    Memory::ThreadKnowledge& own = memory_.threads_[thread];
    if (!footprint.uses_monitor) memory_.clear_monitor(thread);
    if (!footprint.fences_to_acquire) own.after_fence.clear();
    if (footprint.weakly_written.empty()) own.at_fence.clear();
    std::erase_if(own.last_releases, [&](const Memory::LastRelease& last) {
      return !footprint.weakly_written.has(last.at.word);
    });
    if (footprint.touched.empty() && !footprint.takes_a_lock) own = {};
  }

  // Afterwards a write can be dropped without losing the edges that pass through it.
  void pass_groups_on() {
    for (int place = 1; place < size(); ++place) {
      Write& write = writes_[place];
      const auto earlier = [&](int name) { return memory_.earlier_group(write.at, place, name); };
      write.groups.add(Groups::before_later_writes, earlier(Groups::before_later_writes));
      write.groups.add(Groups::fences_before_write,
                       earlier(Groups::fences_before_write) | earlier(Groups::fences_before_reads));
    }
    for (int place = 0; place < size(); ++place) {
      if (!is_sealed(place)) continue;
      std::erase_if(writes_[place].groups.entries,
                    [](const Groups::Entry& entry) { return entry.name != Groups::fences_before_write; });
    }
  }

  void keep_only_newest_writes(LazyHistory& history) {
    View dropped = 0;
    for (int place = 0; place + 1 < size() && !is_marker(writes_[place].at.word); ++place) {
      const int word = writes_[place].at.word;
      if (writes_[place + 1].at.word != word || !history.forgets(word)) continue;
      history.note_dropped(word, {writes_[place].value, is_sealed(place)});
      writes_[place + 1].is_attached = false;
      dropped |= bit(place);
    }
    memory_.erase(dropped);
  }

  void forget_old_writes() {
    View dead = 0;
    View common = 0;
    for (Span span = span_from(0); span.begin < size(); span = span_from(span.end)) {
      const int word = writes_[span.begin].at.word;
      const unsigned threads = users(word, &Footprint::touched);
      const bool is_useless = is_marker(word) || (threads == 0 && !rules_.keeps_final_values);
      unsigned hidden = 0;  // the bytes in which a later write is common
      for (int place = span.end - 1; place >= span.begin; --place) {
        Write& write = writes_[place];
        if (is_sealed(place)) write.monitors = 0;
        if (!all_know(threads, place)) continue;
        if (is_useless || (write.at.bytes & ~hidden) == 0) dead |= bit(place);
        hidden |= write.at.bytes;
        common |= bit(place);
      }
      for (int place = span.begin; place < span.end; ++place) {
        if ((common & bit(place)) == 0) continue;
        writes_[place].is_common = true;
        writes_[place].is_attached = false;
      }
    }
    if (rules_.finds_races) memory_.change_views([&](View view) { return view & ~common; });
    memory_.erase(dead);
    if (rules_.exact_seq_cst) drop_empty_groups();
    if (!for_trace_) memory_.erase(first_values());
  }

  // The lone writes that hold their word's first value, which is what a word with no write holds.
  [[nodiscard]] View first_values() const {
    View found = 0;
    for (Span span = span_from(0); span.begin < size(); span = span_from(span.end)) {
      const Write& write = writes_[span.begin];
      if (span.end == span.begin + 1 && write.is_common && write.monitors == 0 && write.released.empty() &&
          write.groups.entries.empty() && write.value == first_value(*rules_.program, write.at.word))
        found |= bit(span.begin);
    }
    return found;
  }

  void drop_empty_groups() {
    const auto drop = [&](Groups& groups) {
      std::erase_if(groups.entries, [&](const Groups::Entry& entry) {
        return entry.reach == Reach{} || (entry.name >= 0 && users(entry.name, &Footprint::touched) == 0);
      });
    };
    memory_.for_each_knowledge([&](Knowledge& knowledge) { drop(knowledge.groups); });
    for (Write& write : writes_) drop(write.groups);
    for (Memory::ThreadKnowledge& own : memory_.threads_) {
      if (own.own == own.now.groups[Groups::distant]) own.last_word = none;
    }
  }

  void drop_implied_knowledge() {
    for (int place = 0; place < size(); ++place) {
      View& seen = writes_[place].released.seen;
      if (seen != 0) seen &= ~memory_.with_earlier(place);
    }
    for (Memory::ThreadKnowledge& own : memory_.threads_) {
      own.after_fence.seen &= ~own.now.seen;
      std::erase_if(own.last_releases,
                    [](const Memory::LastRelease& last) { return last.knowledge.empty(); });
    }
  }

  // Whether reading the next write instead would change nothing, as after a swap that failed again.
  [[nodiscard]] bool is_repeated(int place) const {
    const Write& first = writes_[place];
    const Write& second = writes_[place + 1];
    if (first.value != second.value || first.released.seen != second.released.seen) return false;
    if (!rules_.exact_seq_cst) return true;
    const auto merged = [&](const Write& write) {
      const auto as_one = [&](View view) { return view & ~bit(place + 1); };
      Groups groups;
      const auto add = [&](int name, Reach reach) {
        groups.add(name, {as_one(reach.barred_to_accesses), as_one(reach.barred_to_fences)});
      };
      for (const Groups::Entry& entry : write.released.groups.entries) add(entry.name, entry.reach);
      add(Groups::fences_before_write, write.groups[Groups::fences_before_write]);
      return groups;
    };
    return merged(first) == merged(second);
  }

  // A write with the same value as an earlier one and a later one. Throws Churn if there are many.
  [[nodiscard]] bool is_surplus(Span span, int place) const {
    const Write& write = writes_[place];
    const bool is_churning = rules_.churning.has(write.at.word);
    if (!is_churning && span.end - span.begin <= rules_.most_repeats) return false;
    int before = 0;
    int after = 0;
    int runs = 0;
    for (int other = span.begin; other < span.end; ++other) {
      if (writes_[other].at != write.at || writes_[other].value != write.value) continue;
      before += other < place;
      after += other > place;
      runs += !is_sealed(other) || writes_[other + 1].value != write.value;
    }
    if (is_churning) return before > 0 && after > 0 && !write.is_common;
    if (runs > rules_.most_repeats || before + after > 3 * rules_.most_repeats) throw Churn{write.at.word};
    return false;
  }

  // Whoever could read the dropped write reads the next instead, so every execution stays a real one.
  bool merge_a_write() {
    for (Span span = span_from(0); span.begin < size(); span = span_from(span.end)) {
      if (span.end == span.begin + 1 || is_marker(writes_[span.begin].at.word)) continue;
      const unsigned loaders = users(writes_[span.begin].at.word, &Footprint::loaded);
      for (int place = span.begin; place + 1 < span.end; ++place) {
        const bool is_needless = is_sealed(place) && (all_know(loaders, place + 1) || is_repeated(place));
        if (!is_needless && !(is_surplus(span, place) && writes_[place + 1].at == writes_[place].at))
          continue;
        writes_[place + 1].is_attached = writes_[place].is_attached;
        writes_[place + 1].is_common = writes_[place].is_common;
        memory_.change_views([&](View view) { return view | ((view & bit(place)) << 1); });
        memory_.erase(bit(place));
        return true;
      }
    }
    return false;
  }

  Memory& memory_;
  const MemoryRules& rules_;
  std::vector<Write>& writes_;
  const Memory::Footprints& footprints_;
  bool for_trace_;
};

void Memory::tidy(const Footprints& footprints, bool for_trace) {
  Tidier(*this, footprints, for_trace).run();
}

}  // namespace spinlab::checker
