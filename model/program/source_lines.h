#pragma once

#include <string>

#include "program/bytecode.h"

namespace spinlab {

// An instruction's file and line, and the text of that line.
std::string describe_instruction(const Program& program, int pc);

// The name of the word that holds this address.
std::string word_name(const Program& program, int address);

const LockGroup& group_of(const Program& program, LockId lock);

// "name", or "name[index]" in an array of locks.
std::string lock_name(const Program& program, LockId lock);

}  // namespace spinlab
