#include "experiment/loading/fingerprint.h"

#include <fmt/format.h>

#include "experiment/document.h"
#include "settings/keys.h"

namespace spinlab {
namespace {

// The length keeps neighbouring texts from running together.
std::string delimited(const std::string& text) {
  return fmt::format("{}:{}", text.size(), text);
}

}  // namespace

std::string fingerprint_of(const Node& value, const TypeInfo& type) {
  if (value.is_scalar())
    return delimited(type.kind == TypeInfo::Kind::text ? value.text() : tidy(value.text()));
  const TypeInfo& inner = type.element.empty() ? type : type.element[0];
  std::string text;
  if (value.is_list()) {
    for (const Node& item : value.items()) text += fingerprint_of(item, inner);
  } else if (type.kind == TypeInfo::Kind::keys) {
    for (const KeyInfo& key : type.keys) {
      if (const Node* given = value.find(key.name))
        text += delimited(key.name) + fingerprint_of(*given, key.type);
    }
  } else {
    // Here the order can matter: the first core type is the default.
    for (const auto& entry : value.entries())
      text += delimited(entry.key) + fingerprint_of(entry.value, inner);
  }
  return "(" + text + ")";
}

std::string fingerprint_of(const Part& part) {
  const TypeInfo& type = own_keys(part.kind());
  return is_program(part.kind()) ? fingerprint_of(part.source())
                                 : fingerprint_of(with_defaults(part.body(), type), type);
}

std::string fingerprint_of(const PartSource& source) {
  std::string text = delimited(source.code);
  for (const Param& param : source.params) text += delimited(param.name) + delimited(tidy(param.text));
  return "(" + text + ")";
}

}  // namespace spinlab
