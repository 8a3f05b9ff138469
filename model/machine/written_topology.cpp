#include "machine/written_topology.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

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

void spread_cores_evenly(const WrittenTopology& written, const Node& source, Layout& layout) {
  const int per_socket = written.cores_per_socket;
  check_cpu_count(std::int64_t{per_socket} * layout.sockets * written.smt,
                  source.place_of("cores_per_socket"));
  const int group_size = std::max(written.cluster_size, 1);
  refuse_if(per_socket % group_size != 0, source, "cluster_size", "must divide 'cores_per_socket'");
  const int groups = per_socket / group_size;
  for (int group = 0; group < groups * layout.sockets; ++group) {
    const int socket = group / groups;
    const int stop = group % groups * layout.stops / groups;
    const PlacedCore core{.cluster = written.cluster_size > 0 ? group : none,
                          .at = {socket, stop, written.core_link}};
    if (core.cluster != none) layout.clusters.push_back({socket, stop, written.cluster_link});
    layout.cores.insert(layout.cores.end(), group_size, core);
  }
}

Attachment attachment_of(const WrittenPart& part, Picoseconds usual_link, const Layout& layout) {
  check_number(part.socket, layout.sockets, "socket", part.source.place_of("socket"));
  check_number(part.stop, layout.stops, "stop", part.source.place_of("stop"));
  return {part.socket, part.stop, part.link.value_or(usual_link)};
}

void place_listed_cores(const WrittenTopology& written, const std::vector<std::string>& type_names,
                        Layout& layout) {
  for (const WrittenPart& cluster : written.listed_clusters) {
    layout.clusters.push_back(attachment_of(cluster, written.cluster_link, layout));
  }
  std::int64_t cpus = 0;
  for (const WrittenPart& entry : written.listed_cores) {
    PlacedCore core{{entry.cpus.begin(), entry.cpus.end()},
                    0,
                    entry.cluster,
                    attachment_of(entry, written.core_link, layout)};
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
    cpus += entry.cpus.empty() ? std::int64_t{entry.count} * written.smt : std::ssize(entry.cpus);
    check_cpu_count(cpus, entry.source.place());
    layout.cores.insert(layout.cores.end(), entry.count, core);
  }
}

// As Linux does on x86: every core's first thread, then every core's second.
void number_cpus(int smt, Layout& layout) {
  int next = 0;
  for (int thread = 0; thread < smt; ++thread) {
    for (PlacedCore& core : layout.cores) core.cpus.push_back(next++);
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

}  // namespace

Layout work_out(const WrittenTopology& written, const Node& source,
                const std::vector<std::string>& type_names) {
  Layout layout = static_cast<const Layout&>(written);
  work_out_fabric(written, source, layout);
  if (written.cores_per_socket > 0) {
    refuse_if(!written.listed_cores.empty() || !written.listed_clusters.empty(), source, "cores_per_socket",
              "places cores evenly, and this machine lists its 'cores' or 'clusters' one by one");
    spread_cores_evenly(written, source, layout);
  } else if (written.listed_cores.empty()) {
    throw InputError(source.place(),
                     "the machine has no cores: give 'cores_per_socket' or a list of 'cores'");
  } else {
    refuse_if(written.cluster_size > 0, source, "cluster_size",
              "goes with 'cores_per_socket'; list 'clusters' here");
    place_listed_cores(written, type_names, layout);
  }
  if (layout.cores.front().cpus.empty()) {
    number_cpus(written.smt, layout);
  } else {
    refuse_if(written.smt > 1, source, "smt", "cannot go with cores that list their 'cpus'");
    check_listed_cpus(written.listed_cores);
  }
  check_clusters(written, source, layout);
  return layout;
}

}  // namespace spinlab
