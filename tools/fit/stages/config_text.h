#pragma once

#include <string>

#include "settings/node.h"

// Editing a part's file as text, so that its comments and layout survive. Keys are dotted, such as
// "coherence.hold" or "params.think". A failure is an InputError.
namespace spinlab {

// The first is null, and the second throws, if the file lacks the key.
const Node* find_dotted(const Node& root, const std::string& key);
const Node& node_at(const Node& root, const std::string& key);

// Replaces the key's value, which must be written in the file, and its entry in `sources`.
std::string with_value(const std::string& text, const std::string& file, const std::string& key,
                       const std::string& value, const std::string& source);

}  // namespace spinlab
