#include "fit/stages/config_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "experiment/document.h"
#include "experiment/input/yaml.h"

namespace spinlab {
namespace {

std::size_t offset_of(const std::string& text, const Place& place) {
  std::size_t at = 0;
  for (int line = 1; line < place.line; ++line) at = text.find('\n', at) + 1;
  return at + place.column - 1;
}

std::string with_scalar(std::string text, const Node& old, const std::string& value) {
  const std::size_t at = offset_of(text, old.place());
  if (text.compare(at, old.text().size(), old.text()) != 0)
    throw InputError(old.place(), "a fitted value must be plain text on one line");
  const std::size_t end = at + old.text().size();
  const std::size_t next = text.find_first_not_of(' ', end);
  if (next == std::string::npos || text[next] != '#') return text.replace(at, end - at, value);
  // A comment keeps its column where there is room.
  return text.replace(at, next - at, fmt::format("{:<{}}", value + "  ", next - at));
}

std::string with_source(std::string text, const Node& root, const std::string& key,
                        const std::string& source) {
  if (!text.ends_with('\n')) text += '\n';
  const std::string entry = fmt::format("{}: \"{}\"", key, source);
  const Node* sources = root.find("sources");
  if (sources == nullptr) return text + "sources:\n  " + entry + "\n";
  const auto& entries = sources->entries();
  const auto old =
      std::find_if(entries.begin(), entries.end(), [&](const auto& one) { return one.key == key; });
  if (entries.empty() || text[offset_of(text, sources->place())] == '{')
    throw InputError(sources->place(), "write each of the sources on a line of its own");
  const Place& place = old != entries.end() ? old->place : entries.back().place;
  const std::size_t start = offset_of(text, place);
  const std::size_t end = text.find('\n', start);
  if (old != entries.end()) return text.replace(start, end - start, entry);
  return text.insert(end + 1, std::string(place.column - 1, ' ') + entry + "\n");
}

}  // namespace

const Node* find_dotted(const Node& root, const std::string& key) {
  const std::size_t dot = key.find('.');
  if (const Node* whole = root.find(key); whole != nullptr || dot == std::string::npos) return whole;
  const Node* inner = root.find(key.substr(0, dot));
  return inner == nullptr ? nullptr : find_dotted(*inner, key.substr(dot + 1));
}

const Node& node_at(const Node& root, const std::string& key) {
  const Node* node = find_dotted(root, key);
  if (node == nullptr) throw InputError(root.place(), "a fitted key must be written here: " + in_quotes(key));
  return *node;
}

std::string with_value(const std::string& text, const std::string& file, const std::string& key,
                       const std::string& value, const std::string& source) {
  constexpr std::string_view params = "params.";  // `sources` names a program's parameters without it
  const Node root = parse_yaml(text, file);
  // No line moves, and no key, so the places in `root` still hold.
  const std::string changed = with_scalar(text, node_at(root, key), value);
  // In an experiment, the sources stand inside the part.
  if (const std::size_t dot = key.find('.'); part_of(key) && dot != std::string::npos)
    return with_source(changed, node_at(root, key.substr(0, dot)), key.substr(dot + 1), source);
  return with_source(changed, root, key.starts_with(params) ? key.substr(params.size()) : key, source);
}

}  // namespace spinlab
