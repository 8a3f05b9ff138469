#include "experiment/document.h"

#include <algorithm>
#include <filesystem>

#include "engine/transformed.h"
#include "experiment/advice.h"
#include "experiment/input/bundle.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/loading/changes.h"
#include "experiment/metrics.h"
#include "experiment/run_keys.h"

namespace spinlab {
namespace {

constexpr const char* not_both = "give `iterations` or `duration`, not both";

void check_key(const Node::Entry& entry, bool whole_file) {
  std::vector<std::string> known;
  for (const KeyInfo& key : experiment_keys().keys) {
    if (whole_file || is_point_key(key.name)) known.push_back(key.name);
  }
  if (part_of(entry.key) || std::count(known.begin(), known.end(), entry.key) > 0) return;
  const std::size_t dot = entry.key.find('.');
  const std::string first = entry.key.substr(0, dot);
  if (dot != std::string::npos && std::count(known.begin(), known.end(), first) > 0)
    throw InputError(entry.place, "only a machine, kernel, lock or workload takes dotted keys, and not " +
                                      in_quotes(first));
  const auto in_part = [&](PartKind kind) { return key_of(kind) + entry.key.substr(dot); };
  const std::string hint =
      dot == std::string::npos ? "" : suggestion(entry.key, transformed(part_kinds, in_part));
  if (hint.empty()) refuse_key(entry, known);
  throw InputError(entry.place, "unknown key " + in_quotes(entry.key) + hint + " Expected " + one_of(known));
}

Node checked(const Node& map, bool whole_file) {
  Node result = Node::map({}, map.place());
  for (const auto& entry : map.entries()) {
    check_key(entry, whole_file);
    if (part_of(entry.key) && !is_whole_part(entry.key)) {
      append_leaves(result.entries(), entry);
    } else if (is_point_key(entry.key) || entry.value != Node("")) {
      result.entries().push_back(entry);
    }
  }
  if (result.find("duration") != nullptr && result.find("iterations") != nullptr) {
    throw InputError(result.place_of("iterations"), not_both);
  }
  return result;
}

// A flag's value has no lines or columns.
Node placed_at(const Node& node, const Place& place) {
  if (node.is_scalar()) return {node.text(), place};
  if (node.is_list())
    return Node::list(transformed(node.items(), [&](const Node& item) { return placed_at(item, place); }),
                      place);
  Node map = Node::map({}, place);
  for (const auto& entry : node.entries())
    map.entries().push_back({entry.key, placed_at(entry.value, place), place});
  return map;
}

void erase_in(Node& file, const char* section, const std::string& key) {
  if (Node* map = file.find(section)) map->erase(key);
}

// The maps whose keys a flag overrides. Under `advice`, flags state the facts, which the cases then vary.
std::vector<Node*> file_and_cases(Node& file) {
  std::vector<Node*> maps{&file};
  if (Node* cases = file.find("cases"); cases != nullptr && file.find("advice") == nullptr) {
    for (auto& entry : cases->entries()) maps.push_back(&entry.value);
  }
  return maps;
}

// Whether `old` is one of the parts that a flag names, with overrides that must therefore stay.
bool is_named_again(const std::string& key, const Node* old, const std::vector<Node>& values) {
  if (!is_whole_part(key) || old == nullptr || !old->is_map() || old->find("name") != nullptr) return false;
  const std::string base = base_of(*part_of(key), *old);
  return !base.empty() && std::ranges::any_of(values, [&](const Node& value) {
    return base_of(*part_of(key), value) == base;
  });
}

// Removes the key from the file and from each case, since a flag with these `values` overrides them all.
void clear_key(Node& file, const Node::Entry& flag, const std::vector<Node>& values,
               std::vector<std::string>& warnings) {
  for (Node* map : file_and_cases(file)) {
    if (is_named_again(flag.key, map->find(flag.key), values)) continue;
    if (is_whole_part(flag.key)) warn_of_dropped_overrides(map->find(flag.key), flag.place, warnings);
    map->erase(flag.key);
  }
}

void drop_key(Node& file, const Node::Entry& flag, std::vector<std::string>& warnings) {
  clear_key(file, flag, {flag.value}, warnings);
  erase_in(file, "sweep", flag.key);
  erase_in(file, "baseline", flag.key);
}

// `duration` and `iterations` exclude each other, so setting one removes the other.
std::optional<std::string> rival_of(const std::string& key) {
  if (key == "duration") return "iterations";
  if (key == "iterations") return "duration";
  return std::nullopt;
}

void drop_rival(Node& file, const Node::Entry& entry, std::vector<std::string>& warnings) {
  if (const auto rival = rival_of(entry.key)) drop_key(file, {*rival, {}, entry.place}, warnings);
  // The file's own went with the window that the flag replaces.
  if (entry.key == "iterations" && !file.place_of("warmup").is_flag) file.erase("warmup");
  if (rival_of(entry.key) && !file.place_of("max_duration").is_flag) file.erase("max_duration");
}

void fold_set(Node& file, const Node::Entry& flag, std::vector<std::string>& warnings) {
  Node one;
  one.set(flag);
  one = checked(one, true);
  for (const auto& entry : one.entries()) {
    drop_key(file, entry, warnings);
    drop_rival(file, entry, warnings);
    // What is left names the same part, and takes the flag's overrides on top of its own.
    for (Node* map : file_and_cases(file)) {
      Node* kept = is_whole_part(entry.key) && entry.value.is_map() ? map->find(entry.key) : nullptr;
      if (kept == nullptr) continue;
      for (const auto& inner : entry.value.entries()) kept->set(inner);
    }
    if (file.find(entry.key) == nullptr) file.set(entry);
  }
}

void fold_sweep(Node& file, Node::Entry entry, std::vector<std::string>& warnings) {
  check_key(entry, false);
  const auto is_set = [&](const std::string& key) { return file.place_of(key).is_flag; };
  if (is_set(entry.key)) throw InputError(entry.place, in_quotes(entry.key) + " has both --set and --sweep");
  if (const auto rival = rival_of(entry.key); rival && is_set(*rival))
    throw InputError(entry.place, not_both);
  entry.value = split_at_commas(entry.value);
  clear_key(file, entry, entry.value.items(), warnings);
  drop_rival(file, entry, warnings);
  const Node* baseline = file.find("baseline", entry.key);
  const auto is_baseline = [&](const Node& value) { return is_same_value(value.text(), baseline->text()); };
  if (baseline != nullptr && std::ranges::none_of(entry.value.items(), is_baseline)) {
    warnings.push_back(entry.place.file + ": the baseline's value is not among these, so it is dropped");
    erase_in(file, "baseline", entry.key);
  }
  file.section("sweep").set(std::move(entry));
}

// A case's own name may hold a comma, so the longest run of pieces that is a name is taken first.
std::vector<std::string> case_names_in(const std::string& text, const Node& cases, const Place& place) {
  std::vector<std::string> names;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    const std::size_t nearest = std::min(text.find(',', start), text.size());
    const auto name = [&] {
      const std::string exact = text.substr(start, end - start);
      return cases.find(exact) != nullptr ? exact : trimmed(exact);
    };
    end = text.size();
    while (end > nearest && cases.find(name()) == nullptr) end = text.rfind(',', end - 1);
    if (cases.find(name()) == nullptr)
      throw InputError(place, "unknown case " + in_quotes(name()) + choices_for(name(), cases.keys()));
    names.push_back(name());
  }
  return names;
}

void keep_cases(Node& file, const std::string& text) {
  const Place place = Place::of_flag("--case " + text);
  Node* cases = file.find("cases");
  if (cases == nullptr) throw InputError(place, "this experiment has no cases");
  const std::vector<std::string> names = case_names_in(text, *cases, place);
  const auto is_dropped = [&](const std::string& name) { return std::ranges::count(names, name) == 0; };
  std::erase_if(cases->entries(), [&](const Node::Entry& entry) { return is_dropped(entry.key); });
  const Node* baseline = file.find("baseline", case_key);
  if (baseline != nullptr && is_dropped(baseline->text())) erase_in(file, "baseline", case_key);
}

// Flags may leave out the baseline, as a replay does.
void drop_tests_of_speedup(Node& file, std::vector<std::string>& warnings) {
  Node* tests = file.find("require");
  if (tests == nullptr || tests->place().is_flag) return;
  if (tests->is_scalar()) *tests = Node::list({*tests}, tests->place());
  const auto is_relative = [](const Node& test) { return needs_baseline(trimmed(test.text())); };
  if (std::erase_if(tests->items(), is_relative) > 0)
    warnings.push_back(to_string(tests->place()) +
                       ": the flags leave no baseline, so no speedup is required");
}

// Advice needs all of its cases, and one change to judge.
void drop_advice_that_flags_spoil(Node& file, const Node& written, const Overrides& overrides,
                                  std::vector<std::string>& warnings) {
  if (overrides.case_name) file.erase("advice");
  if (file.find("advice") == nullptr || sweeps_one_pair(file) || !sweeps_one_pair(written)) return;
  warnings.push_back(
      to_string(file.place_of("advice")) +
      ": the flags leave no one change to judge, so there is no advice; name its two sides as in --sweep " +
      written.find("sweep")->entries()[0].key + "=OLD,NEW");
  file.erase("advice");
}

void check_axes(Node& file) {
  if (const Node* sweep = file.find("sweep")) {
    for (const auto& entry : sweep->entries()) check_key(entry, false);
  }
  if (Node* cases = file.find("cases")) {
    for (auto& entry : cases->entries()) entry.value = point_keys_of(entry.value);
  }
}

}  // namespace

bool sets_for_any_point(const Node& file, const std::string& key) {
  const Node* cases = file.find("cases");
  const auto has_key = [&](const Node::Entry& one) { return one.value.find(key) != nullptr; };
  return file.find(key) != nullptr || file.find("sweep", key) != nullptr ||
         (cases != nullptr && cases->is_map() && std::ranges::any_of(cases->entries(), has_key));
}

// Version 1.0 marked nothing, but it wrote out its parts, and keys that people seldom write together.
Origin origin_of(const Node& file) {
  if (const Node* mark = file.find("resolved")) return Boolean::read(*mark, 0) ? Origin::saved : Origin::user;
  const auto is_written = [&](const char* key) { return sets_for_any_point(file, key); };
  const auto is_reference = [&](PartKind kind) {
    const Node* part = file.find(key_of(kind));
    return part != nullptr && (part->is_scalar() || part->find("use") != nullptr);
  };
  return std::ranges::all_of(std::array{"format", "cpus", "replicas", "seed", "start"}, is_written) &&
                 std::ranges::none_of(part_kinds, is_reference)
             ? Origin::saved_by_1_0
             : Origin::user;
}

std::string base_of(PartKind kind, const Node& reference) {
  const Node* name = reference.is_map() ? reference.find("use") : &reference;
  if (name == nullptr || !name->is_scalar() || reference.find("code") != nullptr) return "";
  if (find_bundled(folder_of(kind), name->text())) return lower_case(name->text());
  const std::string path = locate(name->text(), name->place());
  return is_file(path) ? std::filesystem::absolute(path).lexically_normal().string() : name->text();
}

std::optional<PartKind> part_of(const std::string& key) {
  for (const PartKind kind : part_kinds) {
    if (key.compare(0, key.find('.'), key_of(kind)) == 0) return kind;
  }
  return std::nullopt;
}

bool is_whole_part(const std::string& key) {
  return part_of(key) && key.find('.') == std::string::npos;
}

bool is_point_key(const std::string& key) {
  return part_of(key) || run_keys().describe().find(key) != nullptr;
}

Node point_keys_of(const Node& map) {
  return map == Node("") ? Node::map({}, map.place()) : checked(map, false);
}

Node fold_overrides(Node file, const Overrides& overrides, std::vector<std::string>& warnings) {
  file = checked(without_format(std::move(file)), true);
  check_axes(file);
  const bool written_baseline = file.find("baseline") != nullptr;
  if (overrides.case_name) keep_cases(file, *overrides.case_name);
  const Node written = file;
  for (const std::string& text : overrides.sets) fold_set(file, read_flag("--set", text), warnings);
  for (const std::string& text : overrides.sweeps) fold_sweep(file, read_flag("--sweep", text), warnings);
  if (overrides.replica) {
    const std::string number = std::to_string(*overrides.replica);
    const Place place = Place::of_flag("--replica " + number);
    fold_set(file, {"replica", Node(number, place), place}, warnings);
  }
  check_axes(file);
  for (const char* section : {"sweep", "cases", "baseline"}) {
    if (const Node* map = file.find(section); map != nullptr && map->entries().empty()) file.erase(section);
  }
  if (written_baseline && file.find("baseline") == nullptr) drop_tests_of_speedup(file, warnings);
  drop_advice_that_flags_spoil(file, written, overrides, warnings);
  if (file.find("advice") == nullptr) mark_changes(written, file);
  return file;
}

void warn_of_dropped_overrides(const Node* old, const Place& place, std::vector<std::string>& warnings) {
  if (old == nullptr || old->find("use") == nullptr || old->entries().size() == 1) return;
  const std::string warning = "replacing the part at " + to_string(old->place()) +
                              " drops the overrides beside its `use`; dotted keys would keep them";
  if (std::ranges::none_of(warnings, [&](const std::string& earlier) { return earlier.ends_with(warning); }))
    warnings.push_back(to_string(place) + ": " + warning);
}

Node::Entry read_flag(const std::string& flag, const std::string& argument) {
  const std::string text = decode_text(argument, flag);
  const Place place = Place::of_flag(flag + " " + text);
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw InputError(place, "expected KEY=VALUE");
  const std::string key = trimmed(text.substr(0, equals));
  const std::string value = trimmed(text.substr(equals + 1));
  const bool is_yaml = value.find_first_of("[{") == 0 && !holds_prose(key);
  return {key, is_yaml ? placed_at(parse_yaml(value, place.file), place) : Node(value, place), place};
}

Node split_at_commas(const Node& values) {
  if (!values.is_scalar()) return values;
  Node list = Node::list({}, values.place());
  for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = values.text().find(',', start);
    list.items().emplace_back(trimmed(values.text().substr(start, end - start)), values.place());
  }
  return list;
}

std::string tidy(const std::string& text) {
  if (const auto number = as_integer(text))
    return text.find_first_of(".x") == std::string::npos ? std::to_string(*number) : text;
  if (const auto time = as_time(text)) return *time == 0 ? "0ns" : format_time(*time);
  const std::string lower = lower_case(text);
  return lower == "true" || lower == "false" ? lower : text;
}

bool is_same_value(const std::string& a, const std::string& b) {
  return lower_case(tidy(a)) == lower_case(tidy(b));
}

bool holds_prose(const std::string& key) {
  return key == "title" || key == "description" || key == "name" || key == "code" || key == "sources";
}

}  // namespace spinlab
