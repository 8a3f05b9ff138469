#pragma once

#include <functional>

#include "program/bytecode.h"

namespace spinlab::language {

// x86 has no fetch-and, -or or -xor. Where one's result is needed, this puts in its place what GCC and Clang
// emit: a load, and a loop on a CAS. `new_register` gives one that nothing else uses.
void expand_x86_atomics(Program& program, const std::function<Register()>& new_register);

}  // namespace spinlab::language
