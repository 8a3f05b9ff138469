#include "settings/input_error.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace spinlab {
namespace {

bool same_letter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

// Edit distance, in which swapping two neighbours is one slip.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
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
    const std::size_t slips = slips_between(name, candidate);
    if (slips < fewest) {
      fewest = slips;
      closest = &candidate;
    }
  }
  return closest == nullptr ? "" : "; did you mean '" + *closest + "'?";
}

}  // namespace spinlab
