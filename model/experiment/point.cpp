#include "experiment/point.h"

#include <fmt/format.h>

#include "experiment/document.h"
#include "settings/units.h"

namespace spinlab {
namespace {

std::string literal_of(const std::string& text, double gigahertz) {
  if (text == "true" || text == "false") return text;
  if (const auto number = as_integer(text)) return std::to_string(*number);
  if (const auto number = as_real(text)) return fmt::format("{}", *number);
  const auto time = as_time(text, gigahertz);
  if (!time) return "";
  return *time % nanosecond == 0 ? std::to_string(*time / nanosecond) : fmt::format("{}", in_ns(*time));
}

}  // namespace

PointParam param_of(const std::string& key, const std::string& text, double gigahertz) {
  return {key, text, key == case_key || is_whole_part(key) ? "" : literal_of(text, gigahertz)};
}

std::string label_of(const std::vector<PointParam>& params) {
  std::string label;
  for (const PointParam& param : params) {
    if (!param.text.empty()) label += (label.empty() ? "" : " ") + param.key + "=" + param.text;
  }
  return label;
}

}  // namespace spinlab
