#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "output/text_table.h"
#include "store/results.h"

// Results as text. Each writer reads one point at a time.
namespace spinlab {

// The few metrics that matter most, in 100 columns where the axes leave room.
void write_table(const Results& results, const Sink& out);
void write_csv(const Results& results, const Sink& out);
void write_json(const Results& results, const Sink& out);

// With only the metrics that read_columns gave.
void write_chosen_table(const Results& results, const std::vector<std::string>& metrics, const Sink& out);
void write_chosen_csv(const Results& results, const std::vector<std::string>& metrics, const Sink& out);

// For --dry-run: the points' params alone.
void write_plan_table(const Experiment& experiment, const Shard& shard, const Sink& out);
void write_plan_csv(const Experiment& experiment, const Shard& shard, const Sink& out);
void write_plan_json(const Experiment& experiment, const Shard& shard, const Sink& out);

// What every table of points starts with: the title and the shared settings, and a column for each param.
void write_heading(const Experiment& experiment, const Shard& shard, const Sink& out);
TextTable table_of_params(const Experiment& experiment);
TextTable::Row param_cells(const std::vector<PointParam>& params);

// The metrics that this experiment's points have: without a baseline, there is no speedup.
std::vector<MetricInfo> point_metrics(const Experiment& experiment);

// A CSV cell that a spreadsheet shows as text: one that it would take for a formula gains a leading '.
std::string csv_text(std::string_view text);
std::string csv_param(const PointParam& param);
// Empty where there is no figure.
std::string csv_number(double value);

}  // namespace spinlab
