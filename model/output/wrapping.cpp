#include "output/wrapping.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include "experiment/input/text_file.h"

namespace spinlab {

std::size_t width_of(const std::string& text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
}

std::string wrapped(const std::string& text, std::size_t width) {
  std::string result;
  std::istringstream lines(printable(text, true));
  for (std::string line; std::getline(lines, line); result += '\n') {
    std::istringstream words(line);
    // The line keeps its indentation.
    std::size_t used = std::min(line.find_first_not_of(' '), line.size());
    result.append(used, ' ');
    bool is_first = true;
    for (std::string word; words >> word; used += width_of(word)) {
      if (!std::exchange(is_first, false)) {
        const bool fits = used + 1 + width_of(word) <= width;
        result += fits ? ' ' : '\n';
        used = fits ? used + 1 : 0;
      }
      result += word;
    }
  }
  return result;
}

}  // namespace spinlab
