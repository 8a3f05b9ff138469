#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "program/compiler.h"

// Explores every execution of a lock by a few threads. Nothing here uses threads, files or the clock.
namespace spinlab::checker {

enum class MemoryModel { c11, sc };
enum class Verdict { verified, broken, unfinished };
enum class Violation { two_holders, data_race, hang, assertion };

const char* name_of(MemoryModel model);
const char* name_of(Verdict verdict);
const char* name_of(Violation violation);

inline constexpr int most_threads = 8;
inline constexpr int most_rounds = 16;
inline constexpr std::int64_t default_most_states = 5'000'000;

struct Size {
  int threads = 2;
  int rounds = 1;

  bool operator==(const Size&) const = default;
};

// "2 threads for 1 round"
std::string describe(Size size);

// What the code is compiled for.
enum class Build { arm, arm_exclusives, x86 };

struct Request {
  PartSource lock;
  // Without one, each round takes the lock in any of the ways that it offers, and releases it.
  std::optional<PartSource> workload;
  LockResolver resolve;
  bool needs_lock = true;          // or else the workload is what is checked, and need not use `lock`
  std::vector<Build> builds;       // if empty: each that differs from the others
  std::vector<Size> sizes;         // if empty: two threads for two rounds, and three for one
  bool runs_long_schedule = true;  // beyond the rounds of `sizes`, for counters that carry or wrap
  bool finds_fixes = true;         // which may take several checks of a broken lock
  MemoryModel memory = MemoryModel::c11;
  std::int64_t most_states = default_most_states;  // for each size
  // Called every few thousand states, with their number so far. Returning false ends the check, unfinished.
  std::function<bool(std::int64_t states)> progress;
};

// One thing that a thread did, in an execution that goes wrong.
struct Step {
  int thread = 0;
  SourceLine line;     // in Report::sources
  std::string action;  // load, store, update, fence, acquire, release, sleep, wake, resume or fail
  std::string text;    // such as "reads guard.word = 0 (acquire), from step 3"
  std::string word;    // that it touched, if any
  std::string order;
  std::optional<std::string> read;  // a number, or a range such as "1..99"
  std::optional<std::string> written;
  std::optional<int> saw;             // the step whose write it read, from 1; 0 is the first value
  bool is_stale = false;              // a newer write to the word existed
  std::optional<int> overwritten_by;  // the step whose earlier write comes after this one in the word's order
  int repeats = 1;
  bool is_endless = false;   // part of the loop that a hang never leaves
  bool is_too_weak = false;  // one of Report::fixes strengthens its order
};

struct SizeReport {
  Size size;
  Verdict verdict = Verdict::unfinished;
  std::int64_t states = 0;
  std::string build;  // such as "x86"
};

// A change to the order of one access or fence.
struct OrderChange {
  std::string file;
  int line = 0;
  int column = 0;
  std::string before;  // "acquire", or for a CAS with an order for failure, "acq_rel, relaxed"
  std::string after;
};

struct ChangedLine {
  std::string file;
  int line = 0;
  std::string text;  // with its indentation in the file
};

// Whether stronger orders mend a broken lock.
enum class Mend { found, impossible, unfinished };

const char* name_of(Mend mend);

struct Report {
  std::string lock;
  MemoryModel memory = MemoryModel::c11;
  Verdict verdict = Verdict::unfinished;
  std::optional<Violation> violation;
  std::string explanation;  // what went wrong, what was proved, or why the check stopped
  std::int64_t states = 0;
  std::vector<SizeReport> sizes;   // a trace belongs to the last
  std::vector<std::string> notes;  // whatever was abstracted, bounded or assumed
  std::vector<Step> trace;
  std::vector<SourceText> sources;
  std::optional<Mend> mend;
  std::vector<OrderChange> fixes;  // the least strengthening that verifies the lock
  std::vector<ChangedLine> lines;  // with those orders written in, or with those that relax() found
};

// Throws an InputError if the code does not compile, or if it would verify only because the lock is never
// used.
Report check(const Request& request);

}  // namespace spinlab::checker
