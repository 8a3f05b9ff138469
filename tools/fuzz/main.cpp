// libFuzzer's entry points. SPINLAB_FUZZ names the harness, and SPINLAB_SEEDS a folder for its seeds.
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "fuzz/harness.h"
#include "settings/input_error.h"

namespace {

const spinlab::fuzz::Harness& chosen_harness() {
  using namespace spinlab::fuzz;
  static const char* const name = std::getenv("SPINLAB_FUZZ");
  for (const Harness* harness : {&language, &units, &matrix, &loader, &cpus, &search, &findings}) {
    if (name != nullptr && std::string_view(name) == harness->name) return *harness;
  }
  throw std::invalid_argument("set SPINLAB_FUZZ to one of the harnesses that tools/fuzz/run lists");
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const folder = std::getenv("SPINLAB_SEEDS");
  if (folder == nullptr) return 0;
  int number = 0;
  for (const std::string& seed : chosen_harness().seeds()) {
    std::ofstream(std::string(folder) + "/seed-" + std::to_string(number++), std::ios::binary) << seed;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    chosen_harness().check({bytes, bytes + size});
  } catch (const spinlab::InputError& error) {
    spinlab::fuzz::require(*error.what() != '\0', "a refusal has a cause");
  }
  return 0;
}
