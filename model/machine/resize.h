#pragma once

#include "machine/layout.h"

// Makes a larger or smaller machine from one whose cores are listed. None of these numbers the CPUs.
namespace spinlab {

// Goes from `listed` sockets to layout.sockets, by dropping the last ones or repeating them all in turn.
void resize_sockets(Layout& layout, int listed);

// Repeats or drops each socket's cores until it has `count`, in the same mix of types and in clusters of the
// same sizes, and spreads them evenly over its stops. A socket that has that many already is left alone.
void resize_cores(Layout& layout, int count);

}  // namespace spinlab
