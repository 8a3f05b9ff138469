#include "experiment/loading/key_effects.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "experiment/document.h"
#include "experiment/loading/fingerprint.h"
#include "kernel/kernel_advice.h"
#include "machine/idle_keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

bool has_word(const std::string& code, const std::string& word) {
  const auto is_in_a_name = [&](std::size_t at) {
    return at < code.size() && (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
  };
  for (std::size_t at = code.find(word); at != std::string::npos; at = code.find(word, at + 1)) {
    if (!is_in_a_name(at - 1) && !is_in_a_name(at + word.size())) return true;
  }
  return false;
}

constexpr const char* no_lock = "the workload declares no lock, or names the kind of each";

}  // namespace

class KeyEffects::PointJudge {
 public:
  PointJudge(KeyEffects& effects, const Grid& grid, const std::vector<const Layer*>& layers,
             const RunSpec& spec, const PartOf& part)
      : effects_(effects), grid_(grid), layers_(layers), spec_(spec), part_(part) {}

  void judge() {
    for (auto layer = layers_.begin() + 1; layer != layers_.end(); ++layer) {
      for (const Node::Entry& entry : (*layer)->keys) judge_key(entry);
      for (const PartKind kind : part_kinds) {
        const PartChoice& choice = (*layer)->choice(kind);
        if (choice.base.empty() || choice.base != last_choice(layers_, kind).base) continue;
        std::vector<Node::Entry> leaves;
        for (const Node::Entry& entry : choice.overrides) append_leaves(leaves, entry);
        for (const Node::Entry& leaf : leaves)
          judge_key({key_of(kind) + "." + leaf.key, leaf.value, leaf.place});
      }
    }
    judge_lock();
  }

 private:
  [[nodiscard]] bool uses_lock() const {
    const std::string& name = grid_.chosen_part(layers_, PartKind::lock)->name();
    return std::ranges::count(spec_.program->locks, name, &LockGroup::kind) > 0;
  }

  void judge_lock() {
    const PartChoice& chosen = last_choice(layers_, PartKind::lock);
    if (uses_lock()) {
      effects_.effective_.insert("lock");
    } else if (chosen.base != layers_[0]->choice(PartKind::lock).base) {
      note_idle("lock", chosen.place, no_lock);
    }
  }

  void judge_key(const Node::Entry& entry) {
    if (effects_.effective_.contains(entry.key)) return;
    const std::string reason = why_idle(entry);
    if (reason.empty()) {
      effects_.effective_.insert(entry.key);
    } else if (!effects_.idle_.contains(entry.key) && changes_the_value(entry)) {
      note_idle(entry.key, entry.place, reason);
    }
  }

  void note_idle(const std::string& key, const Place& place, const std::string& reason) {
    effects_.idle_.try_emplace(key,
                               IdleKey{key, place, fmt::format("`{}` can have no effect: {}", key, reason)});
  }

  [[nodiscard]] bool changes_the_value(const Node::Entry& entry) const {
    const auto kind = part_of(entry.key);
    if (!kind) return !entry.value.is_scalar() || as_time(entry.value.text()) != 0;
    const Part& plain = *last_choice(layers_, *kind).plain;
    Part changed = plain;
    changed.set({inner_key(entry), entry.value, entry.place});
    return fingerprint_of(changed) != fingerprint_of(plain);
  }

  static std::string inner_key(const Node::Entry& entry) { return entry.key.substr(entry.key.find('.') + 1); }

  [[nodiscard]] std::string why_idle(const Node::Entry& entry) const {
    const auto kind = part_of(entry.key);
    if (!kind) return why_run_key_is_idle(entry.key);
    const std::string key = inner_key(entry);
    if (*kind == PartKind::machine) return why_key_has_no_effect(*spec_.machine, part_(*kind).body(), key);
    if (*kind == PartKind::kernel) return why_key_has_no_effect(spec_.kernel, key);
    const Node& body = last_choice(layers_, *kind).plain->body();
    if (body.find("params", key) == nullptr) return "";
    if (*kind == PartKind::lock && !uses_lock()) return no_lock;
    const std::string& code = body.find("code")->text();
    const bool may_be_used = key == spin_hint_param || has_word(code, key) || has_word(code, "include");
    return may_be_used ? "" : "the code never uses it";
  }

  [[nodiscard]] std::string why_run_key_is_idle(const std::string& key) const {
    if ((key == "warmup" || key == "max_duration") && spec_.iterations > 0)
      return "with `iterations`, the whole run is measured";
    const auto is_late = [&](const ScriptedPreemption& event) { return event.at >= spec_.end(); };
    if (key == "events" && !spec_.events.empty() && std::ranges::all_of(spec_.events, is_late))
      return "they come after the run ends, at `warmup` plus `duration`";
    return "";
  }

  KeyEffects& effects_;
  const Grid& grid_;
  const std::vector<const Layer*>& layers_;
  const RunSpec& spec_;
  const PartOf& part_;
};

void KeyEffects::add_point(const Grid& grid, const std::vector<const Layer*>& layers, const RunSpec& spec,
                           const PartOf& part) {
  PointJudge(*this, grid, layers, spec, part).judge();
}

void KeyEffects::add(const KeyEffects& other) {
  effective_.insert(other.effective_.begin(), other.effective_.end());
  idle_.insert(other.idle_.begin(), other.idle_.end());
}

std::vector<IdleKey> KeyEffects::idle() const {
  std::vector<IdleKey> keys;
  for (const auto& [key, found] : idle_) {
    if (!effective_.contains(key)) keys.push_back(found);
  }
  return keys;
}

}  // namespace spinlab
