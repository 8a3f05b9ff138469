#pragma once

#include <stdexcept>

namespace spinlab::checker {

// Ends a search without a verdict. what() is a sentence that says why.
class Unfinished : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace spinlab::checker
