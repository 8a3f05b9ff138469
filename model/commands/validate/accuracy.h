#pragma once

#include <string>

#include "output/page/json.h"

// How far the model is from published measurements, as tools/fit/run last found.
namespace spinlab {

inline constexpr const char* accuracy_path = "configs/accuracy.yaml";

// That file's figures, such as ["host_left_out"]["median"].
Json read_accuracy(const std::string& yaml);
// From the bundled one.
const Json& recorded_accuracy();

std::string accuracy_sentence(const Json& accuracy = recorded_accuracy());
std::string band_sentence(const Json& accuracy = recorded_accuracy());

}  // namespace spinlab
