#pragma once

#include "coherence/protocol.h"

namespace spinlab {
using Mesi = LineState;
}  // namespace spinlab
