#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "store/output_folder.h"
#include "store/saved_runs.h"

namespace spinlab {

// The names of a folder's files. Measurements have their own, so that they can lie beside a run's results.
struct FolderLayout {
  const char* runs;
  const char* experiment = "experiment.yaml";
  const char* json = "results.json";
  const char* csv = "results.csv";
  const char* extra = "report.html";

  [[nodiscard]] std::vector<std::string> all() const { return {json, csv, extra, experiment, runs}; }
};

inline constexpr FolderLayout points_layout{"points.jsonl"};
inline constexpr FolderLayout runs_layout{"runs.jsonl"};
inline constexpr FolderLayout measured_layout{"simulated.jsonl", "measured.yaml", "measured.json",
                                              "measured.csv", "repeats.csv"};

// What `--out` names, for any command: its runs as they finish, and then its results. Nothing is deleted.
// Whatever these supersede moves to a folder inside, and the runs there are reused.
class ResultFolder {
 public:
  using Warn = std::function<void(const std::string&)>;
  using Writer = OutputFolder::Writer;

  // Keeps what is there if it answers the same question with the same model; an empty question never does.
  // Throws an InputError, having changed nothing, if a file that spinlab did not write is in the way.
  // With no path, the runs go to a temporary file and nothing else is written.
  ResultFolder(const std::optional<std::string>& path, const FolderLayout& layout, RunsHeading heading,
               Warn warn);

  [[nodiscard]] SavedRuns& runs() { return *runs_; }
  [[nodiscard]] bool is_kept() const { return folder_.has_value(); }
  [[nodiscard]] const FolderLayout& layout() const { return layout_; }

  void write(const std::string& name, const Writer& writer);
  void write_experiment(const Experiment& experiment);
  // Once every run is saved. Returns the shard whose results the folder should hold.
  Shard finish_runs();

 private:
  void open_runs();
  [[nodiscard]] std::string why_superseded() const;
  void set_aside(const std::vector<std::string>& names, const std::string& why);
  [[nodiscard]] bool holds_every_shard() const;
  void rewrite_runs();

  std::optional<OutputFolder> folder_;
  FolderLayout layout_;
  RunsHeading heading_;
  Warn warn_;
  std::optional<SavedRuns> runs_;
};

// What to tell the user of a file of runs that has damaged lines.
std::string damage_in(const std::string& path, const SavedRuns& runs);

}  // namespace spinlab
