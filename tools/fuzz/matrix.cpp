#include "commands/calibrate/calibrate.h"
#include "experiment/input/text_file.h"
#include "experiment/part.h"
#include "fuzz/harness.h"

namespace spinlab::fuzz {
namespace {

// Fitting is far slower than parsing, so only some small matrices are fitted.
void fit(const LatencyMatrix& latencies) {
  static const Node like = Part::load(PartKind::machine, "toy").body();
  try {
    const Calibration result = calibrate({.matrix = latencies, .origin = "fuzz", .like = like});
    require(std::ssize(result.machine.cpus) == latencies.size(), "a fitted machine has the matrix's CPUs");
  } catch (const InputError& error) {
    require(false, std::string("a matrix that parses can be fitted: ") + error.what());
  }
}

void check_matrix(const std::string& text) {
  const LatencyMatrix latencies = parse_matrix(decode_text(text, "fuzz"), "fuzz").matrix;
  require(latencies.size() >= 2 && latencies.size() <= most_matrix_cpus, "the size is in range");
  for (int a = 0; a < latencies.size(); ++a) {
    for (int b = 0; b < a; ++b) {
      const double ns = latencies.at(a, b);
      require(ns == 0 || (ns >= shortest_handoff_ns && ns <= longest_handoff_ns), "latencies are in range");
    }
  }
  if (latencies.size() <= 8 && text.size() % 8 == 0) fit(latencies);
}

std::vector<std::string> matrix_seeds() {
  return {
      ",,,,,\n7,,,,,\n40,41,,,,\n42,40,7.5,,,\n110,112,111,115,,\n113,110,112,114,8,\n",
      "\xef\xbb\xbf;;\r\n\"48,5\";;\r\n51;50,25;\r\n",
      " CPU  0  1  2\n 0  0 48 51\n 1 48  0 50\n 2 51 50  0\n",
      "Cache line offset: 0\nx,48,51\n48,x,50\n51,50,x\nCache line offset: 1\nx,9,9\n9,x,9\n9,9,x\n",
      "0,1,48\n0,2,51\n1,0,49\n1,2,50\n2,0,52\n2,1,50.5\n",
      "Median Core-to-core latency (ns):\ntoCore 0 1 9\nfromCore\n0 NaN 40 90\n1 40 NaN 91\n9 90 91 NaN\n",
  };
}

}  // namespace

const Harness matrix{"matrix", check_matrix, matrix_seeds};

}  // namespace spinlab::fuzz
