#pragma once

#include <boost/circular_buffer.hpp>

#include "program/bytecode.h"

namespace spinlab {

// A store that its thread has passed, but that nobody can see yet.
struct BufferedStore {
  int pc = 0;
  int address = 0;
  Word value = 0;
  LockId releases = none;  // if it is the first write of a release
};

// One CPU's, oldest first. They take effect in that order.
using StoreBuffer = boost::circular_buffer<BufferedStore>;

}  // namespace spinlab
