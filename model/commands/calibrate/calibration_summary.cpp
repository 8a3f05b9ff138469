#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "commands/calibrate/borrowing.h"
#include "commands/calibrate/calibrate.h"
#include "numerics/quantiles.h"
#include "output/figures.h"

namespace spinlab {
namespace {

double median_handoff_ns(const Machine& machine, const Stretch& stretch, HomeId home) {
  std::vector<double> times;
  const auto cpus = static_cast<CpuId>(machine.cpus.size());
  const int stride = cpus > 128 ? 7 : 1;
  for (CpuId a = 0; a < cpus; ++a) {
    for (int b = a + 1; b < cpus; b += stride) times.push_back(stretch.handoff_ns(machine, a, b, home));
  }
  return median(std::move(times));
}

std::vector<std::string> findings_of(const Calibration& calibration) {
  const Machine& machine = calibration.machine;
  std::vector<double> medians(machine.home_count);
  for (HomeId home = 0; home < machine.home_count; ++home)
    medians[home] = median_handoff_ns(machine, calibration.stretch, home);
  std::vector<std::string> lines{
      fmt::format("Found {}, {}, {} and {}.", counted(machine.cpus.size(), "CPU"),
                  counted(machine.core_count, "core"),
                  counted(machine.site_count - machine.home_count, "cluster"),
                  counted(machine.socket_count, "socket")),
      fmt::format("The measured line is at home 0 of {}: set 'home: 0' to reproduce the matrix.",
                  machine.home_count),
      fmt::format("Median hand-off: {:.1f} ns there, and {:.1f} to {:.1f} ns over all homes.", medians[0],
                  std::ranges::min(medians), std::ranges::max(medians))};
  for (const auto& [which, errors] : {std::pair{"Fitted", calibration.fitted},
                                      {"Held out", calibration.held_out},
                                      {"Simulated", calibration.simulated}}) {
    if (errors.points == 0) continue;
    lines.push_back(fmt::format("{} hand-offs: median error {:.1f}%, 90th percentile {:.1f}%, on {}.", which,
                                100 * errors.median, 100 * errors.ninetieth_percentile,
                                counted(errors.points, "pair")));
  }
  return lines;
}

Table table_of_classes(const std::vector<ClassFit>& classes) {
  const auto share = [](double error) {
    return Table::Cell(fmt::format("{:.1f}%", 100 * error), fmt::format("{:.4f}", error));
  };
  Table table =
      Table()
          .add({"class of pair"})
          .add({"pairs", "measured ns", "model ns", "median error", "90th percentile"}, Table::right);
  for (const ClassFit& pairs : classes) {
    const std::string count = std::to_string(pairs.errors.points);
    table.rows.push_back({pairs.name,
                          {count, count},
                          figure_cell(pairs.measured_ns),
                          figure_cell(pairs.model_ns),
                          share(pairs.errors.median),
                          share(pairs.errors.ninetieth_percentile)});
  }
  return table;
}

void add_borrowed(Printout& printout, const Calibration& calibration) {
  const Node& file = calibration.file;
  std::vector<std::string> lines{fmt::format(
      "A matrix cannot show these, so they are borrowed from {}, and the errors above say nothing of them:",
      calibration.like_name)};
  const Part machine = Part::load(PartKind::machine, file);
  // "`coherence`: hold 0ns, tenure 6ns."
  const auto add_line = [&](const std::string& name, const Node& map) {
    std::vector<std::string> figures;
    for (const Node::Entry& entry : map.entries()) {
      if (is_borrowed(machine, name + "." + entry.key, calibration.like_name))
        figures.push_back(entry.key + " " + entry.value.text());
    }
    if (!figures.empty()) lines.push_back(fmt::format("`{}`: {}.", name, fmt::join(figures, ", ")));
  };
  for (const Node::Entry& type : file.find("core_types")->entries())
    add_line("core_types." + type.key, type.value);
  add_line("coherence", *file.find("coherence"));
  if (const Node* family = file.find("family"))
    lines.push_back(fmt::format("`family`: {}, which gives results their band.", family->text()));
  const bool is_x86 = calibration.machine.architecture == Architecture::x86;
  printout.notes(lines).paragraph(fmt::format(
      "Supply what you know, as in `--set gigahertz=3.5 --set '{}'`, name a nearer machine with `--like`, or "
      "measure it all with `spinlab probe`.",
      is_x86 ? "pause=160 cycles" : "isb=13ns"));
}

}  // namespace

Printout calibration_printout(const Calibration& calibration) {
  Printout printout{.data = table_of_classes(calibration.classes)};
  printout.notes(findings_of(calibration)).table(printout.data);
  printout.data.columns =
      Table()
          .add({"class", "pairs", "measured_ns", "model_ns", "median_error", "ninetieth_percentile"})
          .columns;
  if (!calibration.like_name.empty()) add_borrowed(printout, calibration);
  return printout;
}

}  // namespace spinlab
