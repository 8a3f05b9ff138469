#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "experiment/summary.h"

namespace spinlab {

// The notes of many points, as one sentence for each kind.
class NoteTally {
 public:
  void add(const Summary& point);
  [[nodiscard]] std::vector<std::string> sentences() const;

 private:
  struct Kind {
    std::size_t points = 0;
    std::string first_label;
    std::string first_text;
  };

  std::map<std::string, Kind> kinds_;
};

}  // namespace spinlab
