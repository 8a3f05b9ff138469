#pragma once

#include <stdexcept>
#include <string>
#include <vector>

// What must hold of each parser, whatever it is given. tools/fuzz/run and tests/fuzz supply the input.
namespace spinlab::fuzz {

struct Harness {
  const char* name;
  // Throws an InputError if the parser refuses the text. Any other exception, crash or hang is a bug.
  void (*check)(const std::string& text);
  // Input that is accepted, to mutate.
  std::vector<std::string> (*seeds)();
};

extern const Harness language;
extern const Harness units;
extern const Harness matrix;
extern const Harness loader;
extern const Harness cpus;
extern const Harness search;
extern const Harness findings;

inline void require(bool condition, const std::string& property) {
  if (!condition) throw std::logic_error("it is not true that " + property);
}

}  // namespace spinlab::fuzz
