#pragma once

#include <optional>
#include <string>
#include <vector>

#include "machine/layout.h"
#include "settings/node.h"

namespace spinlab {

// One entry of `cores` or `clusters`. What it leaves out is `none` or empty.
struct WrittenPart {
  Node source;
  int count = 1;
  std::vector<int> cpus;
  int cluster = none;
  int socket = 0;
  int stop = 0;
  std::optional<Picoseconds> link;
};

// A `topology` as its file has it: the layout so far, and what the rest is worked out from.
struct WrittenTopology : Layout {
  int rows = 1;
  int first_home = 0;
  int cores_per_socket = 0;
  int cluster_size = 0;
  std::optional<int> smt;
  std::optional<Picoseconds> core_link;
  std::optional<Picoseconds> cluster_link;
  std::vector<WrittenPart> listed_clusters;
  std::vector<WrittenPart> listed_cores;
};

// Places and numbers every part. Throws an InputError, at a key of `source`, if they do not fit together.
Layout work_out(const WrittenTopology& written, const Node& source,
                const std::vector<std::string>& type_names);

}  // namespace spinlab
