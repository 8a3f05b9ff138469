#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "settings/value_types.h"

namespace spinlab {

// In place of a default: the key must be given.
inline constexpr std::string_view required = "<required>";

// Throws if the map has a key that `type` lacks, or lacks one that is required.
void check_keys(const Node& map, const TypeInfo& type);
// What follows "unknown ...": the nearest of `known`, if one is close, and then all of them.
std::string choices_for(std::string_view name, const std::vector<std::string>& known);
// Throws "unknown key", with those choices.
[[noreturn]] void refuse_key(const Node::Entry& entry, const std::vector<std::string>& known);
// A key's default as a node.
Node fallback_of(const KeyInfo& key, const Place& place);
// `node` with every default written out, at any depth.
Node with_defaults(Node node, const TypeInfo& type);

// The keys of a map, each declared once, and how they are read into a T:
//
//   static const auto keys = Keys<Core>()
//       .add("gigahertz", &Core::gigahertz, Real{0.1, 10}, "The clock", required)
//       .clock([](const Core& core) { return core.gigahertz; })
//       .add("costs", &Core::costs, cost_keys(), "What instructions cost", "{}")
//       .add("count", [](Core& core, std::int64_t n) { core.cpus = 2 * n; }, Integer{1, 64}, "How many",
//       "1");
//   Core core = keys.read(node);
//
// Keys are read in the order declared. A Keys is itself a type, so tables nest.
template <class T>
class Keys {
 public:
  // `target` is a member, or a function of (T&, value). `fallback` is the default as a user would write it:
  // "{}" gives a nested table all of its own defaults, and with no default an absent key changes nothing.
  template <class Target, class Type>
  Keys& add(std::string name, Target target, Type type, std::string help, std::string_view fallback = "") {
    const bool needed = fallback == required;
    info_.keys.push_back(
        {std::move(name), type.describe(), std::move(help), std::string(needed ? "" : fallback), needed});
    readers_.emplace_back(
        [target, type = std::move(type), clock = clock_](T& into, const Node& node, double gigahertz) {
          auto value = type.read(node, clock ? clock(into) : gigahertz);
          if constexpr (std::is_member_object_pointer_v<Target>) {
            into.*target = static_cast<std::remove_reference_t<decltype(into.*target)>>(std::move(value));
          } else {
            target(into, std::move(value));
          }
        });
    return *this;
  }

  // The keys added after this, and those nested in them, count `cycles` at this clock.
  Keys& clock(std::function<double(const T&)> gigahertz) {
    clock_ = std::move(gigahertz);
    return *this;
  }

  // A rule across keys, run once all are read. It throws an InputError, at map.place_of("key") say.
  Keys& check(std::function<void(T&, const Node& map)> rule) {
    rules_.push_back(std::move(rule));
    return *this;
  }

  [[nodiscard]] const TypeInfo& describe() const { return info_; }

  [[nodiscard]] T read(const Node& map, double gigahertz = 0) const {
    T result{};
    read_into(result, map, gigahertz);
    return result;
  }

  void read_into(T& result, const Node& map, double gigahertz = 0) const {
    check_keys(map, info_);
    for (std::size_t i = 0; i < readers_.size(); ++i) {
      const KeyInfo& key = info_.keys[i];
      if (const Node* value = map.find(key.name)) {
        readers_[i](result, *value, gigahertz);
      } else if (!key.fallback.empty()) {
        readers_[i](result, fallback_of(key, map.place()), gigahertz);
      }
    }
    for (const auto& rule : rules_) rule(result, map);
  }

 private:
  TypeInfo info_{.kind = TypeInfo::Kind::keys};
  std::vector<std::function<void(T&, const Node&, double)>> readers_;
  std::vector<std::function<void(T&, const Node&)>> rules_;
  std::function<double(const T&)> clock_;
};

}  // namespace spinlab
