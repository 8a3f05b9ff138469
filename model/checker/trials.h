#pragma once

#include <compare>
#include <set>
#include <string>
#include <vector>

#include "checker/check.h"

namespace spinlab::checker {

// The program for one size.
struct Trial {
  Size size;
  Program program;
};

// An order site, named so that it is the same in every trial.
struct SiteName {
  std::string source;
  int line = 0;
  int column = 0;

  auto operator<=>(const SiteName&) const = default;
};

SiteName site_name(const Program& program, const OrderSite& site);

struct Trials {
  std::vector<Trial> each;
  std::vector<std::string> notes;
};

// Throws an InputError, unless it is only some of the default sizes that the code rules out.
Trials compile_trials(const Request& request);

// What check() does once it has compiled. It adds to `reached` the sites that some execution ran.
Report check_trials(const Request& request, const Trials& trials, std::set<SiteName>& reached);

}  // namespace spinlab::checker
