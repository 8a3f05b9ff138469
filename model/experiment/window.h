#pragma once

#include "experiment/profile.h"

// Whether a point's window was long enough to measure its rate, and how long it should be if not.
namespace spinlab {

// With fewer operations than this for each thread, a count can be off by over 3%.
inline constexpr double enough_operations = 30;

double operations_of_each_thread(const Point& point, const Runs& runs);

// Operations that finish in bunches are counted a whole bunch at a time, and alike in every replica. Those
// that a lock spaces out evenly are counted well, however few each thread does.
bool finish_in_bunches(const Point& point, const Runs& runs);

// Whether so few operations fit in the window that more replicas would not mend the rate.
bool is_window_short(const Point& point, const Runs& runs);

// Whether the operations that straddle the window's ends bias the rate by more than its interval shows, and
// by over 1%, or half of the point's `precision`.
bool is_miscounted(const Point& point, const Runs& runs);

// The `duration` with which to run the point again, or 0 if this one will do or is the longest allowed.
Picoseconds longer_window(const Point& point, const Runs& runs);

// The point's `duration` times up to `factor`, or 0 if it may not even double. `steps` is how many requests
// and operations a replica made: they stand for host time, which a result must not depend on.
Picoseconds lengthened_window(const Point& point, double factor, double steps);

}  // namespace spinlab
