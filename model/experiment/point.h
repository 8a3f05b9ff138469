#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "simulation/run_spec.h"

namespace spinlab {

// One of the values that tell a point from the others.
struct PointParam {
  std::string key;
  std::string text;     // for people: "1.5us". Empty if the point has no such value
  std::string literal;  // for programs, unless it is plain text: "1500", "true"

  bool operator==(const PointParam&) const = default;
};

// `gigahertz` converts a time in cycles.
PointParam param_of(const std::string& key, const std::string& text, double gigahertz);

// "lock=tas threads=4"
std::string label_of(const std::vector<PointParam>& params);

struct Replica {
  int number = 0;
  Start start = Start::calm;
};

// One point of an experiment, ready to run.
struct Point {
  std::size_t index = 0;
  std::vector<PointParam> params;
  std::vector<PointParam> header;  // the keys that its workload asks to have printed, with their values
  std::vector<Replica> replicas;
  double precision = 0;  // if positive, replicas run only until the rate's relative interval is this tight
  Picoseconds max_duration = 0;  // if positive, a window that measures too little may grow to this
  std::string unsupported;       // if not empty, why the point cannot run
  std::string digest;            // of all that decides its figures; the index, params and parts' names do not
  std::string digest_in_1_0;     // if that version saved the experiment, the digest that it gave the point
  std::string family;            // of its machine, or empty. With the next, it decides the band
  bool has_fitted_workload = false;
  RunSpec shared;  // what all its replicas have in common

  [[nodiscard]] RunSpec spec(const Replica& replica) const {
    RunSpec result = shared;
    result.replica = replica.number;
    result.start = replica.start;
    return result;
  }
};

}  // namespace spinlab
