#pragma once

#include "engine/time.h"

namespace spinlab {

enum class SchedulerKind { bare, cfs, eevdf };

struct KernelSettings {
  SchedulerKind scheduler = SchedulerKind::bare;
  Picoseconds slice_extension = 0;
};

}  // namespace spinlab
