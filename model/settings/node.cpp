#include "settings/node.h"

#include <algorithm>

#include "engine/transformed.h"

namespace spinlab {

Node::Node() = default;

Node::Node(std::string text, Place place)
    : kind_(Kind::scalar), place_(std::move(place)), text_(std::move(text)) {}

Node::Node(const char* text) : Node(std::string(text)) {}

Node Node::list() {
  return list({});
}

Node Node::list(std::vector<Node> items, Place place) {
  Node node;
  node.kind_ = Kind::list;
  node.place_ = std::move(place);
  node.items_ = std::move(items);
  return node;
}

Node Node::map(std::initializer_list<std::pair<std::string, Node>> entries, Place place) {
  Node node;
  node.place_ = std::move(place);
  for (const auto& [key, value] : entries) node.set(key, value);
  return node;
}

void Node::expect(Kind kind) const {
  if (kind_ == kind) return;
  const char* wanted = kind == Kind::scalar ? "a single value"
                       : kind == Kind::list ? "a list, such as [a, b]"
                                            : "a map, such as {key: value}";
  const std::string found = is_list()       ? "a list"
                            : is_map()      ? "a map"
                            : text_.empty() ? "nothing"
                                            : in_quotes(text_);
  throw InputError(place_, std::string("expected ") + wanted + ", but found " + found);
}

const std::string& Node::text() const {
  expect(Kind::scalar);
  return text_;
}

const std::vector<Node>& Node::items() const {
  expect(Kind::list);
  return items_;
}

std::vector<Node>& Node::items() {
  expect(Kind::list);
  return items_;
}

const std::vector<Node::Entry>& Node::entries() const {
  expect(Kind::map);
  return entries_;
}

std::vector<Node::Entry>& Node::entries() {
  expect(Kind::map);
  return entries_;
}

const Node* Node::find(std::string_view key) const {
  for (const Entry& entry : entries_) {
    if (entry.key == key) return &entry.value;
  }
  return nullptr;
}

Node* Node::find(std::string_view key) {
  return const_cast<Node*>(std::as_const(*this).find(key));
}

const Node* Node::find(std::string_view section, std::string_view key) const {
  return find(section) != nullptr ? find(section)->find(key) : nullptr;
}

std::string Node::text_at(std::string_view key) const {
  return find(key) != nullptr ? find(key)->text() : "";
}

std::vector<std::string> Node::keys() const {
  return transformed(entries(), &Entry::key);
}

const Place& Node::place_of(std::string_view key) const {
  const Node* value = find(key);
  return value == nullptr ? place_ : value->place_;
}

Node& Node::set(const std::string& key, Node value) {
  Place place = value.place_;
  return set({key, std::move(value), std::move(place)});
}

Node& Node::set(Entry entry) {
  for (Entry& old : entries()) {
    if (old.key == entry.key) return (old = std::move(entry)).value;
  }
  return entries_.emplace_back(std::move(entry)).value;
}

Node& Node::section(const std::string& key) {
  Node* found = find(key);
  return found != nullptr ? *found : set(key, Node());
}

void Node::erase(std::string_view key) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.key == key; });
}

bool Node::operator==(const Node& other) const {
  const auto same = [](const Entry& a, const Entry& b) { return a.key == b.key && a.value == b.value; };
  return kind_ == other.kind_ && text_ == other.text_ && items_ == other.items_ &&
         std::equal(entries_.begin(), entries_.end(), other.entries_.begin(), other.entries_.end(), same);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string result = "'";
  for (const char c : text) {
    const bool starts_character = (c & 0xc0) != 0x80;
    if (result.size() > longest && starts_character) return result + "...'";
    result += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
  }
  return result + "'";
}

}  // namespace spinlab
