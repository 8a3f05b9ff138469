#include "commands/teach/placeholders.h"

#include <functional>

#include "commands/teach/wording.h"
#include "settings/value_types.h"

namespace spinlab::teach {
namespace {

using Lookup = std::function<std::string(const std::string& name, const std::string& noun)>;

std::string expand(const Node& node, const Lookup& look_up) {
  const std::string& text = node.text();
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '{' || text[at + 1] == '{') {
      result += text[at];
      if (text[at] == '{') ++at;
      continue;
    }
    const std::size_t close = text.find('}', at);
    if (close == std::string::npos)
      throw InputError(node.place(), "a `{` is never closed; write `{{` for a plain one");
    const std::string inside = text.substr(at + 1, close - at - 1);
    const std::size_t colon = inside.find(':');
    result += look_up(inside.substr(0, colon), colon == std::string::npos ? "" : inside.substr(colon + 1));
    at = close;
  }
  return result;
}

}  // namespace

bool can_fill(const Node& text, const Facts& facts) {
  bool known = true;
  expand(text, [&](const std::string& name, const std::string&) {
    known = known && facts.contains(name);
    return "";
  });
  return known;
}

std::string fill(const Node& text, const Facts& facts) {
  return expand(text, [&](const std::string& name, const std::string& noun) {
    const auto fact = facts.find(name);
    if (fact == facts.end()) {
      std::vector<std::string> known;
      for (const auto& entry : facts) known.push_back(entry.first);
      const std::string hint = suggestion(name, known);
      throw InputError(text.place(), "unknown placeholder " + in_quotes(name) +
                                         (hint.empty() ? "; expected " + one_of(known) : hint));
    }
    if (const auto* count = std::get_if<std::int64_t>(&fact->second))
      return noun.empty() ? spell_whole(*count) : counted(*count, noun);
    if (!noun.empty())
      throw InputError(text.place(), in_quotes(name) + " is not a count, so it takes no noun");
    return std::get<std::string>(fact->second);
  });
}

}  // namespace spinlab::teach
