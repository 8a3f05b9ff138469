#pragma once

#include <string>
#include <vector>

#include "checker/check.h"

namespace spinlab::checker {

// The program for one size and one build.
struct Trial {
  Size size;
  std::string build;  // "Arm with exclusives", or "Arm and x86" if they have the same code
  Target target;
  Program program;
};

struct Trials {
  std::vector<Trial> each;  // by size. A build that gives the same code as an earlier one is left out
  std::vector<std::string> notes;
};

// Throws an InputError, unless it is only some of the sizes or builds that the code rules out.
Trials compile_trials(const Request& request);

// With this as the body of loop(), in which the lock is called `guard`. Throws an InputError.
Program compile_round(const Request& request, const Target& target, const std::string& body);

// Whether a lock in one of those programs is of the kind that is being checked.
bool is_under_test(const Request& request, const LockGroup& group);

}  // namespace spinlab::checker
