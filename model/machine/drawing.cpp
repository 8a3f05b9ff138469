#include "machine/drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace spinlab {
namespace {

struct Size {
  int width = 1;
  int height = 1;
};

using Children = std::vector<std::vector<int>>;

Children children_of(const Topology& topology) {
  Children children(topology.nodes.size());
  for (const TopologyLink& link : topology.links) {
    if (link.from >= topology.first_cache) children[link.to].push_back(link.from);
  }
  return children;
}

// Puts a node at (x, y) and its children in rows below it, and returns the room that they take.
Size place_tree(const Children& children, int node, double x, double y, Topology& topology) {
  topology.nodes[node].x = x;
  topology.nodes[node].y = y;
  std::size_t per_row = 1;
  while (per_row * per_row < children[node].size()) ++per_row;
  Size size;
  int left = 0;
  int top = 1;
  for (std::size_t i = 0; i < children[node].size(); ++i) {
    if (i % per_row == 0) {
      left = 0;
      top = size.height;
    }
    const Size child = place_tree(children, children[node][i], x + left + 0.5, y + top, topology);
    left += child.width;
    size = {std::max(size.width, left + 1), std::max(size.height, top + child.height)};
  }
  return size;
}

// Inside double quotes, where a backslash would otherwise start one of Graphviz's escapes.
std::string escaped(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    if (letter == '&') {
      result += "&amp;";
    } else {
      result += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return result;
}

}  // namespace

void place_for_drawing(const Layout& layout, Topology& topology) {
  const Children children = children_of(topology);
  Size cell;
  for (int stop = 0; stop < topology.first_cache; ++stop) {
    const Size size = place_tree(children, stop, 0, 0, topology);
    cell = {std::max(cell.width, size.width), std::max(cell.height, size.height)};
  }
  // Anything but a mesh is drawn as a loop: out along one row and back along the next.
  const bool mesh = layout.shape == Shape::mesh;
  const int columns = mesh ? layout.columns : (layout.stops + 1) / 2;
  for (int node = 0; node < topology.first_cache; ++node) {
    const int stop = node % layout.stops;
    const int row = stop / columns;
    const int column = mesh || row == 0 ? stop % columns : 2 * columns - 1 - stop;
    const int left = topology.nodes[node].socket * (columns * cell.width + 1);
    place_tree(children, node, left + column * cell.width, row * cell.height, topology);
  }
}

std::string to_dot(const Topology& topology, const std::string& title,
                   const std::vector<std::string>& core_notes) {
  constexpr std::array shapes{"point, fillcolor=black", "box3d", "cylinder", "box"};
  constexpr double inches = 1.7;
  std::string dot =
      fmt::format("graph machine {{\n  label=\"{}\"; labelloc=t; layout=neato;\n", escaped(title));
  dot += "  outputorder=edgesfirst; node [fontsize=9, style=filled, fillcolor=white];\n";
  dot += "  edge [fontsize=8, color=gray];\n";
  // A part's own link is written inside it, where it cannot cover its neighbours.
  std::vector<std::string> notes(topology.nodes.size());
  for (std::size_t core = 0; core < core_notes.size(); ++core) {
    notes[topology.first_core + core] = "\\n" + escaped(core_notes[core]);
  }
  for (const TopologyLink& link : topology.links) {
    if (!is_drawn(topology, link)) continue;
    const std::string latency = fmt::format("{} ns", static_cast<double>(link.latency) / nanosecond);
    const bool between_stops = link.from < topology.first_cache;
    if (!between_stops) notes[link.from] += "\\n" + latency;
    dot += fmt::format("  n{} -- n{} [label=\"{}\"];\n", link.from, link.to, between_stops ? latency : "");
  }
  for (std::size_t i = 0; i < topology.nodes.size(); ++i) {
    const TopologyNode& node = topology.nodes[i];
    dot +=
        fmt::format("  n{} [label=\"{}{}\", shape={}, pos=\"{:.2f},{:.2f}!\"];\n", i, label(node), notes[i],
                    shapes.at(static_cast<std::size_t>(node.kind)), node.x * inches, 0 - node.y * inches);
  }
  return dot + "}\n";
}

}  // namespace spinlab
