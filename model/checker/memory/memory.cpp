#include "checker/memory/memory.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace spinlab::checker {
namespace {

int shift_of(unsigned bytes) {
  return 8 * std::countr_zero(bytes);
}

std::uint64_t bits_of(unsigned bytes) {
  std::uint64_t bits = 0;
  for (int byte = 0; byte < word_bytes; ++byte) {
    if ((bytes >> byte & 1) != 0) bits |= std::uint64_t{0xff} << (8 * byte);
  }
  return bits;
}

}  // namespace

Range first_value(const Program& program, int word) {
  const NamedWord& named = program.words[word];
  const Word whole = program.memory[named.address / word_bytes];
  return truncated(exactly(whole >> 8 * (named.address % word_bytes)), named.bytes);
}

Memory::Span Memory::span_of(int word) const {
  const int size = static_cast<int>(writes_.size());
  int begin = 0;
  while (begin < size && writes_[begin].at.word < word) ++begin;
  int end = begin;
  while (end < size && writes_[end].at.word == word) ++end;
  return {begin, end};
}

void Memory::open(int word) {
  const Span span = span_of(word);
  if (span.begin == span.end) preset(word, first_value(*rules_->program, word), 0);
}

View Memory::with_earlier(int place) const {
  View view = 0;
  const int word = writes_[place].at.word;
  for (unsigned bytes = writes_[place].at.bytes; place >= 0 && writes_[place].at.word == word; --place) {
    if ((writes_[place].at.bytes & bytes) == 0) continue;
    bytes |= writes_[place].at.bytes;
    view |= bit(place);
  }
  return view;
}

View Memory::unseen_from(int thread, Location at, int cut) const {
  View view = 0;
  for (int place = cut; place < std::ssize(writes_) && writes_[place].at.word == at.word; ++place) {
    if ((writes_[place].at.bytes & at.bytes) != 0 && !knows(thread, place)) view |= bit(place);
  }
  return view;
}

void Memory::insert(int place, Write write) {
  if (writes_.size() == most_writes) throw TooManyWrites();
  writes_.insert(writes_.begin() + place, std::move(write));
  const Location at = writes_[place].at;
  View later = 0;
  for (int next = place + 1; next < std::ssize(writes_) && writes_[next].at.word == at.word; ++next) {
    if ((writes_[next].at.bytes & at.bytes) != 0) later |= bit(next);
    // A load-exclusive that read the later write may have read other bytes from before this one.
    if ((at.bytes & ~writes_[next].at.bytes) != 0) writes_[next].monitors = 0;
  }
  const View below = bit(place) - 1;
  const View implied = with_earlier(place);
  change_views([&](View view) {
    view = (view & below) | ((view & ~below) << 1);
    return (view & later) != 0 ? view | implied : view;
  });
}

void Memory::erase(View places) {
  for (int place = static_cast<int>(writes_.size()) - 1; place >= 0 && places != 0; --place) {
    if ((places & bit(place)) == 0) continue;
    const View below = bit(place) - 1;
    places &= below;
    writes_.erase(writes_.begin() + place);
    change_views([&](View view) { return (view & below) | ((view >> 1) & ~below); });
  }
}

std::vector<int> Memory::cuts(int thread, Location at, bool for_futex) const {
  const Span span = span_of(at.word);
  std::vector<int> found{span.end};
  if (rules_->interleaved) return found;
  for (int place = span.end - 1; place >= span.begin; --place) {
    if ((writes_[place].at.bytes & at.bytes) == 0) continue;
    if (for_futex && (seen_by_wakers_ & bit(place)) != 0) break;
    if (!knows(thread, place)) found.push_back(place);
  }
  return found;
}

bool Memory::can_write(int thread, Location at, int cut) const {
  unsigned open_bytes = at.bytes;
  for (int place = cut; place < std::ssize(writes_) && writes_[place].at.word == at.word; ++place) {
    const Write& later = writes_[place];
    if ((later.at.bytes & at.bytes) != 0 && knows(thread, place)) return false;
    if ((later.at.bytes & open_bytes) != 0 && later.is_attached) return false;
    open_bytes &= ~later.at.bytes;
  }
  return true;
}

Range Memory::value_at(int thread, Location at, int cut) const {
  if (const Write& newest = newest_read(thread, at, cut); newest.at == at) return newest.value;
  std::uint64_t word = 0;
  bool is_exact = true;
  for_each_source(thread, at, cut, [&](int place, unsigned bytes) {
    const Write& source = writes_[place];
    is_exact &= source.value.is_exact();
    word |= (static_cast<std::uint64_t>(source.value.low) << shift_of(source.at.bytes)) & bits_of(bytes);
  });
  if (!is_exact) return truncated(any_value, std::popcount(at.bytes));
  return exactly(static_cast<Word>(word >> shift_of(at.bytes)));
}

const Memory::Write& Memory::newest_read(int thread, Location at, int cut) const {
  int newest = 0;
  for_each_source(thread, at, cut, [&](int place, unsigned) { newest = std::max(newest, place); });
  return writes_[newest];
}

const Memory::Write* Memory::first_after(int thread, Location at, int cut) const {
  const View unseen = unseen_from(thread, at, cut);
  if (unseen == 0) return nullptr;
  while ((unseen & bit(cut)) == 0) ++cut;
  return &writes_[cut];
}

bool Memory::read(int thread, Location at, int cut, Order order) {
  if (!rules_->finds_races) return true;
  ThreadKnowledge& own = threads_[thread];
  begin_event(thread, at.word);
  const Reach fences_before = own.now.groups[Groups::fences];
  View brought = 0;
  Knowledge released;
  for_each_source(thread, at, cut, [&](int place, unsigned) {
    brought |= with_earlier(place);
    released.learn(writes_[place].released);
  });
  own.now.seen |= brought;
  (acquires(in_effect(order)) ? own.now : own.after_fence).learn(released);
  return !rules_->exact_seq_cst || order_read(thread, at, cut, order, fences_before);
}

bool Memory::write(int thread, Location at, int cut, Order order, Range value, bool is_attached, int step) {
  Write made{.at = at, .is_attached = is_attached, .step = step, .value = value};
  // An atomic carries on the release sequences that it read from.
  if (is_attached)
    for_each_source(thread, at, cut,
                    [&](int place, unsigned) { made.released.learn(writes_[place].released); });
  made.is_common = rules_->interleaved;
  insert(cut, std::move(made));
  if (!rules_->finds_races) return true;

  ThreadKnowledge& own = threads_[thread];
  begin_event(thread, at.word);
  own.now.seen |= with_earlier(cut);
  if (rules_->exact_seq_cst && !order_write(thread, cut, order)) return false;

  std::vector<LastRelease>& lasts = own.last_releases;
  auto last = std::find_if(lasts.begin(), lasts.end(), [&](const LastRelease& each) {
    return std::tie(each.at.word, each.at.bytes) >= std::tie(at.word, at.bytes);
  });
  if (releases(in_effect(order))) {
    if (last == lasts.end() || last->at != at) last = lasts.insert(last, {at});
    last->knowledge = own.now;
  }
  Knowledge& released = writes_[cut].released;
  released.learn(own.at_fence);
  if (last != lasts.end() && last->at == at) released.learn(last->knowledge);
  return true;
}

void Memory::fence(int thread, Order order) {
  if (!rules_->finds_races) return;
  ThreadKnowledge& own = threads_[thread];
  begin_event(thread, none);
  if (acquires(order)) {
    own.now.learn(own.after_fence);
    own.after_fence.clear();
  }
  if (order == Order::seq_cst && rules_->exact_seq_cst) order_fence(thread);
  if (releases(order)) {
    own.at_fence = own.now;
    own.last_releases.clear();
  }
}

void Memory::arm_monitor(int thread, Location at, int cut) {
  clear_monitor(thread);
  const auto place = &newest_read(thread, at, cut) - writes_.data();
  if (place < cut) writes_[place].monitors |= 1 << thread;
}

void Memory::clear_monitor(int thread) {
  for (Write& each : writes_) each.monitors &= ~(1 << thread);
}

void Memory::publish_to_futex(int thread, int word) {
  const Span span = span_of(word);
  for (int place = span.begin; place < span.end; ++place)
    seen_by_wakers_ |= threads_[thread].now.seen & bit(place);
}

void Memory::permute(std::span<const int> order) {
  std::vector<ThreadKnowledge> before = std::exchange(threads_, {});
  threads_.reserve(order.size());
  for (const int thread : order) threads_.push_back(std::move(before[thread]));
  for (Write& each : writes_) each.monitors = permuted_bits(each.monitors, order);
}

void Memory::settle(const MemoryRules& interleaved) {
  rules_ = &interleaved;
  std::erase_if(writes_, [&](const Write& each) { return each.at.word >= lock_marker(0, none); });
  for (Write& each : writes_) {
    each.is_common = true;
    each.released.clear();
    each.groups.entries.clear();
  }
  std::fill(threads_.begin(), threads_.end(), ThreadKnowledge{});
  seen_by_wakers_ = 0;
}

}  // namespace spinlab::checker
