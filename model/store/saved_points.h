#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "experiment/input/file.h"
#include "store/saved_form.h"

namespace spinlab {

// Finished points, kept in a file, to which each is appended as it arrives. Memory holds only where they are.
class SavedPoints {
 public:
  // Nothing if spinlab did not write the file. Damaged points are left out.
  static std::optional<SavedPoints> open(const std::string& path, bool writable);
  static SavedPoints temporary(const SavedHeading& heading);

  [[nodiscard]] const SavedHeading& heading() const { return heading_; }
  // How many lines failed their checksums.
  [[nodiscard]] std::size_t damaged_lines() const { return damaged_lines_; }
  [[nodiscard]] bool has(std::size_t index) const { return extents_[index].size > 0; }
  [[nodiscard]] Summary at(std::size_t index) const { return summary_in(line_at(index)); }
  [[nodiscard]] std::string line_at(std::size_t index) const;

  void add(const Summary& summary) { add_line(summary.index, saved_line(summary)); }
  void add_line(std::size_t index, const std::string& line);

  // Writes the file again with its points in order, which makes it the same however the run went.
  void write_in_order(const SavedHeading& heading, const Sink& out) const;

 private:
  struct Extent {
    std::uint64_t offset = 0;
    std::size_t size = 0;  // without the line's end, which a copy may have turned into CRLF
  };

  SavedPoints(File file, const SavedHeading& heading)
      : file_(std::move(file)), heading_(heading), extents_(heading.points) {}

  File file_;
  SavedHeading heading_;
  std::vector<Extent> extents_;
  std::uint64_t end_ = 0;
  std::size_t damaged_lines_ = 0;
};

}  // namespace spinlab
