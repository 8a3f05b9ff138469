#pragma once

#include "calibration/fabric.h"
#include "calibration/structure.h"
#include "machine/machine.h"
#include "settings/node.h"

namespace spinlab {

// `like_file`, which reads as `like`, with the fabric for its topology and the coherence times that go with
// it.
Node fitted_file(Node like_file, const Machine& like, const Cores& cores, Fabric fabric);

// Records in `sources` where a dotted key's figures came from, in place of what it said of them.
void set_source(Node& file, const std::string& key, const std::string& source);

// "2.35ns": finer than any measurement, and coarse enough to read.
Node nanoseconds(double ns);

}  // namespace spinlab
