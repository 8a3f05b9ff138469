#include <algorithm>
#include <array>
#include <set>

#include <fmt/ranges.h>

#include "commands/compare/compare.h"
#include "engine/transformed.h"
#include "experiment/document.h"

namespace spinlab {
namespace {

// These describe an experiment, and move none of its figures.
bool only_describes(const std::string& key) {
  constexpr std::array keys{"format",  "resolved", "title",   "description",
                            "sources", "ranges",   "require", "advice"};
  return std::ranges::count(keys, key) > 0 ||
         key.find(std::string(".") + std::string(range_prefix)) != std::string::npos;
}

// A program's parameters may have any names, even those above.
void flatten(const Node& node, const std::string& key, FlatSettings& settings, bool are_params = false) {
  const auto below = [&](const std::string& name) { return key.empty() ? name : key + "." + name; };
  if (node.is_scalar()) {
    settings[key] = node.text();
  } else if (node.is_map()) {
    for (const Node::Entry& entry : node.entries()) {
      if (!are_params && only_describes(entry.key)) continue;
      const bool adds_no_step = !are_params && (entry.key == "name" || entry.key == "params");
      flatten(entry.value, adds_no_step ? key : below(entry.key), settings, entry.key == "params");
    }
  } else if (std::ranges::all_of(node.items(), &Node::is_scalar)) {
    settings[key] = fmt::format("{}", fmt::join(transformed(node.items(), &Node::text), ", "));
  } else {
    for (std::size_t i = 0; i < node.items().size(); ++i)
      flatten(node.items()[i], below(std::to_string(i)), settings);
  }
}

std::optional<std::string> value_in(const FlatSettings& settings, const std::string& key) {
  const auto found = settings.find(key);
  return found == settings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

FlatSettings flat_settings(const Node& resolved) {
  FlatSettings settings;
  flatten(resolved, "", settings);
  return settings;
}

std::vector<ChangedSetting> changed_settings(const FlatSettings& before, const FlatSettings& after) {
  std::set<std::string> keys;
  for (const FlatSettings* side : {&before, &after}) {
    for (const auto& [key, value] : *side) keys.insert(key);
  }
  std::vector<ChangedSetting> changes;
  for (const std::string& key : keys) {
    const auto holds_key = [&](const ChangedSetting& change) { return key.starts_with(change.key + "."); };
    if (value_in(before, key) != value_in(after, key) && std::ranges::none_of(changes, holds_key))
      changes.push_back({key, value_in(before, key), value_in(after, key)});
  }
  return changes;
}

}  // namespace spinlab
