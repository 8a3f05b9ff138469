#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "store/output_folder.h"
#include "store/saved_runs.h"

namespace spinlab {

// What `sensitivity --out` and `search --out` write: their runs as they finish, and then the results.
class RunsFolder {
 public:
  struct Writers {
    OutputFolder::Writer json;
    OutputFolder::Writer csv;
    OutputFolder::Writer page;  // may be empty
  };

  // Keeps the runs already there, unless another model made them, and sets aside the answer to any other
  // question. Throws an InputError, having changed nothing, if a foreign file is in the way, or the folder is
  // one of `run`'s.
  RunsFolder(const std::string& path, RunsHeading heading,
             const std::function<void(const std::string&)>& warn);

  [[nodiscard]] SavedRuns& saved() { return *saved_; }

  void write_experiment(const Experiment& experiment);
  // Puts the runs in order, and writes whichever results there are.
  void finish(const Writers& writers);

 private:
  void rewrite_runs();

  OutputFolder folder_;
  RunsHeading heading_;
  std::optional<SavedRuns> saved_;
};

// Whether `sensitivity` or `search` wrote the folder.
bool holds_runs(const std::string& folder);

}  // namespace spinlab
