#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checker/search/search.h"

namespace spinlab::checker {

inline constexpr const char* placement_note =
    "Assumed: each thread stays on a CPU of its own, in either of two sockets.";

// Lines by file: "mcs.yaml:12, 15 and 20".
class Lines {
 public:
  void add(const std::string& file, int line) { numbers_[file].insert(line); }
  void add(const Program& program, SourceLine line);
  [[nodiscard]] std::string text() const;

 private:
  std::map<std::string, std::set<int>> numbers_;
};

std::string lines_at(const Program& program, const std::set<int>& instructions);

// "`next` and `serving`". An array is named once, so that every size gives the same note.
std::string names_of(const Program& program, const std::set<int>& words);

// "file:line"
std::string place_of(const Program& program, SourceLine line);

// "a", "a and b" or "a, b and c"
std::string listed(const std::vector<std::string>& items);

// Unless it is there already.
void add_note(std::vector<std::string>& notes, const std::string& note);

// Adds a sentence for each thing that the search abstracted, bounded or assumed.
void add_notes(std::vector<std::string>& notes, const Program& program, const Slice& slice,
               const SearchResult& result);

}  // namespace spinlab::checker
