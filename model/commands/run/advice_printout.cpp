#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "commands/run/run_printout.h"
#include "experiment/advice.h"
#include "experiment/metric_names.h"
#include "experiment/phases.h"
#include "output/figures.h"

namespace spinlab {
namespace {

// A window in which nothing finished has no rate. To the reader that is a standstill.
double throughput_of(const Metrics& metrics) {
  return std::isnan(metrics.ops_per_s) ? 0 : metrics.ops_per_s;
}

double tail_of(const Summary& point) {
  const double latency = point.metrics.op_latency_p99_ns;
  return std::isnan(latency) ? std::numeric_limits<double>::infinity() : latency;
}

std::string tail_text(const Summary& point) {
  return std::isinf(tail_of(point)) ? "unknown" : short_time(tail_of(point));
}

std::string gain_text(double before, double after) {
  return before > 0 ? fmt::format("{:+}%", std::lround(100 * (after / before - 1))) : "";
}

std::string span_text(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 3600;
  if (seconds >= 2 * hour) return fmt::format("{:.0f} hours", seconds / hour);
  if (seconds >= 10 * minute) return fmt::format("{:.0f} minutes", seconds / minute);
  return fmt::format("{:.3g} s", seconds);
}

class AdvicePage {
 public:
  AdvicePage(const Experiment& experiment, Advice advice, std::vector<Summary> points)
      : experiment_(experiment), advice_(std::move(advice)), points_(std::move(points)) {}

  Printout write() {
    std::vector<PointParam> facts = experiment_.point(own().after()).header;
    std::erase_if(
        facts, [&](const PointParam& fact) { return std::ranges::count(experiment_.constants(), fact) > 0; });
    page_.introduce(experiment_, facts);
    add_verdict();
    add_course();
    add_facts();
    add_cures();
    add_grounds();
    return std::move(page_);
  }

 private:
  using Case = Advice::Case;

  [[nodiscard]] const Case& own() const { return advice_.own; }
  [[nodiscard]] double rate(std::size_t point) const { return throughput_of(points_[point].metrics); }
  [[nodiscard]] const std::string& side(std::size_t point) const { return points_[point].params[1].text; }
  [[nodiscard]] bool is_loss(double before, double after) const {
    return after < (1 - advice_.tolerance) * before;
  }
  [[nodiscard]] bool is_hurt(const Case& one) const { return is_loss(rate(one.before), rate(one.after())); }

  // Runs are repeatable, so a case that alters nothing has the very same first replica.
  [[nodiscard]] std::vector<Case> without_repeats(std::vector<Case> cases) const {
    std::erase_if(cases, [&](const Case& one) {
      const Metrics& a = points_[one.after()].replicas.at(0).metrics;
      const Metrics& b = points_[own().after()].replicas.at(0).metrics;
      return a.ops == b.ops && a.spin_share == b.spin_share &&
             (a.ops == 0 || a.requests_per_op == b.requests_per_op);
    });
    return cases;
  }

  // What to say if the replicas of the reader's own case disagree.
  [[nodiscard]] std::string doubt() const {
    const Summary& after = points_[own().after()];
    const bool straddles = std::ranges::any_of(after.replicas, [&](const ReplicaSummary& replica) {
      return is_loss(rate(own().before), throughput_of(replica.metrics)) != is_hurt(own());
    });
    if (straddles) return " The replicas fall on both sides of that, so raise `duration`.";
    const double reach = after.metrics.ops_per_s_ci95 / after.metrics.ops_per_s;
    return reach > advice_.tolerance ? fmt::format(" The new rate's 95% interval is +-{}.", percentage(reach))
                                     : "";
  }

  [[nodiscard]] Table comparison_table(const std::string& heading) const {
    return Table().add({heading}).add({side(0), side(1), "Change"}, Table::right);
  }

  static Table::Row comparison_row(const std::string& label, double before, double after) {
    return {label, figure_cell(before), figure_cell(after), gain_text(before, after)};
  }

  [[nodiscard]] Table::Row comparison_row(const Case& one) const {
    return comparison_row(one.says, rate(one.before), rate(one.after()));
  }

  [[nodiscard]] TwoPhases phases_at(std::size_t first, std::size_t later) const {
    const double ops = metric_named(points_[own().before], advice_.later->after_ops);
    return {rate(first), std::isnan(ops) ? 0 : ops, rate(later)};
  }

  void add_verdict() {
    page_.paragraph(fmt::format(
        "{}: from {} to {}, throughput goes from {} to {} operations a second ({}), and the 99th percentile "
        "of latency from {} to {}. A loss counts if it is over {}.{}",
        is_hurt(own()) ? "EXPOSED" : "NOT EXPOSED", side(0), side(1), short_number(rate(own().before)),
        short_number(rate(own().after())), gain_text(rate(own().before), rate(own().after())),
        tail_text(points_[own().before]), tail_text(points_[own().after()]), percentage(advice_.tolerance),
        doubt()));
  }

  void add_course() {
    if (!advice_.later) return;
    const Case& later = advice_.later->phase;
    const TwoPhases before = phases_at(own().before, later.before);
    const TwoPhases after = phases_at(own().after(), later.after());
    if (before.first_ops == 0) return;
    const auto length = [](const TwoPhases& run) {
      return run.first_rate > 0 ? span_text(run.first_ops / run.first_rate) : "unknown";
    };
    Table table = comparison_table("Operations a second");
    table.rows = {
        comparison_row(own()), {"That lasts for", length(before), length(after), ""}, comparison_row(later)};
    for (const Picoseconds span : advice_.later->spans) {
      const double seconds = static_cast<double>(span) / second;
      table.rows.push_back(comparison_row("Mean over " + span_text(seconds), before.mean_rate(seconds),
                                          after.mean_rate(seconds)));
    }
    page_.heading("Over time").table(std::move(table));
  }

  void add_facts() {
    Table table = comparison_table("If instead").add({"Exposed"});
    std::vector<std::string> deciding;
    for (const Case& fact : without_repeats(advice_.facts)) {
      table.rows.emplace_back(comparison_row(fact)).emplace_back(is_hurt(fact) ? "yes" : "no");
      if (is_hurt(fact) != is_hurt(own())) deciding.push_back(fact.says);
    }
    if (advice_.facts.empty()) return;
    page_.heading("What decides it")
        .paragraph(deciding.empty()
                       ? "No one fact decides it: changing any one of those tried leaves the answer the same."
                       : fmt::format("You would {}be exposed with {}: {}.", is_hurt(own()) ? "not " : "",
                                     deciding.size() > 1 ? "any one of these" : "this alone",
                                     fmt::join(deciding, "; ")))
        .table(std::move(table));
  }

  void add_cures() {
    std::vector<Case> cures = without_repeats(advice_.cures);
    if (cures.empty() || !is_hurt(own())) return;
    std::ranges::stable_sort(cures, std::greater(), [&](const Case& cure) { return rate(cure.after()); });
    Table table = Table().add({"Cure"}).add(
        {"Rank", "Operations a second", "Against " + side(0), "Latency p99", "Rank by p99"}, Table::right);
    std::vector<std::string> steps;
    for (const Case& cure : cures) {
      const Summary& point = points_[cure.after()];
      const auto quicker = std::ranges::count_if(
          cures, [&](const Case& other) { return tail_of(points_[other.after()]) < tail_of(point); });
      table.rows.push_back({cure.name, std::to_string(table.rows.size() + 1), figure_cell(rate(cure.after())),
                            gain_text(rate(own().before), rate(cure.after())), tail_text(point),
                            std::to_string(quicker + 1)});
      steps.push_back(cure.name + ": " + cure.says);
    }
    page_.heading("Cures on " + side(1)).table(std::move(table)).notes(std::move(steps));
  }

  void add_grounds() {
    std::vector<std::string> fitted;
    const Part workload = experiment_.part(own().after(), PartKind::workload);
    for (const Node::Entry& source : workload.sources().entries()) {
      const Node* value = workload.body().find("params", source.key);
      if (value != nullptr && source.value.text().starts_with("fitted"))
        fitted.push_back(
            fmt::format("`workload.{}={}` is {}.", source.key, value->text(), source.value.text()));
    }
    if (fitted.empty() && experiment_.description().empty()) return;
    page_.heading("How far to trust it").paragraph(experiment_.description()).notes(std::move(fitted));
  }

  const Experiment& experiment_;
  Advice advice_;
  std::vector<Summary> points_;
  Printout page_;
};

}  // namespace

std::optional<Printout> advice_printout(const Results& results) {
  std::optional<Advice> advice = advice_of(results.experiment);
  if (!advice || results.shard.count > 1) return std::nullopt;
  std::vector<Summary> points;
  results.for_each([&](const Summary& point) { points.push_back(point); });
  if (std::ranges::any_of(points, [](const Summary& point) { return point.status != RunStatus::ok; }))
    return std::nullopt;
  return AdvicePage(results.experiment, std::move(*advice), std::move(points)).write();
}

}  // namespace spinlab
