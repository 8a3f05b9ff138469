#pragma once

#include <string>

#include "experiment/part.h"

// What a calibrated machine takes from another, and how its file says so.
namespace spinlab {

// Whether a dotted key says where things are, which a matrix decides afresh.
bool is_geometry(const std::string& key);

// Every figure and range of `like`, with sources that say that the figures are now estimates.
Node borrowed_file(const Node& like, const std::string& like_name, const std::string& description);

// Whether the figure of a dotted key is still the one that borrowed_file gave it.
bool is_borrowed(const Part& machine, const std::string& key, const std::string& like_name);

// Records where a dotted key's figures came from, in place of what `sources` and `ranges` said of them.
// A source or range within `topology` stays unless it is of geometry.
void set_source(Node& file, const std::string& key, const std::string& source);

}  // namespace spinlab
