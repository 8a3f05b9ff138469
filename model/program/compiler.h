#pragma once

#include <functional>
#include <string>
#include <vector>

#include "program/bytecode.h"
#include "settings/input_error.h"

namespace spinlab {

// A constant that a lock or workload offers. The compiler reads the text: a number, true or false, a time,
// or else a word, which must be the default or one that the code compares the parameter with.
struct Param {
  std::string name;
  std::string text;
  Place place;
  std::string default_text;  // as the part's own definition has it, before any override
};

// A lock or a workload. A test needs only `{.code = "..."}`.
struct PartSource {
  std::string name;  // such as "ttas"; empty for an inline definition
  std::string code;
  Place place;  // of the code's first character; every later line starts in the same column
  std::vector<Param> params;
};

// Every lock takes this parameter, whether or not it lists it. Left out, it is `auto`.
inline constexpr const char* spin_hint_param = "spin_hint";

// What a program is compiled for.
struct Target {
  int threads = 1;
  int cpus = 1;     // of the whole machine: cpu_id() is below this
  int nodes = 1;    // sockets: node_id() is below this
  bool arm = true;  // or else x86
  bool llsc = false;
  double gigahertz = 1;  // for times in `cycles`
  // On x86, whether to spell out the loops that a C compiler makes of some atomics. Only costs depend on it.
  bool spells_out_loops = false;
  // Futex calls give no result, and name the whole word. Such a program is never run: its translation only
  // identifies the code that spinlab 1.0 measured.
  bool as_version_1_0 = false;
  // Whether a plain number beside a time is picoseconds, with a warning, as in an experiment that 1.0 saved.
  bool allows_plain_times = false;
};

// The code is sound, but these parameters or this lock do not suit it, as when a `require` fails.
class RuledOut : public InputError {
 public:
  using InputError::InputError;
};

// Finds the kind in `lock table: lwlock;` or the file in `include "common.yaml";`, or throws an InputError at
// `place`.
using LockResolver = std::function<PartSource(const std::string& kind, const Place& place)>;

// Inlines `lock` wherever the workload uses a lock of no stated kind. Throws InputError.
Program compile(const PartSource& workload, const PartSource& lock, const Target& target = {},
                const LockResolver& resolve = {});

}  // namespace spinlab
