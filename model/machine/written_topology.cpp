#include "machine/written_topology.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "machine/resize.h"
#include "settings/value_types.h"

namespace spinlab {
namespace {

void check_number(int number, std::size_t count, const char* noun, const Place& place) {
  if (number < static_cast<int>(count)) return;
  const std::string known =
      count == 0 ? "the machine has none" : fmt::format("they run from 0 to {}", count - 1);
  throw InputError(place, fmt::format("there is no {} {}: {}", noun, number, known));
}

void check_cpu_count(std::int64_t cpus, const Place& place) {
  if (cpus <= most_cpus) return;
  throw InputError(place,
                   fmt::format("this makes {} CPUs, and a machine may have at most {}", cpus, most_cpus));
}

// Refuses a key that would be ignored. Its default passes, since `show` writes every default out.
void refuse_if(bool ignored, const Node& source, const char* key, const char* reason) {
  if (ignored) throw InputError(source.place_of(key), fmt::format("'{}' {}", key, reason));
}

void work_out_fabric(const WrittenTopology& written, const Node& source, Layout& layout) {
  if (layout.shape == Shape::mesh) {
    refuse_if(layout.stops != 1, source, "stops",
              "is for a ring or a graph; a mesh has 'columns' and 'rows'");
    layout.stops = layout.columns * written.rows;
  } else {
    refuse_if(layout.columns != 1, source, "columns", "is for a mesh; other shapes have 'stops'");
    refuse_if(written.rows != 1, source, "rows", "is for a mesh; other shapes have 'stops'");
  }
  if (layout.stops * layout.sockets > most_stops || layout.home_stops.size() * layout.sockets > most_stops) {
    throw InputError(source.place(),
                     fmt::format("a machine may have at most {0} stops and {0} homes", most_stops));
  }
  for (std::size_t i = 0; i < layout.links.size(); ++i) {
    const Node& link = source.find("links")->items()[i];
    check_number(layout.links[i].from, layout.stops, "stop", link.place_of("from"));
    check_number(layout.links[i].to, layout.stops, "stop", link.place_of("to"));
  }
  for (const int stop : layout.home_stops) check_number(stop, layout.stops, "stop", source.place_of("homes"));
  if (layout.home_stops.empty()) {
    refuse_if(source.find("homes") != nullptr, source, "homes", "is empty, and every line needs a home");
    layout.home_stops.resize(layout.stops);
    std::iota(layout.home_stops.begin(), layout.home_stops.end(), 0);
  }
  check_number(written.first_home, layout.home_stops.size(), "home", source.place_of("first_home"));
  std::ranges::rotate(layout.home_stops, layout.home_stops.begin() + written.first_home);
}

// The last cluster of a socket takes the cores that are left over.
void spread_cores_evenly(const WrittenTopology& written, Layout& layout) {
  const int per_socket = written.cores_per_socket;
  const int group_size = std::max(written.cluster_size, 1);
  const int groups = (per_socket + group_size - 1) / group_size;
  for (int group = 0; group < groups * layout.sockets; ++group) {
    const int socket = group / groups;
    const int stop = group % groups * layout.stops / groups;
    const PlacedCore core{.cluster = written.cluster_size > 0 ? group : none,
                          .at = {socket, stop, written.core_link.value_or(0)}};
    if (core.cluster != none) layout.clusters.push_back({socket, stop, written.cluster_link.value_or(0)});
    layout.cores.insert(layout.cores.end(), std::min(group_size, per_socket - group % groups * group_size),
                        core);
  }
}

// `usual` is the link of each part that has none of its own. If all have their own, it becomes their mean.
std::vector<Attachment> attachments_of(const std::vector<WrittenPart>& parts,
                                       std::optional<Picoseconds> usual, int stops) {
  std::vector<Attachment> attachments;
  double sum = 0;
  double count = 0;
  for (const WrittenPart& part : parts) {
    check_number(part.stop, stops, "stop", part.source.place_of("stop"));
    attachments.push_back({part.socket, part.stop, part.link.value_or(usual.value_or(0))});
    sum += static_cast<double>(attachments.back().link) * part.count;
    count += part.count;
  }
  if (usual && std::ranges::all_of(parts, [](const WrittenPart& part) { return part.link.has_value(); })) {
    for (Attachment& at : attachments)
      at.link = sum == 0 ? *usual : std::llround(static_cast<double>(at.link * *usual) * count / sum);
  }
  return attachments;
}

void place_listed_cores(const WrittenTopology& written, const std::vector<std::string>& type_names,
                        Layout& layout) {
  layout.clusters = attachments_of(written.listed_clusters, written.cluster_link, layout.stops);
  const std::vector<Attachment> places =
      attachments_of(written.listed_cores, written.core_link, layout.stops);
  std::int64_t cpus = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const WrittenPart& entry = written.listed_cores[i];
    PlacedCore core{{entry.cpus.begin(), entry.cpus.end()}, 0, entry.cluster, places[i]};
    if (const Node* type = entry.source.find("type"))
      core.type = static_cast<int>(read_choice(*type, type_names));
    if (core.cluster != none) {
      check_number(core.cluster, layout.clusters.size(), "cluster", entry.source.place_of("cluster"));
      refuse_if(entry.socket != 0 || entry.stop != 0, entry.source, "cluster",
                "decides a core's socket and stop");
      core.at = {layout.clusters[core.cluster].socket, layout.clusters[core.cluster].stop, core.at.link};
    }
    refuse_if(entry.count > 1 && !entry.cpus.empty(), entry.source, "cpus",
              "names one core's CPUs, so 'count' must be 1");
    if (entry.cpus.empty() != written.listed_cores.front().cpus.empty()) {
      throw InputError(entry.source.place(), "give 'cpus' for every core or for none");
    }
    cpus += entry.cpus.empty() ? entry.count : std::ssize(entry.cpus);
    check_cpu_count(cpus, entry.source.place());
    layout.cores.insert(layout.cores.end(), entry.count, core);
  }
}

// As Linux does on x86: every core's first thread, then every core's second. Without `smt`, each core keeps
// as many threads as it has.
void number_cpus(std::optional<int> smt, const Place& place, Layout& layout) {
  std::int64_t count = 0;
  for (PlacedCore& core : layout.cores) {
    core.cpus.resize(smt.value_or(std::max<int>(static_cast<int>(core.cpus.size()), 1)));
    count += std::ssize(core.cpus);
  }
  check_cpu_count(count, place);
  for (int thread = 0, next = 0; next < count; ++thread) {
    for (PlacedCore& core : layout.cores) {
      if (thread < core.cpus.size()) core.cpus[thread] = next++;
    }
  }
}

void check_listed_cpus(const std::vector<WrittenPart>& cores) {
  std::size_t count = 0;
  for (const WrittenPart& core : cores) count += core.cpus.size();
  std::vector<bool> taken(count);
  for (const WrittenPart& core : cores) {
    for (const CpuId cpu : core.cpus) {
      const Place& place = core.source.place_of("cpus");
      check_number(cpu, count, "CPU", place);
      if (taken[cpu]) throw InputError(place, fmt::format("CPU {} is listed twice", cpu));
      taken[cpu] = true;
    }
  }
}

void check_clusters(const WrittenTopology& written, const Node& source, const Layout& layout) {
  const auto is_loose = [](const PlacedCore& core) { return core.cluster == none; };
  refuse_if(layout.socket_caches && !layout.clusters.empty() && std::ranges::any_of(layout.cores, is_loose),
            source, "socket_caches", "needs every core to be in a cluster, or none");
  for (int cluster = 0; cluster < written.listed_clusters.size(); ++cluster) {
    if (std::ranges::find(layout.cores, cluster, &PlacedCore::cluster) == layout.cores.end()) {
      throw InputError(written.listed_clusters[cluster].source.place(),
                       fmt::format("no core is in cluster {}", cluster));
    }
  }
}

std::ptrdiff_t count_in_socket(const Layout& layout, int socket) {
  return std::ranges::count_if(layout.cores,
                               [&](const PlacedCore& core) { return core.at.socket == socket; });
}

// `sockets` may leave out whole sockets, but a few cores beyond the last socket are a slip.
int count_listed_sockets(const WrittenTopology& written, const Node& source, const Layout& layout) {
  int count = 1;
  for (const auto* parts : {&written.listed_clusters, &written.listed_cores}) {
    for (const WrittenPart& part : *parts) {
      count = std::max(count, part.socket + 1);
      if (part.socket < layout.sockets) continue;
      const std::ptrdiff_t in_first = count_in_socket(layout, 0);
      if (source.find("sockets") == nullptr || in_first == 0 ||
          2 * count_in_socket(layout, part.socket) < in_first)
        check_number(part.socket, layout.sockets, "socket", part.source.place_of("socket"));
    }
  }
  return count;
}

// Returns whether `sockets`, `cores_per_socket` or `smt` differs from the list.
bool resize(const WrittenTopology& written, const Node& source, Layout& layout) {
  const int listed_sockets = count_listed_sockets(written, source, layout);
  if (listed_sockets != layout.sockets) resize_sockets(layout, listed_sockets);
  bool other_cores = false;
  for (int socket = 0; socket < layout.sockets && written.cores_per_socket > 0; ++socket)
    other_cores = other_cores || count_in_socket(layout, socket) != written.cores_per_socket;
  if (other_cores) resize_cores(layout, written.cores_per_socket);
  const auto has_other_threads = [&](const PlacedCore& core) {
    return written.smt && *written.smt != std::ssize(core.cpus);
  };
  return listed_sockets != layout.sockets || other_cores ||
         std::ranges::any_of(layout.cores, has_other_threads);
}

}  // namespace

Layout work_out(const WrittenTopology& written, const Node& source,
                const std::vector<std::string>& type_names) {
  Layout layout = static_cast<const Layout&>(written);
  work_out_fabric(written, source, layout);
  const Place& size = source.place_of(written.cores_per_socket > 0 ? "cores_per_socket" : "sockets");
  check_cpu_count(std::int64_t{written.cores_per_socket} * layout.sockets * written.smt.value_or(1), size);
  if (written.listed_cores.empty()) {
    if (written.cores_per_socket == 0)
      throw InputError(source.place(),
                       "the machine has no cores: give 'cores_per_socket' or a list of 'cores'");
    refuse_if(!written.listed_clusters.empty(), source, "clusters",
              "goes with a list of 'cores'; give 'cluster_size' here");
    spread_cores_evenly(written, layout);
    number_cpus(written.smt, size, layout);
    return layout;
  }
  refuse_if(written.cluster_size > 0, source, "cluster_size",
            "cannot go with a list of 'cores'; list 'clusters' too");
  place_listed_cores(written, type_names, layout);
  check_listed_cpus(written.listed_cores);
  check_clusters(written, source, layout);
  if (resize(written, source, layout) || layout.cores.front().cpus.empty())
    number_cpus(written.smt, size, layout);
  return layout;
}

}  // namespace spinlab
