#pragma once

#include <string>

#include "cli/command.h"
#include "cli/output_file.h"
#include "commands/calibrate/calibrate.h"

// What `calibrate` and `probe` share.
namespace spinlab {

void declare_machine_output(Command& command, std::string& path);

// Simulates the machine against its matrix, writes its file, and prints the summary and the warnings.
void finish_calibration(Calibration calibration, const OutputFile& output);

}  // namespace spinlab
