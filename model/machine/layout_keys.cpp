#include "machine/layout_keys.h"

#include "machine/written_topology.h"
#include "settings/keys.h"

namespace spinlab {
namespace {

constexpr Time latency{0, longest_latency};
constexpr Integer stop_number{0, most_stops - 1};

// A list of small integers.
struct Numbers {
  Integer each;

  [[nodiscard]] TypeInfo describe() const { return ListOf(each).describe(); }
  [[nodiscard]] std::vector<int> read(const Node& node, double /*gigahertz*/) const {
    const std::vector<std::int64_t> numbers = ListOf(each).read(node);
    return {numbers.begin(), numbers.end()};
  }
};

Keys<WrittenPart> attachment_keys() {
  return Keys<WrittenPart>()
      .add("socket", &WrittenPart::socket, Integer{0, most_sockets - 1}, "Its socket; 0 if left out")
      .add("stop", &WrittenPart::stop, stop_number, "Its stop in that socket; 0 if left out")
      .add("link", &WrittenPart::link, latency, "Its own link, in place of core_link or cluster_link")
      .check([](WrittenPart& part, const Node& map) { part.source = map; });
}

Keys<WrittenPart> core_keys() {
  return attachment_keys()
      .add("cluster", &WrittenPart::cluster, Integer{0, most_cpus - 1},
           "Its cluster, in place of socket and stop")
      .add(
          "type", [](WrittenPart&, const std::string&) {}, Text(), "One of core_types; the first if left out")
      .add("count", &WrittenPart::count, Integer{1, most_cpus}, "How many such cores; 1 if left out")
      .add("cpus", &WrittenPart::cpus, Numbers{{0, most_cpus - 1}}, "The numbers of its hardware threads");
}

Keys<StopLink> link_keys() {
  return Keys<StopLink>()
      .add("from", &StopLink::from, stop_number, "One stop", required)
      .add("to", &StopLink::to, stop_number, "The other", required)
      .add("latency", &StopLink::latency, latency, "One way, in either direction", required);
}

const Keys<WrittenTopology>& topology_table() {
  using T = WrittenTopology;
  const Integer stops{1, most_stops};
  static const auto table =
      Keys<T>()
          .add("shape", &T::shape,
               Choice<Shape>{{"mesh", Shape::mesh}, {"ring", Shape::ring}, {"graph", Shape::graph}},
               "How a socket's stops are joined; a graph has only its links", "mesh")
          .add("columns", &T::columns, stops, "The width of a mesh, whose stops are numbered row by row", "1")
          .add("rows", &T::rows, stops, "The height of a mesh", "1")
          .add("stops", &T::stops, stops, "How many stops a ring or a graph has")
          .add("hop", &T::hop, latency, "From one stop of a mesh or a ring to the next", "0")
          .add("links", &T::links, ListOf(link_keys()), "Links between stops, besides those of the shape")
          .add("sockets", &T::sockets, Integer{1, most_sockets}, "Copies of the fabric; each is a NUMA node",
               "1")
          .add("socket_link", &T::socket_link, latency, "From a stop to the same stop in another socket", "0")
          .add("socket_caches", &T::socket_caches, Boolean(),
               "Whether a socket's own homes serve the lines that only its cores hold", "false")
          .add("homes", &T::home_stops, Numbers{stop_number},
               "The stops of a socket's homes; all if left out")
          .add("first_home", &T::first_home, stop_number,
               "Which of those is home 0; the rest follow in order")
          .add("home_link", &T::home_link, latency, "From a home to its stop", "0")
          .add("cores_per_socket", &T::cores_per_socket, Integer{1, most_cpus},
               "How many cores to spread evenly over a socket's stops; listed ones are repeated or dropped")
          .add("cluster_size", &T::cluster_size, Integer{0, most_cpus},
               "How many of those share a cache that settles transfers among them")
          .add(
              "smt", [](T& topology, std::int64_t threads) { topology.smt = static_cast<int>(threads); },
              Integer{1, 8}, "Hardware threads in each core, numbered as Linux does on x86")
          .add("core_link", &T::core_link, latency,
               "From a core to its stop, or to its cluster's cache; the mean, if each has its own link")
          .add("cluster_link", &T::cluster_link, latency,
               "From a cluster's cache to its stop; the mean, if each has its own link")
          .add("clusters", &T::listed_clusters, ListOf(attachment_keys()), "The shared caches, one by one")
          .add("cores", &T::listed_cores, ListOf(core_keys()), "The cores, one by one");
  return table;
}

}  // namespace

const TypeInfo& topology_keys() {
  return topology_table().describe();
}

Layout read_layout(const Node& topology, const std::vector<CoreType>& types) {
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const CoreType& type : types) names.push_back(type.name);
  return work_out(topology_table().read(topology, types.front().gigahertz), topology, names);
}

}  // namespace spinlab
