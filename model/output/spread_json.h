#pragma once

#include <string>

#include "experiment/figure_spread.h"
#include "output/page/page.h"
#include "output/point_json.h"

namespace spinlab {

inline Json json_of_spread(const FigureSpread& spread) {
  return {{"nominal", json_of_figure(spread.nominal)},
          {"low", json_of_figure(spread.low)},
          {"high", json_of_figure(spread.high)}};
}

// An object with a line for each of its keys, and for each item of those that are lists of objects.
inline std::string json_in_lines(const Json& object) {
  std::string text;
  for (const auto& [key, value] : object.items()) {
    text += (text.empty() ? "{" : ",\n") + json_text(key) + ":";
    if (!value.is_array() || value.empty() || !value[0].is_object()) {
      text += json_text(value);
      continue;
    }
    for (const Json& item : value) text += (&item == &value[0] ? "[\n" : ",\n") + json_text(item);
    text += "\n]";
  }
  return escape_json(text) + "}\n";
}

}  // namespace spinlab
