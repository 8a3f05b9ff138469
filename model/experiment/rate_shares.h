#pragma once

#include "experiment/band.h"
#include "experiment/profile.h"

namespace spinlab {

// How far the rate of these runs rests on each of rate_causes.
RateShares rate_shares(const Program& program, const Runs& runs);

}  // namespace spinlab
