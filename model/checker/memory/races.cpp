// Data races. Each critical section, and each access to a word that has plain accesses, leaves a marker: a
// write to a word that nothing reads. So a thread knows a marker only if the event that left it happens
// before it.

#include "checker/memory/memory.h"

namespace spinlab::checker {
namespace {

// A word has a marker for each thread and each kind of access: a combination of these bits.
constexpr int marks_a_write = 1;
constexpr int marks_plain = 2;
constexpr int marker_kinds = 4;

}  // namespace

// A lock has one for its last writer, and one for each reader since.
int Memory::lock_marker(LockId lock, int reader) const {
  return static_cast<int>(rules_->program->words.size()) + lock * (rules_->threads + 1) + reader + 1;
}

int Memory::first_access_marker(int word) const {
  const std::vector<LockGroup>& locks = rules_->program->locks;
  const LockId lock_count = locks.empty() ? 0 : locks.back().first + locks.back().count;
  return lock_marker(lock_count, none) + word * rules_->threads * marker_kinds;
}

int Memory::word_of_marker(int marker) const {
  const int first = first_access_marker(0);
  return marker < first ? none : (marker - first) / (rules_->threads * marker_kinds);
}

void Memory::add_marker(int thread, Location marker, int step) {
  const int place = span_of(marker.word).end;
  insert(place, {.at = marker, .step = step});
  threads_[thread].now.seen |= bit(place);
}

const Memory::Write* Memory::enter(int thread, LockId lock, bool is_shared) {
  if (!rules_->finds_races) return nullptr;
  begin_event(thread, none);
  const int begin = span_of(lock_marker(lock, none)).begin;
  const int end = span_of(lock_marker(lock, is_shared ? none : rules_->threads - 1)).end;
  View passed = 0;
  for (int place = begin; place < end; ++place) {
    if (!knows(thread, place)) return &writes_[place];
    passed |= bit(place);
  }
  // Whoever comes after this writer comes after those too.
  if (!is_shared) erase(passed);
  return nullptr;
}

void Memory::leave(int thread, LockId lock, bool is_shared, int step) {
  if (!rules_->finds_races) return;
  begin_event(thread, none);
  // A reader's marker stands in for those of the readers that happen before it, such as its own last one.
  const int begin = span_of(lock_marker(lock, is_shared ? 0 : none)).begin;
  const int end = span_of(lock_marker(lock, is_shared ? rules_->threads - 1 : none)).end;
  View replaced = 0;
  for (int place = begin; place < end; ++place) {
    if (knows(thread, place)) replaced |= bit(place);
  }
  erase(replaced);
  add_marker(thread, {lock_marker(lock, is_shared ? marker_slot(thread) : none)}, step);
}

std::optional<int> Memory::race_on(int thread, Location at, bool writes, bool is_plain, int step) {
  if (!rules_->finds_races) return std::nullopt;
  const int first = first_access_marker(at.word);
  const int kind = (writes ? marks_a_write : 0) | (is_plain ? marks_plain : 0);
  const int begin = span_of(first).begin;
  const int end = span_of(first_access_marker(at.word + 1)).begin;
  View replaced = 0;
  for (int place = begin; place < end; ++place) {
    const Write& earlier = writes_[place];
    const int earlier_kind = (earlier.at.word - first) % marker_kinds;
    const bool conflicts =
        (earlier.at.bytes & at.bytes) != 0 && (earlier_kind | kind) == (marks_a_write | marks_plain);
    if (conflicts && !knows(thread, place)) return earlier.step;
    // Whatever races with an access that happens before this one, and is no stricter, races with this one.
    if (knows(thread, place) && (earlier_kind & ~kind) == 0 && (earlier.at.bytes & ~at.bytes) == 0)
      replaced |= bit(place);
  }
  erase(replaced);
  add_marker(thread, {first + marker_slot(thread) * marker_kinds + kind, at.bytes}, step);
  return std::nullopt;
}

}  // namespace spinlab::checker
