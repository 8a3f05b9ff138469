#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/input/file.h"
#include "experiment/runner.h"
#include "store/saved_form.h"

namespace spinlab {

// A point to run, with all its replicas. It is built only if it has to be run.
struct PlannedRun {
  std::string digest;  // of all that decides its summary
  std::function<Point()> build;
};

// Finished runs, by digest, so that any command that needs the same run again finds it. Each is appended to a
// file as it arrives, and memory holds only where it is. If the heading counts `points`, the runs are an
// experiment's own: each keeps its index and params, and can be found by its index too.
class SavedRuns {
 public:
  // Nothing if spinlab did not write the file. Lines that fail their checksums are counted and left out.
  static std::optional<SavedRuns> open(const std::string& path, bool writable);
  static SavedRuns temporary(const RunsHeading& heading = {}) { return {File::temporary(), heading}; }

  [[nodiscard]] const RunsHeading& heading() const { return heading_; }
  [[nodiscard]] std::size_t damaged_lines() const { return damaged_lines_; }
  [[nodiscard]] std::size_t size() const { return by_digest_.size(); }
  [[nodiscard]] std::size_t runs_simulated() const { return simulated_; }  // since it was opened

  [[nodiscard]] bool has(const std::string& digest) const { return by_digest_.contains(digest); }
  // It takes the index and the params of `as`, since many points can be the same run.
  [[nodiscard]] Summary at(const std::string& digest, const Point& as = {}) const;
  [[nodiscard]] bool has_point(std::size_t index) const { return by_index_[index].size > 0; }
  [[nodiscard]] Summary point(std::size_t index) const { return summary_in(text_at(by_index_[index])); }

  void add(const Summary& summary) { append(saved_line(summary)); }
  void add_all(const SavedRuns& other);
  // Lets `missing` and `missing_points` take runs from there, and not have them simulated again.
  void reuse(const SavedRuns& earlier);

  // Those that have to be simulated, each once.
  std::vector<PlannedRun> missing(const std::vector<PlannedRun>& runs);
  std::vector<std::size_t> missing_points(const Experiment& experiment, const Shard& shard);
  void run_missing(const std::vector<PlannedRun>& runs, const RunOptions& options);

  // Writes the file again in order, which makes it the same however the command went.
  void write_in_order(const RunsHeading& heading, const Sink& out) const;

 private:
  struct Extent {
    std::uint64_t offset = 0;
    std::size_t size = 0;  // without the line's end, which a copy may have turned into CRLF
  };

  SavedRuns(File file, const RunsHeading& heading)
      : file_(std::move(file)), heading_(heading), by_index_(heading.points) {}

  [[nodiscard]] std::string text_at(const Extent& line) const {
    return file_.read_at(line.offset, line.size) + "\n";
  }
  void for_each_line(const std::function<void(const std::string&)>& visit) const;
  bool note_line(std::string_view line, std::uint64_t offset);
  void append(const std::string& line);
  bool recall(const std::string& digest, const Point& as);

  File file_;
  RunsHeading heading_;
  std::map<std::string, Extent> by_digest_;
  std::vector<Extent> by_index_;
  std::unique_ptr<SavedRuns> earlier_;
  std::uint64_t end_ = 0;
  std::size_t damaged_lines_ = 0;
  std::size_t simulated_ = 0;
};

}  // namespace spinlab
