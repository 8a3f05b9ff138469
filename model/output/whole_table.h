#pragma once

#include <string>
#include <vector>

#include "experiment/figure_spread.h"
#include "output/text_table.h"

namespace spinlab {

// The heading and the rows, without the columns that are empty.
std::string whole_table(TextTable table, const std::vector<TextTable::Row>& rows);

// Each is empty for no_value.
std::string short_figure(double value, const char* unit);              // "1.42x"
std::string range_text(const FigureSpread& spread, const char* unit);  // "0.510..1.42x"

}  // namespace spinlab
