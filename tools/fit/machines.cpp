#include "fit/machines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <fstream>
#include <sstream>

#include "commands/validate/grading.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "fit/accuracy_tables.h"
#include "fit/tree.h"
#include "output/text_table.h"

namespace spinlab::fit {
namespace {

constexpr const char* families_path = "tools/fit/families.yaml";
constexpr const char* cache_path = SPINLAB_BINARY_DIR "/fit-cache.txt";

// A line has a key, its values and a full stop, which a line that was cut short lacks.
ResultCache saved_cache() {
  ResultCache cache;
  std::ifstream file(cache_path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::size_t key = 0;
    if (!line.ends_with(" .") || !(words >> key)) continue;
    std::vector<double>& values = cache.results[key] = {};
    for (std::string word; words >> word && word != ".";) values.push_back(std::stod(word));
  }
  cache.on_added = [](std::size_t key, const std::vector<double>& values) {
    std::ofstream(cache_path, std::ios::app) << fmt::format("\n{} {} .", key, fmt::join(values, " "));
  };
  return cache;
}

QuickErrors quick_errors(const ProjectFiles& files, int jobs) {
  std::vector<Study> studies = load_studies({}, files);
  for (Study& study : studies)
    std::erase_if(study.rows,
                  [](const Row& row) { return !row.quick || row.lock.empty() || row.is_fairness(); });
  simulate_rows(studies, files, {.jobs = jobs});
  RowBlock all;
  for (const Study& study : studies) all.rows.insert(all.rows.end(), study.rows.begin(), study.rows.end());
  return {errors_of({all}).median, loss_of(all.rows)};
}

void print_rows(const CrossValidation& result) {
  fmt::print("measured, and simulated when fitted, with the lock left out, and with the host left out:\n");
  for (std::size_t block = 0; block < result.fitted.size(); ++block) {
    for (std::size_t i = 0; i < result.fitted[block].rows.size(); ++i) {
      const Row& row = result.fitted[block].rows[i];
      fmt::print("  {} {}: {:.4g} {:.4g} {:.4g} {:.4g}\n", result.fitted[block].study, row.name,
                 row.measurement(), row.simulated.value, result.lock_left_out[block].rows[i].simulated.value,
                 result.host_left_out[block].rows[i].simulated.value);
    }
  }
}

}  // namespace

void fit_machines(bool dry_run, int jobs) {
  const FamilyPlan plan = read_family_plan(parse_yaml(read_text(families_path), families_path));
  const ProjectFiles files = files_on_disk();
  ResultCache cache = saved_cache();
  const auto tell = [](const std::string& step) { fmt::print(stderr, "{}\n", step); };
  const CrossValidation result = cross_validate(plan, load_studies({}, files), files, cache, {jobs, tell});
  print_rows(result);
  const std::string errors = error_tables(result);
  const std::string parameters = parameter_table(plan, result.families);
  fmt::print("\n{}\n{}", errors, parameters);
  if (dry_run) return;

  const ProjectFiles fitted = with_fitted_machines(plan, result.families, files);
  const RecordedAccuracy accuracy{errors_of(result.fitted), errors_of(result.lock_left_out),
                                  errors_of(result.host_left_out), quick_errors(fitted, jobs)};
  const std::string record = accuracy_file(accuracy);
  write_changes(files, fitted);
  write_file(accuracy_path, record);
  write_manual_section("headline",
                       wrapped(accuracy_sentence(read_accuracy(parse_yaml(record, accuracy_path)))));
  write_manual_section("errors", errors);
  write_manual_section("parameters", parameters);
}

bool check_accuracy(int jobs) {
  const ProjectFiles files = files_on_disk();
  const QuickErrors recorded = read_accuracy(files.parse(accuracy_path)).quick;
  const QuickErrors now = quick_errors(files, jobs);
  fmt::print(
      "The quick rows have a median error of {:.3f} and a mean log error of {:.3f}; {} records {:.3f} and "
      "{:.3f}.\n",
      now.median, now.mean_log, accuracy_path, recorded.median, recorded.mean_log);
  if (!is_worse(now, recorded)) return true;
  fmt::print(
      "The model has become less accurate. If that is meant, fit again with: tools/fit/run machines\n");
  return false;
}

void record_targets(const std::vector<std::string>& names, int jobs) {
  const ProjectFiles files = files_on_disk();
  std::vector<Study> studies = load_studies(names, files);
  for (Study& study : studies) std::erase_if(study.rows, [](const Row& row) { return row.slow; });
  simulate_rows(studies, files, {.jobs = jobs});
  fmt::print("{}", target_table("", studies));
  write_manual_section("targets", target_table(names.empty() ? "" : manual_section("targets"), studies));
}

}  // namespace spinlab::fit
