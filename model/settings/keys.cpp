#include "settings/keys.h"

#include "engine/transformed.h"

namespace spinlab {

std::string choices_for(std::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) return "; it has none";
  const std::string hint = suggestion(name, known);
  return (hint.empty() ? "; expected " : hint + " Expected ") + one_of(known);
}

void refuse_key(const Node::Entry& entry, const std::vector<std::string>& known) {
  throw InputError(entry.place, "unknown key " + in_quotes(entry.key) + choices_for(entry.key, known));
}

void check_keys(const Node& map, const TypeInfo& type) {
  for (const Node::Entry& entry : map.entries()) {
    if (type.find(entry.key) == nullptr) refuse_key(entry, transformed(type.keys, &KeyInfo::name));
  }
  for (const KeyInfo& key : type.keys) {
    if (key.required && map.find(key.name) == nullptr) {
      throw InputError(map.place(), "the key '" + key.name + "' is missing: " + key.help);
    }
  }
}

Node fallback_of(const KeyInfo& key, const Place& place) {
  return key.fallback == "{}" ? Node::map({}, place) : Node(key.fallback, place);
}

Node with_defaults(Node node, const TypeInfo& type) {
  if (type.kind == TypeInfo::Kind::list && node.is_list()) {
    for (Node& item : node.items()) item = with_defaults(std::move(item), type.element[0]);
  }
  if (!node.is_map()) return node;
  if (type.kind == TypeInfo::Kind::named) {
    for (Node::Entry& entry : node.entries())
      entry.value = with_defaults(std::move(entry.value), type.element[0]);
  }
  for (const KeyInfo& key : type.keys) {
    Node* value = node.find(key.name);
    if (value == nullptr && !key.fallback.empty())
      value = &node.set(key.name, fallback_of(key, node.place()));
    if (value != nullptr) *value = with_defaults(std::move(*value), key.type);
  }
  return node;
}

}  // namespace spinlab
