// The one function that the playground's worker calls.
#include <emscripten.h>

#include <string>

#include "commands/playground/requests.h"

// The answer lasts until the next call.
extern "C" const char* answer(const char* request) {
  static std::string text;
  text = spinlab::playground::answer(request, [](double done) { EM_ASM(Module.onProgress($0), done); });
  return text.c_str();
}
