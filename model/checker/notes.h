#pragma once

#include <set>
#include <string>
#include <vector>

#include "checker/search/search.h"
#include "checker/trials.h"

namespace spinlab::checker {

// "file:line"
std::string place_of(const Program& program, SourceLine line);

// "a", "a and b" or "a, b and c"
std::string listed(const std::vector<std::string>& items);

// Adds a sentence for each thing that the search abstracted, bounded or assumed, unless it is there already.
void add_notes(std::vector<std::string>& notes, const Program& program, const Slice& slice,
               const SearchResult& result);

// Says which accesses and fences no execution ran, if there are any.
void add_note_on_unreached(std::vector<std::string>& notes, const Trials& trials,
                           const std::set<SiteName>& reached);

}  // namespace spinlab::checker
