// RC11's order among seq_cst events (Lahav, Vafeiadis, Kang, Hur and Dreyer, 2017), kept up event by event:
//
//   scb = sb | sb_other_word ; hb ; sb_other_word | hb_same_word | mo | rb
//   psc = ([access] | [fence] ; hb?) ; scb ; ([access] | hb? ; [fence])  |  [fence] ; (hb | hb ; eco ; hb) ;
//   [fence]
//
// Every Reach is closed under psc, so an edge makes a cycle exactly when its own source bars it.

#include "checker/memory/memory.h"

namespace spinlab::checker {

void Memory::begin_event(int thread, int word) {
  if (!rules_->exact_seq_cst) return;
  ThreadKnowledge& own = threads_[thread];
  Groups& groups = own.now.groups;
  if (rules_->has_seq_cst_fences) groups.add(Groups::to_fence, own.own);
  if (word == own.last_word && word != none) return;
  // A step to another word is both ends of sb_other_word ; hb ; sb_other_word.
  own.own |= groups[Groups::distant];
  groups.add(Groups::distant, own.own);
  own.last_word = word;
}

// Adds the edges from `events` that come of their being before the `later` writes.
bool Memory::precede(View later, Reach events, View Reach::* barred) {
  if ((events.*barred & later) != 0) return false;
  if (later == 0 || events == Reach{}) return true;
  for_each_reach([&](Reach& reach) {
    if ((reach.*barred & later) != 0) reach |= events;
  });
  return true;
}

Reach Memory::earlier_group(Location at, int cut, int name) const {
  Reach reach;
  for (int place = span_of(at.word).begin; place < cut; ++place) {
    if ((writes_[place].at.bytes & at.bytes) != 0) reach |= writes_[place].groups[name];
  }
  return reach;
}

bool Memory::order_read(int thread, Location at, int cut, Order order, Reach fences_before) {
  ThreadKnowledge& own = threads_[thread];
  Groups& groups = own.now.groups;
  const View later = unseen_from(thread, at, cut);
  const Reach fences = groups[Groups::fences];
  if (!precede(later, fences, &Reach::barred_to_fences)) return false;
  Reach self;
  if (order == Order::seq_cst) {
    self = own.own | fences_before | groups[at.word];
    if (!precede(later, self, &Reach::barred_to_accesses)) return false;
  }
  if (rules_->has_seq_cst_fences) groups.add(Groups::to_fence, groups[at.word]);
  for_each_source(thread, at, cut, [&](int place, unsigned) {
    if (rules_->has_seq_cst_fences) {
      groups.add(Groups::to_fence, Reach{0, with_earlier(place)} |
                                       earlier_group(at, place + 1, Groups::fences_before_write) |
                                       earlier_group(writes_[place].at, place, Groups::fences_before_reads));
    }
    writes_[place].groups.add(Groups::before_later_writes, self | fences);
    writes_[place].groups.add(Groups::fences_before_reads, fences);
  });
  groups.add(at.word, self | fences);
  own.own |= self;
  return true;
}

bool Memory::order_write(int thread, int place, Order order) {
  ThreadKnowledge& own = threads_[thread];
  Groups& groups = own.now.groups;
  const Location at = writes_[place].at;
  const View later = unseen_from(thread, at, place + 1);
  const Reach fences = groups[Groups::fences];
  if (!precede(later, fences, &Reach::barred_to_fences)) return false;
  const auto through_word = [&] {
    const View barred = with_earlier(place);
    return Reach{barred, barred} | earlier_group(at, place, Groups::before_later_writes);
  };
  Reach self;
  if (order == Order::seq_cst) {
    self = own.own | fences | through_word();
    if (!precede(later, self, &Reach::barred_to_accesses)) return false;
  }
  if (rules_->has_seq_cst_fences) groups.add(Groups::to_fence, through_word());
  writes_[place].groups.add(Groups::before_later_writes, self | fences);
  writes_[place].groups.add(Groups::fences_before_write, fences);
  groups.add(at.word, self | fences);
  own.own |= self;
  return true;
}

void Memory::order_fence(int thread) {
  Groups& groups = threads_[thread].now.groups;
  groups.add(Groups::fences, groups[Groups::to_fence]);
}

}  // namespace spinlab::checker
