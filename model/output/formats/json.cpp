#include "experiment/input/yaml.h"
#include "output/point_json.h"
#include "output/printout.h"

namespace spinlab {

void write_as_json(const Printout& printout, const Sink& out, std::size_t /*width*/) {
  if (printout.json) return printout.json(out);
  out(json_in_lines({{"format", file_format}, {"rows", json_of_rows(printout.data)}}));
}

}  // namespace spinlab
