// The one function that the playground's worker calls.
#include <string>

#include "commands/playground/requests.h"

extern "C" void report_progress(double done);  // in imports.js

// The answer lasts until the next call.
extern "C" const char* answer(const char* request) {
  static std::string text;
  text = spinlab::playground::answer(request, report_progress);
  return text.c_str();
}
