#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "experiment/input/file.h"

namespace spinlab {

// The folder that `--out` names. It lists what spinlab wrote there in a file called .spinlab, and never
// replaces anything else, not even a file of ours that has since been edited. New line ends are no edit.
class OutputFolder {
 public:
  using Writer = std::function<void(const Sink&)>;
  using TellAside = std::function<void(const std::string& name, const std::string& aside)>;

  // Makes the folder and locks it. Throws an InputError if it is in use.
  explicit OutputFolder(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path_of(const std::string& name) const;
  [[nodiscard]] bool has(const std::string& name) const;

  // After a crash, the file is either as it was or complete.
  void write(const std::string& name, const Writer& writer);

  // Moves the file into a new folder inside this one, the same for every call, and returns that folder's
  // path.
  std::string set_aside(const std::string& name);
  // The paths of all such folders, the latest first.
  [[nodiscard]] std::vector<std::string> folders_aside() const;

  // If the list is missing, a file that `write` would change is set aside from now on, and not refused.
  void claim_if_unlisted(TellAside tell);
  [[nodiscard]] bool is_listed(const std::string& name) const;
  void adopt(const std::string& name);  // as it now stands
  void check_ours(const std::string& name) const;

  // The same, for a file that goes on growing, which its owner must recognise by its first line.
  void write_unlisted(const std::string& name, const Writer& writer);
  [[noreturn]] void refuse_to_overwrite(const std::string& name) const;

 private:
  void read_list();
  void write_list();
  std::string write_draft(const std::string& draft, const Writer& writer);

  std::string path_;
  File lock_;
  std::string aside_;
  TellAside tell_aside_;                                   // set once the folder is claimed
  std::set<std::pair<std::string, std::string>> written_;  // names and digests
};

}  // namespace spinlab
