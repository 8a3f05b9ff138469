#pragma once

#include <string>

#include "analysis/calibration/calibrate.h"
#include "cli/command.h"

// What `calibrate` and `probe` share.
namespace spinlab {

void declare_machine_output(Command& command, std::string& path);

// Throws an InputError, so that a bad path is found before the work is done.
void check_machine_output(const std::string& path);

// Simulates the machine against its matrix, writes its file, and prints the summary and the warnings.
void finish_calibration(Calibration calibration, const std::string& path);

}  // namespace spinlab
