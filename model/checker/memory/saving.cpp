#include "checker/memory/memory.h"

namespace spinlab::checker {
namespace {

enum Flag : unsigned {
  attached = 1,
  common = 2,
  next_word = 4,
  partial = 8,
  monitored = 16,
  inexact = 32,
  has_knowledge = 64,
  has_groups = 128,
};

unsigned flag_if(bool condition, unsigned flag) {
  return condition ? flag : 0;
}

// Seven writes to a byte, up to the last that is in the view.
void save_view(ByteWriter& out, View view) {
  for (; view >= 0x80; view >>= 7) out.byte(0x80 | static_cast<unsigned>(view & 0x7f));
  out.byte(static_cast<unsigned>(view));
}

View load_view(ByteReader& in) {
  View view = 0;
  for (int shift = 0;; shift += 7) {
    const View part = in.byte();
    view |= (part & 0x7f) << shift;
    if (part < 0x80) return view;
  }
}

void save_reach(ByteWriter& out, const Reach& reach) {
  save_view(out, reach.barred_to_accesses);
  save_view(out, reach.barred_to_fences ^ reach.barred_to_accesses);
}

Reach load_reach(ByteReader& in) {
  const View accesses = load_view(in);
  return {accesses, load_view(in) ^ accesses};
}

void save_groups(ByteWriter& out, const Groups& groups) {
  out.number(groups.entries.size());
  for (const Groups::Entry& entry : groups.entries) {
    out.integer(entry.name);
    save_reach(out, entry.reach);
  }
}

void load_groups(ByteReader& in, Groups& groups) {
  groups.entries.resize(in.number());
  for (Groups::Entry& entry : groups.entries) entry = {static_cast<int>(in.integer()), load_reach(in)};
}

void save_knowledge(ByteWriter& out, const Knowledge& knowledge, const MemoryRules& rules) {
  save_view(out, knowledge.seen);
  if (rules.exact_seq_cst) save_groups(out, knowledge.groups);
}

void load_knowledge(ByteReader& in, Knowledge& knowledge, const MemoryRules& rules) {
  knowledge.seen = load_view(in);
  if (rules.exact_seq_cst) load_groups(in, knowledge.groups);
}

}  // namespace

void Memory::save(ByteWriter& out) const {
  out.number(writes_.size());
  int word = none;
  for (const Write& each : writes_) {
    const unsigned flags =
        flag_if(each.is_attached, attached) | flag_if(each.is_common, common) |
        flag_if(each.at.word != word, next_word) | flag_if(each.at.bytes != 0xff, partial) |
        flag_if(each.monitors != 0, monitored) | flag_if(!each.value.is_exact(), inexact) |
        flag_if(!each.released.empty(), has_knowledge) | flag_if(!each.groups.entries.empty(), has_groups);
    word = each.at.word;
    out.byte(flags);
    if ((flags & next_word) != 0) out.number(word);
    if ((flags & partial) != 0) out.byte(each.at.bytes);
    if ((flags & monitored) != 0) out.byte(each.monitors);
    out.range(each.value);
    if ((flags & has_knowledge) != 0) save_knowledge(out, each.released, *rules_);
    if ((flags & has_groups) != 0) save_groups(out, each.groups);
  }
  if (!rules_->finds_races) return;
  save_view(out, seen_by_wakers_);
  for (const ThreadKnowledge& own : threads_) {
    for (const Knowledge* knowledge : {&own.now, &own.after_fence, &own.at_fence})
      save_knowledge(out, *knowledge, *rules_);
    out.number(own.last_releases.size());
    for (const LastRelease& last : own.last_releases) {
      out.number(last.at.word);
      out.byte(last.at.bytes);
      save_knowledge(out, last.knowledge, *rules_);
    }
    if (!rules_->exact_seq_cst) continue;
    save_reach(out, own.own);
    out.integer(own.last_word);
  }
}

void Memory::load(ByteReader& in) {
  writes_.assign(in.number(), {});
  int word = none;
  for (Write& each : writes_) {
    const unsigned flags = in.byte();
    each.is_attached = (flags & attached) != 0;
    each.is_common = (flags & common) != 0;
    if ((flags & next_word) != 0) word = static_cast<int>(in.number());
    each.at.word = word;
    if ((flags & partial) != 0) each.at.bytes = in.byte();
    if ((flags & monitored) != 0) each.monitors = in.byte();
    each.value = in.range((flags & inexact) == 0);
    if ((flags & has_knowledge) != 0) load_knowledge(in, each.released, *rules_);
    if ((flags & has_groups) != 0) load_groups(in, each.groups);
  }
  if (!rules_->finds_races) return;
  seen_by_wakers_ = load_view(in);
  for (ThreadKnowledge& own : threads_) {
    for (Knowledge* knowledge : {&own.now, &own.after_fence, &own.at_fence})
      load_knowledge(in, *knowledge, *rules_);
    own.last_releases.resize(in.number());
    for (LastRelease& last : own.last_releases) {
      last.at = {static_cast<int>(in.number()), static_cast<std::uint8_t>(in.byte())};
      load_knowledge(in, last.knowledge, *rules_);
    }
    if (!rules_->exact_seq_cst) continue;
    own.own = load_reach(in);
    own.last_word = static_cast<int>(in.integer());
  }
}

}  // namespace spinlab::checker
