#include "store/saved_points.h"

#include <fcntl.h>

namespace spinlab {

std::optional<SavedPoints> SavedPoints::open(const std::string& path, bool writable) {
  constexpr std::size_t longest_heading = 1024;
  File file(path, writable ? O_RDWR : O_RDONLY);
  const std::string start = file.read_at(0, longest_heading);
  const std::size_t newline = start.find('\n');
  const auto heading =
      newline == std::string::npos ? std::nullopt : heading_in(start.substr(0, newline), path);
  if (!heading) return std::nullopt;

  SavedPoints saved(std::move(file), *heading);
  const auto take = [&](std::string_view line, std::uint64_t offset) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    const auto index = point_index_in(line);
    if (index && *index < saved.extents_.size()) saved.extents_[*index] = {offset, line.size()};
    return index.has_value();
  };
  const std::string rest = saved.file_.for_each_line([&](std::string_view line, std::uint64_t offset) {
    saved.end_ = offset + line.size() + 1;
    if (!take(line, offset) && offset > 0 && line.size() > 1) ++saved.damaged_lines_;
  });
  // A kill or a full disk can leave part of a line, and an editor a whole one without its newline.
  if (take(rest, saved.end_)) saved.end_ += rest.size() + 1;
  if (writable) {
    saved.file_.truncate(saved.end_);
    saved.file_.write_at(saved.end_ - 1, "\n");
  }
  return saved;
}

SavedPoints SavedPoints::temporary(const SavedHeading& heading) {
  return {File::temporary(), heading};
}

std::string SavedPoints::line_at(std::size_t index) const {
  return file_.read_at(extents_[index].offset, extents_[index].size) + "\n";
}

void SavedPoints::add_line(std::size_t index, const std::string& line) {
  file_.write_at(end_, line);
  extents_[index] = {end_, line.size() - 1};
  end_ += line.size();
}

void SavedPoints::write_in_order(const SavedHeading& heading, const Sink& out) const {
  out(saved_line(heading));
  for (std::size_t index = 0; index < extents_.size(); ++index) {
    if (has(index)) out(line_at(index));
  }
}

}  // namespace spinlab
