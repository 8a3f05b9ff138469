#include "commands/calibrate/borrowing.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "experiment/uncertain_keys.h"

namespace spinlab {
namespace {

constexpr auto geometry = std::to_array<std::string_view>(
    {"shape", "columns", "rows", "stops", "hop", "links", "sockets", "socket_link", "socket_caches", "homes",
     "first_home", "home_link", "cores_per_socket", "cluster_size", "smt", "core_link", "cluster_link",
     "clusters", "cores"});

std::string borrowed_source(const std::string& like_name) {
  return "estimated: as on " + like_name;
}

// "sourced: InstLatx64" becomes " (InstLatx64)", and "fitted: to X" becomes " (fitted to X)".
std::string origin_of(const std::string& source) {
  const std::size_t start = source.find_first_not_of(": ", source.find(':'));
  if (start == std::string::npos) return "";
  return (source.starts_with("fitted") ? " (fitted " : " (") + source.substr(start) + ")";
}

}  // namespace

bool is_geometry(const std::string& key) {
  constexpr std::string_view prefix = "topology.";
  if (!key.starts_with(prefix)) return false;
  const std::string inner = key.substr(prefix.size(), key.find('.', prefix.size()) - prefix.size());
  return std::ranges::count(geometry, inner) > 0;
}

Node borrowed_file(const Node& like, const std::string& like_name, const std::string& description) {
  Node file = Node::map({{"description", description}});
  Node sources;
  const std::string borrowed = borrowed_source(like_name);
  for (const Node::Entry& entry : like.entries()) {
    if (entry.key == "name" || entry.key == "description") continue;
    file.set(entry);
    if (entry.value.is_map() && entry.key != "sources" && entry.key != "ranges")
      sources.set(entry.key, borrowed);
  }
  if (const Node* known = like.find("sources")) {
    for (const Node::Entry& entry : known->entries())
      sources.set(entry.key, borrowed + origin_of(entry.value.text()));
  }
  file.set("sources", sources);
  return file;
}

bool is_borrowed(const Part& machine, const std::string& key, const std::string& like_name) {
  return source_for(machine, key).starts_with(borrowed_source(like_name));
}

void set_source(Node& file, const std::string& key, const std::string& source) {
  const auto is_inside = [&](const Node::Entry& entry) {
    return entry.key.starts_with(key + ".") && (key != "topology" || is_geometry(entry.key));
  };
  if (Node* ranges = file.find("ranges")) {
    std::erase_if(ranges->entries(), is_inside);
    ranges->erase(key);
  }
  Node& sources = file.section("sources");
  std::erase_if(sources.entries(), is_inside);
  sources.set(key, source);
}

}  // namespace spinlab
