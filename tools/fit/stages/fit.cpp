#include "fit/stages/fit.h"

#include <algorithm>

#include "fit/stages/config_text.h"
#include "numerics/optimiser.h"

namespace spinlab {
namespace {

void write_value(ProjectFiles& files, const ConfigKey& where, const std::string& value,
                 const std::string& source) {
  files.replace(where.path(), with_value(files.text(where.path()), where.path(), where.key, value, source));
}

ProjectFiles files_at(const FitStage& stage, const Steps& position, ProjectFiles files) {
  for (std::size_t i = 0; i < position.size(); ++i) {
    const Parameter& parameter = stage.parameters[i];
    const ConfigKey& home = parameter.home;
    const std::string& value = parameter.values[position[i]];
    write_value(files, home, value, "fitted: to " + stage.evidence);
    for (const ConfigKey& other : parameter.carried_to) {
      const std::string origin =
          other.file == home.file ? home.key : home.file.substr(home.file.find('/') + 1);
      write_value(files, other, value, "estimated: as fitted for " + origin);
    }
  }
  return files;
}

std::vector<Study> fitted_rows(const FitStage& stage, const ProjectFiles& files) {
  std::vector<Study> studies = load_studies({stage.study}, files);
  std::erase_if(studies[0].rows, [&](const Row& row) {
    const auto names_row = [&](const std::string& start) { return row.name.starts_with(start); };
    return !row.seen || std::none_of(stage.cases.begin(), stage.cases.end(), names_row);
  });
  if (studies[0].rows.empty())
    throw InputError(stage.place, "no row that this stage names is marked `fitted`");
  return studies;
}

}  // namespace

StageResult fit_stage(const FitStage& stage, const ProjectFiles& files, int jobs) {
  std::vector<Study> studies = fitted_rows(stage, files);
  std::vector<int> sizes;
  Steps first_guess;
  for (const Parameter& parameter : stage.parameters) {
    sizes.push_back(static_cast<int>(parameter.values.size()));
    first_guess.push_back(parameter.first_guess);
  }
  const auto loss_at = [&](const Steps& position) {
    simulate_rows(studies, files_at(stage, position, files), {stage.sets, jobs});
    return loss_of(studies[0].rows);
  };
  const Found found = minimise(sizes, first_guess, stage.evaluations, loss_at);
  StageResult result{.files = files_at(stage, found.position, files),
                     .loss = loss_at(found.position),
                     .evaluations = found.evaluations};
  result.study = studies[0];
  for (std::size_t i = 0; i < sizes.size(); ++i)
    result.values.push_back(stage.parameters[i].values[found.position[i]]);
  return result;
}

}  // namespace spinlab
