#include "output/note_tally.h"

#include <fmt/format.h>

#include "engine/transformed.h"

namespace spinlab {

void NoteTally::add(const Summary& point) {
  for (const PointNote& note : point.notes) {
    Kind& kind = kinds_[note.kind];
    if (kind.points++ == 0) kind = {1, label_of(point.params), note.text};
  }
}

std::vector<std::string> NoteTally::sentences() const {
  return transformed(kinds_, [](const auto& named) {
    const auto& [name, kind] = named;
    return fmt::format("{}{}: {}{}", name, kind.points > 1 ? fmt::format(" ({} points)", kind.points) : "",
                       kind.first_label.empty() ? "" : "at " + kind.first_label + ", ", kind.first_text);
  });
}

}  // namespace spinlab
