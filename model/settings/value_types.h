#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "engine/time.h"
#include "settings/node.h"

// The types that a key can have. Each has describe(), and read(node, gigahertz), which throws InputError.
namespace spinlab {

struct KeyInfo;

// A type as data, for `show`, the docs and the schemas.
struct TypeInfo {
  enum class Kind { any, text, boolean, integer, real, time, choice, list, named, keys };

  Kind kind = Kind::any;
  double least = 0;  // of an integer, a real, or a time in picoseconds
  double most = 0;
  std::vector<std::string> choices;
  std::vector<TypeInfo> element;  // one, for `list` and `named`
  std::vector<KeyInfo> keys;

  [[nodiscard]] const KeyInfo* find(std::string_view key) const;  // null if there is none
};

struct KeyInfo {
  std::string name;
  TypeInfo type;
  std::string help;
  std::string fallback;  // as it would be written; empty if there is none
  bool required = false;
};

// Whatever was written, for a key that takes several forms.
struct Any {
  static TypeInfo describe() { return {}; }
  static Node read(const Node& node, double /*gigahertz*/) { return node; }
};

struct Text {
  static TypeInfo describe() { return {.kind = TypeInfo::Kind::text}; }
  static std::string read(const Node& node, double /*gigahertz*/) { return node.text(); }
};

struct Boolean {
  static TypeInfo describe() { return {.kind = TypeInfo::Kind::boolean}; }
  static bool read(const Node& node, double gigahertz);
};

struct Integer {
  std::int64_t least = 0;
  std::int64_t most = std::numeric_limits<std::int32_t>::max();

  [[nodiscard]] TypeInfo describe() const;
  [[nodiscard]] std::int64_t read(const Node& node, double gigahertz = 0) const;
};

struct Real {
  double least = 0;
  double most = 1e18;

  [[nodiscard]] TypeInfo describe() const;
  [[nodiscard]] double read(const Node& node, double gigahertz = 0) const;
};

struct Time {
  Picoseconds least = 0;
  Picoseconds most = longest_duration;

  [[nodiscard]] TypeInfo describe() const;
  [[nodiscard]] Picoseconds read(const Node& node, double gigahertz = 0) const;
};

// The index of the word that `node` holds, in any case.
std::size_t read_choice(const Node& node, const std::vector<std::string>& words);

// Choice<Colour>{{"red", Colour::red}, {"dark-blue", Colour::dark_blue}}
template <class Value>
class Choice {
 public:
  Choice(std::initializer_list<std::pair<const char*, Value>> choices) {
    for (const auto& [word, value] : choices) {
      words_.emplace_back(word);
      values_.push_back(value);
    }
  }

  [[nodiscard]] TypeInfo describe() const { return {.kind = TypeInfo::Kind::choice, .choices = words_}; }
  [[nodiscard]] Value read(const Node& node, double /*gigahertz*/ = 0) const {
    return values_[read_choice(node, words_)];
  }

 private:
  std::vector<std::string> words_;
  std::vector<Value> values_;
};

template <class Type>
using ValueOf = decltype(std::declval<const Type&>().read(Node(), 0));

// ListOf(Integer{1, 64}) reads a std::vector.
template <class Type>
class ListOf {
 public:
  explicit ListOf(Type element) : element_(std::move(element)) {}

  [[nodiscard]] TypeInfo describe() const {
    return {.kind = TypeInfo::Kind::list, .element = {element_.describe()}};
  }
  [[nodiscard]] std::vector<ValueOf<Type>> read(const Node& node, double gigahertz = 0) const {
    std::vector<ValueOf<Type>> values;
    for (const Node& item : node.items()) values.push_back(element_.read(item, gigahertz));
    return values;
  }

 private:
  Type element_;
};

// A map whose keys the user names. It reads a std::vector of (name, value), in the order written.
template <class Type>
class Named {
 public:
  explicit Named(Type element) : element_(std::move(element)) {}

  [[nodiscard]] TypeInfo describe() const {
    return {.kind = TypeInfo::Kind::named, .element = {element_.describe()}};
  }
  [[nodiscard]] auto read(const Node& node, double gigahertz = 0) const {
    std::vector<std::pair<std::string, ValueOf<Type>>> values;
    for (const auto& entry : node.entries())
      values.emplace_back(entry.key, element_.read(entry.value, gigahertz));
    return values;
  }

 private:
  Type element_;
};

// "a, b or c"
std::string one_of(const std::vector<std::string>& words);

}  // namespace spinlab
