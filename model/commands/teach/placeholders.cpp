#include "commands/teach/placeholders.h"

#include "commands/teach/wording.h"
#include "engine/transformed.h"
#include "settings/keys.h"

namespace spinlab::teach {
namespace {

std::string look_up(const std::string& name, const std::string& noun, const Facts& facts,
                    const Place& place) {
  const auto fact = facts.find(name);
  if (fact == facts.end()) {
    const std::vector<std::string> known = transformed(facts, &Facts::value_type::first);
    throw InputError(place, "unknown placeholder " + in_quotes(name) + choices_for(name, known));
  }
  if (const auto* count = std::get_if<std::int64_t>(&fact->second))
    return noun.empty() ? spell_whole(*count) : counted(*count, noun);
  if (!noun.empty()) throw InputError(place, in_quotes(name) + " is not a count, so it takes no noun");
  return std::get<std::string>(fact->second);
}

}  // namespace

std::string fill(const Node& node, const Facts& facts) {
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
    result += look_up(inside.substr(0, colon), colon == std::string::npos ? "" : inside.substr(colon + 1),
                      facts, node.place());
    at = close;
  }
  return result;
}

bool can_fill(const Node& text, const Facts& facts) {
  try {
    fill(text, facts);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace spinlab::teach
