#pragma once

#include <map>
#include <string>

#include "settings/node.h"

namespace spinlab {

// configs/ and experiments/ as they were bundled, with any later edits, so that a fit needs no rebuild.
// Paths are as in the source tree: "configs/machines/m1.yaml".
class ProjectFiles {
 public:
  // Throws an InputError if the text is not YAML.
  void replace(const std::string& path, const std::string& text);

  // Each throws an InputError at `named_at` if there is no such file.
  [[nodiscard]] std::string text(const std::string& path, const Place& named_at = {}) const;
  [[nodiscard]] Node parse(const std::string& path, const Place& named_at = {}) const;

  // An experiment's file, in which each edited part stands in for the bundled one.
  [[nodiscard]] Node experiment(const std::string& path, const Place& named_at = {}) const;

 private:
  struct Edit {
    std::string text;
    Node tree;
  };

  std::map<std::string, Edit> edits_;
};

}  // namespace spinlab
