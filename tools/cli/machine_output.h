#pragma once

#include <string>

#include "cli/output_file.h"
#include "commands/calibrate/calibrate.h"
#include "commands/probe/learn.h"

// What `calibrate`, `probe` and `measure` share.
namespace spinlab {

// Measures and fits, showing progress.
probe::LearntMachine probe_this_host(int jobs);

// Simulates the machine against its matrix, writes its file, and prints `preface`, the summary and the
// warnings.
void finish_calibration(Calibration calibration, const OutputFile& output, const std::string& format,
                        const std::string& preface = "");

}  // namespace spinlab
