#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiment/input/file.h"
#include "experiment/runner.h"
#include "store/saved_form.h"

namespace spinlab {

inline constexpr const char* runs_file = "runs.jsonl";

// A point to run, with all its replicas. It is built only if it has to be run.
struct PlannedRun {
  std::string digest;  // of all that decides its summary
  std::function<Point()> build;
};

// The first line of runs.jsonl: what `merge` needs to know of the command that wrote it.
struct RunsHeading {
  std::string command;
  std::string model;     // model_version()
  std::string question;  // a digest of the experiment and of the flags that decide the results
  Shard shard;
  int draws = 0;
  std::vector<std::string> only;
};

// The runs that a search or a sensitivity analysis has finished, by digest, so that any later command that
// needs the same run finds it. Each is appended to a file as it arrives, and memory holds only where it is.
class SavedRuns {
 public:
  // Nothing if spinlab did not write the file. Damaged runs are left out.
  static std::optional<SavedRuns> open(const std::string& path, bool writable);
  static SavedRuns temporary() { return {File::temporary(), {}}; }

  [[nodiscard]] const RunsHeading& heading() const { return heading_; }
  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] bool has(const std::string& digest) const { return lines_.contains(digest); }
  [[nodiscard]] Summary at(const std::string& digest) const;  // without its index or params

  // Those that are not saved, each once.
  [[nodiscard]] std::vector<PlannedRun> missing(const std::vector<PlannedRun>& runs) const;
  void run_missing(const std::vector<PlannedRun>& runs, const RunOptions& options);
  void add_all(const SavedRuns& other);

  // Writes the file again in order of digest, which makes it the same however the command went.
  void write_in_order(const RunsHeading& heading, const Sink& out) const;

 private:
  struct Line {
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  SavedRuns(File file, RunsHeading heading) : file_(std::move(file)), heading_(std::move(heading)) {}
  [[nodiscard]] std::string text_of(const Line& line) const { return file_.read_at(line.offset, line.size); }
  void append(const std::string& digest, const std::string& text);

  File file_;
  RunsHeading heading_;
  std::map<std::string, Line> lines_;
  std::uint64_t end_ = 0;
};

}  // namespace spinlab
