#pragma once

#include "experiment/profile.h"

// Where a point's figures are not measurements of what their names say.
namespace spinlab {

// Adds the notes and lower bounds. A short window may also make the point unsettled, and widen its interval.
void add_notes(Summary& summary, const Point& point, const Runs& runs);

}  // namespace spinlab
