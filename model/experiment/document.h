#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiment/part.h"
#include "settings/units.h"

// An experiment file as a tree: checking its shape, and folding the command line into it.
namespace spinlab {

// What a command line adds to an experiment.
struct Overrides {
  std::vector<std::string> sets;         // KEY=VALUE
  std::vector<std::string> sweeps;       // KEY=A,B,C
  std::optional<std::string> case_name;  // or several, between commas
  std::optional<int> replica;
  // Whether these pick one of many settings, as a search's do. A key that is idle here may matter in another.
  bool is_one_of_many = false;
};

// Whether the file has the key at its top, in its sweep or in a case.
bool sets_for_any_point(const Node& file, const std::string& key);

// Who wrote an experiment file. What spinlab saved must open again, so it is never refused for a likely
// mistake.
enum class Origin { user, saved, saved_by_1_0 };
Origin origin_of(const Node& file);

// The axis that `cases` makes.
inline constexpr const char* case_key = "case";

// The part that "lock" or "lock.limit" belongs to.
std::optional<PartKind> part_of(const std::string& key);
// Whether the key is "lock", say, and not "lock.limit" or "threads".
bool is_whole_part(const std::string& key);
// Whether a key of the file can differ from point to point.
bool is_point_key(const std::string& key);

// Checks the keys of a case or of a workload's defaults, and flattens `a.b: {c: 1}` to `a.b.c: 1`.
Node point_keys_of(const Node& map);

// The file as if the overrides had been written into it.
Node fold_overrides(Node file, const Overrides& overrides, std::vector<std::string>& warnings);

// The part that a reference names, the same however it is spelt: "mcs" for `MCS` and for `{use: mcs, ...}`,
// and a file's path. Empty for a reference that has code of its own, or no `use`.
std::string base_of(PartKind kind, const Node& reference);

// Warns if `old`, which the key at `place` replaces, had overrides under a `use`.
void warn_of_dropped_overrides(const Node* old, const Place& place, std::vector<std::string>& warnings);

// The KEY=VALUE that follows a flag such as "--set". Throws an InputError.
Node::Entry read_flag(const std::string& flag, const std::string& argument);

// A scalar's pieces as a list. Anything else is returned as it is.
Node split_at_commas(const Node& values);

// The usual spelling of a value: "50ns" for "50 ns", "1000" for "1_000", and "true" for "True".
std::string tidy(const std::string& text);
// Whether two values differ only in their spelling.
bool is_same_value(const std::string& a, const std::string& b);
// Whether the value under this key is prose or code, and so never a number.
bool holds_prose(const std::string& key);

}  // namespace spinlab
