#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "checker/code/local_run.h"
#include "checker/sites.h"

namespace spinlab::checker {

// What of the locks' code some execution ran, over all trials.
class Coverage {
 public:
  void add(const Request& request, const Program& program, const Slice& slice, const RunLog& log);

  // Whether a thread took the lock under test. For a kind that is no lock, any function but setup() counts.
  [[nodiscard]] bool is_lock_used() const { return is_lock_used_; }
  // Whether the site is in the code that is being checked: the lock's own, or else the workload's.
  [[nodiscard]] bool is_in_subject(const Request& request, const SiteName& site) const;
  [[nodiscard]] bool is_reached(const SiteName& site) const { return reached_.contains(site); }

  // Names the functions that never ran, and the accesses and fences that never did.
  void add_notes(std::vector<std::string>& notes, const Trials& trials) const;

  // The sites whose orders a function that never ran may rely on, each with that function's name.
  [[nodiscard]] std::map<SiteName, std::string> sites_needed_by_the_rest(const Request& request,
                                                                         const Trials& trials) const;

 private:
  struct Function {
    int parameters = 0;
    bool is_under_test = false;
    bool ran = false;
  };

  std::map<std::pair<std::string, std::string>, Function> functions_;  // by the lock's kind, and name
  std::map<std::string, std::set<std::string>> sources_;               // of each kind
  std::set<SiteName> reached_;
  bool is_lock_used_ = false;
};

}  // namespace spinlab::checker
