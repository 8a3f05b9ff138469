#include "settings/input_error.h"

#include <algorithm>
#include <numeric>

#include "settings/units.h"

namespace spinlab {
namespace {

// Edit distance, in which swapping two neighbours is one slip.
std::size_t slips_between(const std::string& a, const std::string& b) {
  std::vector slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(slips[0].begin(), slips[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    slips[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      slips[i][j] = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1, slips[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
    }
  }
  return slips.back().back();
}

}  // namespace

std::string to_string(const Place& place) {
  std::string text = place.file;
  if (place.line > 0) text += ":" + std::to_string(place.line);
  if (place.line > 0 && place.column > 0) text += ":" + std::to_string(place.column);
  return text;
}

InputError::InputError(const Place& place, const std::string& cause)
    : std::runtime_error(place.file.empty() ? cause : to_string(place) + ": " + cause) {}

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t longest_name = 100;
  if (name.size() > longest_name) return "";
  std::size_t fewest = std::max<std::size_t>(1, (name.size() + 1) / 3) + 1;
  const std::string* closest = nullptr;
  for (const std::string& candidate : known) {
    const std::size_t slips =
        slips_between(lower_case(name), lower_case(candidate.substr(0, 2 * longest_name)));
    if (slips < fewest) {
      fewest = slips;
      closest = &candidate;
    }
  }
  return closest == nullptr ? "" : "; did you mean '" + *closest + "'?";
}

}  // namespace spinlab
