#pragma once

#include "experiment/band.h"
#include "fit/families/cross_validation.h"

// The band's table, from the errors of points whose host was left out of the fit.
namespace spinlab {

// How often the band held, for hosts that neither the machines' fit nor its own had seen.
struct BandRecord {
  int points = 0;
  double inside = 0;        // a share
  double median_reach = 1;  // the factor that it allowed either way
};

struct BandFit {
  BandTable table;
  BandRecord rates;
  BandRecord speedups;
};

BandFit fit_band(const FamilyPlan& plan, const CrossValidation& result);

}  // namespace spinlab
