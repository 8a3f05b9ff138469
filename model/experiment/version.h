#pragma once

#include <string>
#include <string_view>

namespace spinlab {

// Such as "1.0.0".
std::string_view release_version();

// A digest of the sources that decide results. Saved points are reused only by the same model.
std::string_view model_version();

// "spinlab 1.0.0 (model 0123456789abcdef)". Saved results pass the digest of the model that ran them.
std::string version_line(std::string_view model = model_version());

}  // namespace spinlab
