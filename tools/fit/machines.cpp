#include "fit/machines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <fstream>
#include <sstream>

#include "commands/validate/accuracy.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "fit/accuracy_tables.h"
#include "fit/tree.h"
#include "output/wrapping.h"

namespace spinlab::fit {
namespace {

constexpr const char* families_path = "tools/fit/families.yaml";
constexpr const char* cache_path = SPINLAB_BINARY_DIR "/fit-cache.txt";

// A line has a key, each row's figure and shares, and a full stop, which a line that was cut short lacks.
ResultCache saved_cache() {
  ResultCache cache;
  std::ifstream file(cache_path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::size_t key = 0;
    if (!line.ends_with(" .") || !(words >> key)) continue;
    std::vector<Simulated>& rows = cache.results[key] = {};
    for (std::string figure; words >> figure && figure != ".";) {
      for (double& share : rows.emplace_back(Simulated{std::stod(figure)}).shares) {
        words >> figure;
        share = std::stod(figure);
      }
    }
  }
  cache.on_added = [](std::size_t key, const std::vector<Simulated>& rows) {
    std::string line = fmt::format("\n{}", key);
    for (const Simulated& row : rows) line += fmt::format(" {} {}", row.value, fmt::join(row.shares, " "));
    std::ofstream(cache_path, std::ios::app) << line + " .";
  };
  return cache;
}

QuickErrors quick_errors(const ProjectFiles& files, int jobs) {
  std::vector<Study> studies = load_studies({}, files);
  for (Study& study : studies)
    std::erase_if(study.rows,
                  [](const Row& row) { return !row.quick || row.lock.empty() || row.is_fairness(); });
  simulate_rows(studies, files, {.jobs = jobs});
  std::vector<Row> rows;
  for (const Study& study : studies) rows.insert(rows.end(), study.rows.begin(), study.rows.end());
  return QuickErrors::of(rows);
}

Table table_of_rows(const CrossValidation& result) {
  Table table = Table()
                    .add({"study", "row"})
                    .add({"measured", "fitted", "lock left out", "host left out"}, Table::right);
  for (std::size_t curve = 0; curve < result.fitted.size(); ++curve) {
    for (std::size_t i = 0; i < result.fitted[curve].rows.size(); ++i) {
      const Row& row = result.fitted[curve].rows[i];
      Table::Row& cells = table.rows.emplace_back(
          Table::Row{result.fitted[curve].study, row.name, figure_cell(row.measurement())});
      for (const auto* curves : {&result.fitted, &result.lock_left_out, &result.host_left_out})
        cells.push_back(figure_cell((*curves)[curve].rows[i].simulated.value));
    }
  }
  return table;
}

}  // namespace

void fit_machines(bool dry_run, int jobs) {
  const ProjectFiles files = files_on_disk();
  const FamilyPlan plan = read_family_plan(parse_yaml(read_text(families_path), families_path), files);
  ResultCache cache = saved_cache();
  const auto tell = [](const std::string& step) { fmt::print(stderr, "{}\n", step); };
  const CrossValidation result = cross_validate(plan, load_studies({}, files), files, cache, jobs, tell);
  const BandFit band = fit_band(plan, result);
  const std::string record = accuracy_file(result, band);
  const Json accuracy = read_accuracy(record);  // as the program will quote it, after rounding
  const std::vector<std::pair<std::string, Printout>> sections{
      {"errors", Printout().table(error_table(result))},
      {"parameters", parameter_tables(plan, result.families, files)},
      {"band", Printout().table(band_reaches(band.table))}};
  fmt::print("{}\n", text_of(Printout().table(table_of_rows(result))));
  for (const auto& [name, printout] : sections) fmt::print("{}\n", text_of(printout));
  fmt::print("{}", wrapped(band_sentence(accuracy)));
  if (dry_run) return;

  const ProjectFiles fitted = with_fitted_keys(plan, result, files);
  const QuickErrors quick = quick_errors(fitted, jobs);
  write_changes(files, fitted);
  write_file(accuracy_path, record + fmt::format("quick: {{median: {:.3f}, mean_log: {:.3f}}}\n",
                                                 quick.median, quick.mean_log));
  write_file(band_path, band_file(band.table));
  write_manual_section("headline", wrapped(accuracy_sentence(accuracy) + " " + band_sentence(accuracy)));
  for (const auto& [name, printout] : sections) write_manual_section(name, text_of(printout, "markdown"));
}

bool check_accuracy(int jobs) {
  const ProjectFiles files = files_on_disk();
  const Json quick = read_accuracy(files.text(accuracy_path)).at("quick");
  const QuickErrors recorded{quick.at("median"), quick.at("mean_log")};
  const QuickErrors now = quick_errors(files, jobs);
  fmt::print(
      "The quick rows have a median error of {:.3f} and a mean log error of {:.3f}; {} records {:.3f} and "
      "{:.3f}.\n",
      now.median, now.mean_log, accuracy_path, recorded.median, recorded.mean_log);
  if (!now.exceed(recorded)) return true;
  fmt::print(
      "The model has become less accurate. If that is meant, fit again with: tools/fit/run machines\n");
  return false;
}

void record_targets(const std::vector<std::string>& names, bool dry_run, int jobs) {
  const ProjectFiles files = files_on_disk();
  std::vector<Study> studies = load_studies(names, files);
  for (Study& study : studies) std::erase_if(study.rows, [](const Row& row) { return row.slow; });
  simulate_rows(studies, files, {.jobs = jobs});
  fmt::print("{}", target_table("", studies));
  if (dry_run) return;
  write_manual_section("targets", target_table(names.empty() ? "" : manual_section("targets"), studies));
}

}  // namespace spinlab::fit
