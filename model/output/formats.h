#pragma once

#include <string>

#include "output/text_table.h"

namespace spinlab {

// A CSV cell that a spreadsheet shows as text.
std::string csv_text(const std::string& text);

}  // namespace spinlab
