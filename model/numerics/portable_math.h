#pragma once

// libm's results differ in their last bits between hosts, which could change what a search finds. These use
// only arithmetic that IEEE 754 fixes, and are good to about 14 digits.
namespace spinlab {

double natural_log(double value);  // of a finite value above 0
double exponential(double power);  // for powers from -700 to 700

}  // namespace spinlab
