#include "commands/validate/study.h"

#include <algorithm>
#include <array>

#include "engine/transformed.h"
#include "experiment/input/bundle.h"
#include "settings/keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr const char* studies_folder = "configs/studies";

// A number, a list of the two ends, or `unknown`.
Band read_band(const Node& node) {
  if (node == Node("unknown")) return {no_value, no_value};
  if (node.is_scalar()) return {Real{}.read(node), Real{}.read(node)};
  const std::vector<double> ends = ListOf(Real{}).read(node);
  if (ends.size() != 2) throw InputError(node.place(), "expected a number, or a list of two");
  return {std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
}

Keys<Goal> target_keys() {
  return Keys<Goal>()
      .add("says", &Goal::name, Text{}, "What is asked", required)
      .add("within", &Goal::within, Real{}, "A share of the measurement")
      .add("factor", &Goal::factor, Real{1}, "Times above or below the measurement")
      .add(
          "between", [](Goal& target, const Node& ends) { target.between = read_band(ends); }, Any{},
          "The least and the most")
      .add("median", &Goal::on_median, Boolean{}, "Judge the rows' median error, not each row")
      .add("at_least", &Goal::at_least, Real{0, 1}, "The share of rows that must meet it; all, if left out")
      .add("median_factor", &Goal::median_factor, Real{1}, "How many times off the median row may be")
      .check([](Goal& target, const Node& map) {
        const auto is_given = [&](const char* key) { return map.find(key) != nullptr; };
        if (std::ranges::count_if(std::array{"within", "factor", "between"}, is_given) != 1)
          throw InputError(map.place(), "give one of `within`, `factor` and `between`");
        if (target.on_median && !target.within) throw InputError(map.place(), "`median` needs `within`");
      });
}

Keys<Ordering> ordering_keys() {
  return Keys<Ordering>()
      .add("says", &Ordering::name, Text{}, "What is asked", required)
      .add("apart", &Ordering::apart, Real{}, "How far two measurements must differ to count", required)
      .add("at_least", &Ordering::at_least, Real{0, 1}, "The share of pairs in order", required);
}

PublishedPoint with_keys(PublishedPoint point, const Node& keys) {
  point.place = keys.place();
  for (const auto& entry : keys.entries()) {
    if (entry.key == "experiment") {
      point.experiment = entry.value.text();
    } else if (entry.key == "case") {
      point.case_name = entry.value.text();
    } else {
      point.sets[entry.key] = entry.value.text();
    }
  }
  return point;
}

// An entry of `rows`. It starts as a copy of the entry round it.
struct Entry : Row {
  std::string along;
  std::optional<double> graded_from;
  std::optional<Node> measurements, over, later, target_name, rows;
  Node fitted_at = "false";
  Node quick_at = "false";
  Node slow_at = "false";
};

const Keys<Entry>& entry_keys() {
  const auto add_name = [](Entry& entry, const std::string& name) {
    entry.name += (entry.name.empty() ? "" : " ") + name;
  };
  const auto add_run = [](Entry& entry, const Node& keys) {
    entry.reading.point = with_keys(entry.reading.point.value_or(PublishedPoint()), keys);
  };
  const auto set_figure = [](Entry& entry, const Node& name) {
    static const std::vector<std::string> names = figure_names();
    entry.reading.figure = names[read_choice(name, names)];
  };
  const auto set_scale = [](Entry& entry, double scale) { entry.reading.scale = scale; };
  static const auto keys =
      Keys<Entry>()
          .add("name", add_name, Text{}, "Follows the names round it")
          .add("run", add_run, Any{}, "`experiment`, `case` and keys to set, added to those round it")
          .add("over", &Entry::over, Any{}, "What differs in a ratio's denominator")
          .add("later", &Entry::later, Any{}, "A second phase: `run`, `after_ops` and `until`")
          .add("figure", set_figure, Any{}, "What is compared")
          .add("scale", set_scale, Real{}, "Converts it to the published unit")
          .add("unit", &Entry::unit, Text{}, "That unit")
          .add("note", &Entry::note, Text{}, "Shown beside rows that miss or are not graded")
          .add("along", &Entry::along, Text{}, "The key of a curve")
          .add("graded_from", &Entry::graded_from, Real{}, "The least value at which the curve is contended")
          .add("lock", &Entry::lock, Text{}, "The kind of lock or loop, for cross-validation")
          .add("host", &Entry::host, Text{}, "The real machine, if `machine` only stands in for it")
          .add("measured", &Entry::measurements, Any{}, "The figure, or for a curve, one for each value")
          .add("target", &Entry::target_name, Any{}, "One of the study's `targets`")
          .add("fitted", &Entry::fitted_at, Any{}, "true, or the curve's values that a fit may see")
          .add("quick", &Entry::quick_at, Any{}, "Likewise, those in --quick")
          .add("slow", &Entry::slow_at, Any{}, "Likewise, those that wait for --full")
          .add("rows", &Entry::rows, Any{}, "Entries that share these keys");
  return keys;
}

Keys<Reading> later_keys() {
  const auto set_points = [](Reading& reading, const Node& keys) {
    reading.later = with_keys(*reading.point, keys);
    if (reading.over) reading.later_over = with_keys(*reading.over, keys);
  };
  return Keys<Reading>()
      .add("run", set_points, Any{}, "What differs in it", required)
      .add("after_ops", &Reading::after_ops, Text{}, "When it begins: a number, or a metric", required)
      .add("until", &Reading::until, Time{1}, "When the run ends", required);
}

bool picks(const Node& choice, const std::string& value) {
  if (!choice.is_list()) return Boolean::read(choice, 0);
  return std::count(choice.items().begin(), choice.items().end(), Node(value)) > 0;
}

void add_row(Study& study, const Entry& entry, const Node& measured, const std::string& value) {
  Row& row = study.rows.emplace_back(entry);
  row.measured = read_band(measured);
  row.seen = picks(entry.fitted_at, value);
  row.fitted = row.seen || entry.fitted_at.is_list();
  row.quick = picks(entry.quick_at, value);
  row.slow = picks(entry.slow_at, value);
  if (entry.target_name) row.target = read_choice(*entry.target_name, study.target_names);
  Reading& reading = row.reading;
  if (reading.point && entry.over) reading.over = with_keys(*reading.point, *entry.over);
  if (reading.point && entry.later) later_keys().read_into(reading, *entry.later);
}

void add_curve_point(Study& study, Entry entry, const Node::Entry& point) {
  if (entry.along.empty()) throw InputError(point.place, "a curve needs `along`, the key that varies");
  const std::string label = " " + entry.along.substr(entry.along.rfind('.') + 1) + "=" + point.key;
  if (entry.graded_from && parse_real(point.key, point.place) < *entry.graded_from) {
    entry.target_name.reset();
    entry.lock.clear();
    entry.note = "This point is hardly contended, so it says little of the model, and is not graded.";
  }
  entry.name += label;
  entry.rivals += label;
  if (entry.reading.point) entry.reading.point->sets[entry.along] = point.key;
  add_row(study, entry, point.value, point.key);
}

void add_rows(Study& study, const Node& list, const Entry& outer) {
  for (const Node& map : list.items()) {
    Entry entry = outer;
    entry.rows.reset();
    entry.rivals = outer.name;
    entry_keys().read_into(entry, map);
    entry.curve = entry.name;
    if (entry.rows) {
      add_rows(study, *entry.rows, entry);
    } else if (!entry.measurements) {
      throw InputError(map.place(), "give `measured`, or more `rows`");
    } else if (entry.measurements->is_map()) {
      for (const auto& point : entry.measurements->entries()) add_curve_point(study, entry, point);
    } else {
      add_row(study, entry, *entry.measurements, "");
    }
  }
}

}  // namespace

Study read_study(const std::string& name, const Node& file) {
  const auto add_targets = [](Study& study, const auto& targets) {
    for (const auto& [key, target] : targets) {
      study.target_names.push_back(key);
      study.targets.push_back(target);
    }
  };
  const auto set_rows = [](Study& study, const Node& list) { add_rows(study, list, {}); };
  Study study =
      Keys<Study>()
          .add("title", &Study::title, Text{}, "A heading", required)
          .add("description", &Study::description, Text{}, "The source, and what is compared", required)
          .add("targets", add_targets, Named(target_keys()), "By name", required)
          .add("ordering", &Study::ordering, ordering_keys(), "A target for entries of one list")
          .add("rows", set_rows, Any{}, "The measurements", required)
          .read(file);
  study.name = name;
  return study;
}

std::vector<Study> load_studies(const std::vector<std::string>& names, const ProjectFiles& files) {
  const std::vector<std::string> known = bundled_names(studies_folder);
  std::vector<bool> wanted(known.size(), names.empty());
  for (const std::string& name : names) wanted[read_choice(Node(name), known)] = true;
  std::vector<Study> studies;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (wanted[i])
      studies.push_back(read_study(known[i], files.parse(studies_folder + ("/" + known[i]) + ".yaml")));
  }
  return studies;
}

void simulate_rows(std::vector<Study>& studies, const ProjectFiles& files, const ReadingOptions& options) {
  ReadingBatch batch;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) batch.add(row.reading, files, options.sets);
  }
  const std::vector<Point> points = batch.points();
  RunOptions running{.jobs = options.jobs};
  if (options.on_progress)
    running.on_progress = [&](double done) {
      options.on_progress(done / static_cast<double>(points.size()));
    };
  SavedRuns unkept = SavedRuns::temporary();
  SavedRuns& saved = options.saved != nullptr ? *options.saved : unkept;
  const auto planned = [](const Point& point) {
    return PlannedRun{point.digest, [&point] { return point; }};
  };
  saved.run_missing(transformed(points, planned), running);
  const auto summaries = transformed(points, [&](const Point& point) { return saved.at(point.digest); });
  for (Study& study : studies) {
    for (Row& row : study.rows) row.simulated = batch.read(row.reading, points, summaries);
  }
}

}  // namespace spinlab
