#include "experiment/loading/changes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "experiment/document.h"
#include "experiment/run_keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

bool only_measures(const std::string& key) {
  constexpr std::array<std::string_view, 9> keys{"max_duration", "seed",       "replicas",
                                                 "replica",      "precision",  "warmup",
                                                 "duration",     "iterations", "watchdog"};
  const std::size_t dot = key.find('.');
  return std::ranges::count(keys, key) > 0 ||
         (dot != std::string::npos && key.substr(dot + 1).starts_with(range_prefix));
}

bool is_same(const Node& a, const Node& b) {
  return a.is_scalar() && b.is_scalar() ? is_same_value(a.text(), b.text()) : a == b;
}

// What a key is if the file leaves it out: the workload's default, or else the usual one.
Node default_of(const Node& written, const std::string& key) {
  const KeyInfo* info = experiment_keys().find(key);
  Node usual(info != nullptr ? info->fallback : "");
  const Node* workload = written.find("workload");
  if (workload == nullptr) return usual;
  const Node* parts = written.find("parts", "workload");
  try {
    const Part part = Part::load(PartKind::workload, *workload, parts != nullptr ? *parts : Node());
    const Node* own = part.body().find("defaults", key);
    return own != nullptr ? *own : usual;
  } catch (const InputError&) {
    // A flag may replace a workload that does not load.
    return usual;
  }
}

// Whether the file already gave this value to all of its points, or swept over it.
bool was_written(const Node& written, const std::string& key, const Node& value) {
  const auto matches = [&](const Node& other) {
    return is_same(other.find("use") != nullptr && value.is_scalar() ? *other.find("use") : other, value);
  };
  if (const Node* swept = written.find("sweep", key))
    return swept->is_list() && std::ranges::any_of(swept->items(), matches);
  const auto matches_in = [&](const Node& map) {
    return map.find(key) != nullptr && matches(*map.find(key));
  };
  const bool in_file = written.find(key) != nullptr ? matches_in(written) : matches(default_of(written, key));
  const Node* cases = written.find("cases");
  if (cases == nullptr || cases->entries().empty()) return in_file;
  return std::ranges::all_of(cases->entries(), [&](const Node::Entry& one) {
    return one.value.find(key) != nullptr ? matches_in(one.value) : in_file;
  });
}

// In lower case, with a space round each word, so that "xeon-8375c" is found in "On a Xeon 8375C".
std::string words_of(const std::string& text) {
  std::string words = " " + lower_case(text) + " ";
  std::ranges::replace_if(words, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  return words;
}

std::string brief(const Node& value) {
  constexpr std::size_t longest = 40;
  return value.is_scalar() && value.text().size() <= longest ? tidy(value.text()) : "...";
}

// "machine=m1" for each key to which `folded` gives a value that `written` never had. Picking out some of the
// file's own points is no change, and nor is measuring them for longer or with other seeds.
std::vector<std::string> changes_between(const Node& written, const Node& folded) {
  std::vector<std::string> changes;
  const auto add = [&](const Node::Entry& entry, const std::vector<Node>& values) {
    if (!entry.place.is_flag || !is_point_key(entry.key) || only_measures(entry.key)) return;
    if (std::ranges::all_of(values,
                            [&](const Node& value) { return was_written(written, entry.key, value); }))
      return;
    changes.push_back(values.size() == 1 ? entry.key + "=" + brief(values[0]) : entry.key + " swept");
  };
  for (const auto& entry : folded.entries()) add(entry, {entry.value});
  if (const Node* sweep = folded.find("sweep")) {
    for (const auto& entry : sweep->entries()) add(entry, entry.value.items());
  }
  return changes;
}

}  // namespace

void mark_changes(const Node& written, Node& folded) {
  const std::vector<std::string> changes = changes_between(written, folded);
  if (changes.empty()) return;
  const std::string listed = fmt::format("{}", fmt::join(changes, ", "));
  if (Node* title = folded.find("title"); title != nullptr && !title->place().is_flag) {
    const bool is_false = std::ranges::any_of(changes, [&](const std::string& change) {
      const std::string key = change.substr(0, change.find_first_of("= "));
      const Node* old = written.find(key);
      if (old != nullptr && old->is_map()) old = old->find("use");
      return old != nullptr && old->is_scalar() &&
             words_of(title->text()).find(words_of(old->text())) != std::string::npos;
    });
    *title = is_false ? "With " + listed + ", in place of the experiment's own settings"
                      : fmt::format("With {}; changed from \"{}\"", listed, title->text());
  }
  if (Node* text = folded.find("description"); text != nullptr && !text->place().is_flag)
    *text = "The experiment's description is left out, since it may not hold with " + listed + ".";
}

}  // namespace spinlab
