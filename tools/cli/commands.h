#pragma once

#include "cli/command.h"

// Each is in the file of its command's name, and listed in main.cpp.
namespace spinlab {

void declare_run(Command& command);
void declare_sensitivity(Command& command);
void declare_search(Command& command);
void declare_explain(Command& command);
void declare_trace(Command& command);
void declare_teach(Command& command);
void declare_grade(Command& command);
void declare_list(Command& command);
void declare_show(Command& command);
void declare_compare(Command& command);
void declare_merge(Command& command);
void declare_calibrate(Command& command);
void declare_check(Command& command);
void declare_measure(Command& command);
void declare_probe(Command& command);
void declare_validate(Command& command);

}  // namespace spinlab
