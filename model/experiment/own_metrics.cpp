#include "experiment/own_metrics.h"

namespace spinlab {
std::vector<OwnMetric> own_metrics_of(const Program&, const Runs&) {
  return {};
}
}  // namespace spinlab
