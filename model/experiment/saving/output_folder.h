#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "experiment/saving/file.h"

namespace spinlab {

// The folder that `--out` names. It lists what spinlab wrote there in a file called .spinlab, and never
// replaces or removes anything else, a file of ours that has since been edited included.
class OutputFolder {
 public:
  using Writer = std::function<void(const Sink&)>;

  // Makes the folder and locks it. Throws an InputError if it is in use, or one of `names` is not ours.
  OutputFolder(std::string path, const std::vector<std::string>& names);

  [[nodiscard]] std::string path_of(const std::string& name) const;
  [[nodiscard]] bool has(const std::string& name) const;

  // After a crash, the file is either as it was or complete.
  void write(const std::string& name, const Writer& writer);
  void remove(const std::string& name);

  // The same, for a file that goes on growing, which its owner must recognise by its first line.
  void write_unlisted(const std::string& name, const Writer& writer);
  [[noreturn]] void refuse_to_overwrite(const std::string& name) const;

 private:
  void read_list();
  void write_list();
  void check_ours(const std::string& name) const;
  void forget(const std::string& name);
  std::string write_draft(const std::string& draft, const Writer& writer);

  std::string path_;
  File lock_;
  std::set<std::pair<std::string, std::string>> written_;  // names and digests
};

}  // namespace spinlab
