#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "settings/input_error.h"

namespace spinlab {

// Input as a plain tree, free of any file format, in which every key and value knows where it stood.
// In a test: Node::map({{"hz", "250"}, {"sizes", Node::list({"1", "2"})}}).
class Node {
 public:
  struct Entry;

  Node();  // an empty map
  Node(std::string text, Place place = {});
  Node(const char* text);
  static Node list();  // a default argument would need Entry to be complete here
  static Node list(std::vector<Node> items, Place place = {});
  static Node map(std::initializer_list<std::pair<std::string, Node>> entries = {}, Place place = {});

  [[nodiscard]] bool is_scalar() const { return kind_ == Kind::scalar; }
  [[nodiscard]] bool is_list() const { return kind_ == Kind::list; }
  [[nodiscard]] bool is_map() const { return kind_ == Kind::map; }
  // For a scalar, even one in quotes or a block, this is the place of its text's first character.
  [[nodiscard]] const Place& place() const { return place_; }

  // Each throws an InputError if the node is of another kind.
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const std::vector<Node>& items() const;
  [[nodiscard]] std::vector<Node>& items();
  [[nodiscard]] const std::vector<Entry>& entries() const;  // in the order written
  [[nodiscard]] std::vector<Entry>& entries();

  // Null if there is no such key, or this is no map.
  [[nodiscard]] const Node* find(std::string_view key) const;
  [[nodiscard]] Node* find(std::string_view key);
  // The value under `key` in the map under `section`, or null.
  [[nodiscard]] const Node* find(std::string_view section, std::string_view key) const;
  // The key's text, or nothing if there is no such key.
  [[nodiscard]] std::string text_at(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  // The place of the key's value, or else of this map: for errors that involve several keys.
  [[nodiscard]] const Place& place_of(std::string_view key) const;

  // Replaces the key's value where it stands, or adds it at the end.
  Node& set(const std::string& key, Node value);
  Node& set(Entry entry);
  // The value under `key`, which is added as an empty map if it is missing.
  Node& section(const std::string& key);
  void erase(std::string_view key);

  // Compares contents, not places.
  bool operator==(const Node& other) const;

 private:
  enum class Kind { scalar, list, map };

  void expect(Kind kind) const;

  Kind kind_ = Kind::map;
  Place place_;
  std::string text_;
  std::vector<Node> items_;
  std::vector<Entry> entries_;
};

struct Node::Entry {
  std::string key;
  Node value;
  Place place;  // of the key
};

// Text for an error message: in quotes, on one line, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace spinlab
