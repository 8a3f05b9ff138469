#pragma once

#include <string>
#include <vector>

namespace spinlab::playground {

struct PageSources {
  std::string simulator;               // the script that tools/wasm builds
  std::string editor;                  // CodeMirror 5's folder
  std::vector<std::string> exercises;  // files, in the order of the menu
};

// Throws an InputError for a bad exercise, or one with an answer that gets the wrong verdict.
std::string playground_page(const PageSources& sources);

}  // namespace spinlab::playground
