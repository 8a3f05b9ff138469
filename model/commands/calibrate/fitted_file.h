#pragma once

#include "commands/calibrate/borrowing.h"
#include "commands/calibrate/fabric.h"
#include "commands/calibrate/structure.h"
#include "machine/machine.h"
#include "settings/node.h"

namespace spinlab {

// `like_file`, which reads as `like`, with the fabric for its topology and the coherence times that go with
// it.
Node fitted_file(Node like_file, const Machine& like, const Cores& cores, Fabric fabric);

// "2.35ns": finer than any measurement, and coarse enough to read.
Node nanoseconds(double ns);

}  // namespace spinlab
