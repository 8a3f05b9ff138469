#include "commands/validate/study.h"

#include <algorithm>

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
        if (int{target.within.has_value()} + int{target.factor.has_value()} +
                int{target.between.has_value()} !=
            1)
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
struct Entry {
  Row row;
  std::string along;
  std::optional<double> graded_from;
  std::optional<Node> measured, over, later, target, rows;
  Node fitted = "false";
  Node quick = "false";
  Node slow = "false";
};

const Keys<Entry>& entry_keys() {
  const auto add_name = [](Entry& entry, const std::string& name) {
    entry.row.name += (entry.row.name.empty() ? "" : " ") + name;
  };
  const auto add_run = [](Entry& entry, const Node& keys) {
    entry.row.reading.point = with_keys(entry.row.reading.point.value_or(PublishedPoint()), keys);
  };
  static const auto keys =
      Keys<Entry>()
          .add("name", add_name, Text{}, "Follows the names round it")
          .add("run", add_run, Any{}, "`experiment`, `case` and keys to set, added to those round it")
          .add("over", &Entry::over, Any{}, "What differs in a ratio's denominator")
          .add("later", &Entry::later, Any{}, "A second phase: `run`, `after_ops` and `until`")
          .add(
              "figure", [](Entry& entry, Figure figure) { entry.row.reading.figure = figure; },
              Choice<Figure>{{"ops_per_s", Figure::ops_per_s},
                             {"ns_per_op", Figure::ns_per_op},
                             {"fairness", Figure::fairness},
                             {"running_share", Figure::running_share},
                             {"preemptions_per_op", Figure::preemptions_per_op},
                             {"holder_preemptions_per_op", Figure::holder_preemptions_per_op},
                             {"sleeps_per_op", Figure::sleeps_per_op},
                             {"ns_per_op_per_thread", Figure::ns_per_op_per_thread},
                             {"op_latency_mean_ns", Figure::op_latency_mean_ns},
                             {"op_latency_stddev_ns", Figure::op_latency_stddev_ns}},
              "What is compared")
          .add(
              "scale", [](Entry& entry, double scale) { entry.row.reading.scale = scale; }, Real{},
              "Converts it to the published unit")
          .add(
              "unit", [](Entry& entry, std::string unit) { entry.row.unit = std::move(unit); }, Text{},
              "That unit")
          .add(
              "note", [](Entry& entry, std::string note) { entry.row.note = std::move(note); }, Text{},
              "Shown beside rows that miss or are not graded")
          .add("along", &Entry::along, Text{}, "The key of a curve")
          .add("graded_from", &Entry::graded_from, Real{}, "The least value at which the curve is contended")
          .add(
              "lock", [](Entry& entry, std::string kind) { entry.row.lock = std::move(kind); }, Text{},
              "The kind of lock or loop, for cross-validation")
          .add(
              "host", [](Entry& entry, std::string host) { entry.row.host = std::move(host); }, Text{},
              "The real machine, if `machine` only stands in for it")
          .add("measured", &Entry::measured, Any{}, "The figure, or for a curve, one for each value")
          .add("target", &Entry::target, Any{}, "One of the study's `targets`")
          .add("fitted", &Entry::fitted, Any{}, "true, or the curve's values that a fit may see")
          .add("quick", &Entry::quick, Any{}, "Likewise, those in --quick")
          .add("slow", &Entry::slow, Any{}, "Likewise, those that wait for --full")
          .add("rows", &Entry::rows, Any{}, "Entries that share these keys");
  return keys;
}

LaterPhase read_later(const Node& map, const PublishedPoint& first,
                      const std::optional<PublishedPoint>& over) {
  const auto set_point = [&](LaterPhase& later, const Node& keys) {
    later.point = with_keys(first, keys);
    if (over) later.over = with_keys(*over, keys);
  };
  return Keys<LaterPhase>()
      .add("run", set_point, Any{}, "What differs in it", required)
      .add("after_ops", &LaterPhase::after_ops, Text{},
           "When it begins: a number, or a metric of the first phase", required)
      .add("until", &LaterPhase::until, Time{1}, "When the run ends", required)
      .read(map);
}

bool picks(const Node& choice, const std::string& value) {
  if (!choice.is_list()) return Boolean::read(choice, 0);
  return std::count(choice.items().begin(), choice.items().end(), Node(value)) > 0;
}

class RowReader {
 public:
  RowReader(std::vector<std::string> targets, std::vector<Row>& rows)
      : targets_(std::move(targets)), rows_(rows) {}

  void read_list(const Node& list, const Entry& outer) {
    for (const Node& map : list.items()) {
      Entry entry = outer;
      entry.rows.reset();
      entry.row.rivals = outer.row.name;
      entry_keys().read_into(entry, map);
      entry.row.curve = entry.row.name;
      if (entry.rows) {
        read_list(*entry.rows, entry);
      } else if (!entry.measured) {
        throw InputError(map.place(), "give `measured`, or more `rows`");
      } else if (entry.measured->is_map()) {
        for (const auto& point : entry.measured->entries()) add_curve_point(entry, point);
      } else {
        add_row(entry, *entry.measured, "");
      }
    }
  }

 private:
  void add_curve_point(Entry entry, const Node::Entry& point) {
    if (entry.along.empty()) throw InputError(point.place, "a curve needs `along`, the key that varies");
    const std::string label = " " + entry.along.substr(entry.along.rfind('.') + 1) + "=" + point.key;
    if (entry.graded_from && parse_real(point.key, point.place) < *entry.graded_from) {
      entry.target.reset();
      entry.row.lock.clear();
      entry.row.note = "This point is hardly contended, so it says little of the model, and is not graded.";
    }
    entry.row.name += label;
    entry.row.rivals += label;
    if (entry.row.reading.point) entry.row.reading.point->sets[entry.along] = point.key;
    add_row(entry, point.value, point.key);
  }

  void add_row(const Entry& entry, const Node& measured, const std::string& value) {
    Row& row = rows_.emplace_back(entry.row);
    row.measured = read_band(measured);
    row.seen = picks(entry.fitted, value);
    row.fitted = row.seen || entry.fitted.is_list();
    row.quick = picks(entry.quick, value);
    row.slow = picks(entry.slow, value);
    if (entry.target) row.target = read_choice(*entry.target, targets_);
    Reading& reading = row.reading;
    if (reading.point && entry.over) reading.over = with_keys(*reading.point, *entry.over);
    if (reading.point && entry.later) reading.later = read_later(*entry.later, *reading.point, reading.over);
  }

  std::vector<std::string> targets_;
  std::vector<Row>& rows_;
};

}  // namespace

Study read_study(const std::string& name, const Node& file) {
  std::vector<std::string> target_names;
  const auto add_targets = [&](Study& study, const auto& targets) {
    for (const auto& [key, target] : targets) {
      target_names.push_back(key);
      study.targets.push_back(target);
    }
  };
  const auto add_rows = [&](Study& study, const Node& list) {
    RowReader(target_names, study.rows).read_list(list, {});
  };
  Study study =
      Keys<Study>()
          .add("title", &Study::title, Text{}, "A heading", required)
          .add("description", &Study::description, Text{}, "The source, and what is compared", required)
          .add("targets", add_targets, Named(target_keys()), "By name", required)
          .add("ordering", &Study::ordering, ordering_keys(), "A target for entries of one list")
          .add("rows", add_rows, Any{}, "The measurements", required)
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
  std::vector<Reading> readings;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) readings.push_back(row.reading);
  }
  const ReadingBatch batch(std::move(readings), files, options.sets);
  const std::vector<Point> points = batch.points();
  RunOptions running{.jobs = options.jobs};
  if (options.on_progress)
    running.on_progress = [&](double done) {
      options.on_progress(done / static_cast<double>(points.size()));
    };
  SavedRuns unkept = SavedRuns::temporary();
  SavedRuns& saved = options.saved != nullptr ? *options.saved : unkept;
  std::vector<PlannedRun> runs;
  runs.reserve(points.size());
  for (const Point& point : points) runs.push_back({point.digest, [&point] { return point; }});
  saved.run_missing(runs, running);
  std::vector<Summary> summaries;
  summaries.reserve(runs.size());
  for (const PlannedRun& run : runs) summaries.push_back(saved.at(run.digest));
  const std::vector<Simulated> results = batch.read(points, summaries);
  auto result = results.begin();
  for (Study& study : studies) {
    for (Row& row : study.rows) row.simulated = *result++;
  }
}

}  // namespace spinlab
