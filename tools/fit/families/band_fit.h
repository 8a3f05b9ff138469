#pragma once

#include "commands/validate/accuracy.h"
#include "experiment/band.h"
#include "fit/families/cross_validation.h"

// The band's table, from the errors of points whose host was left out of the fit.
namespace spinlab {

struct BandFit {
  BandTable table;
  // Here each host's band comes from a table that was also fitted without it.
  BandRecord rates;
  BandRecord speedups;
};

BandFit fit_band(const FamilyPlan& plan, const CrossValidation& result);

}  // namespace spinlab
