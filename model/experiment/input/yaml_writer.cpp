// Not yaml-cpp's emitter: its layout differs between versions, and its blocks do not always read back.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/transformed.h"
#include "experiment/input/yaml.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr std::size_t widest_flow = 90;

bool is_control(char c) {
  return static_cast<unsigned char>(c) < ' ' || c == '\x7f';
}

bool can_be_plain(const std::string& text, bool in_flow) {
  if (text.empty() || lower_case(text) == "null" || text.back() == ' ' || text.back() == ':') return false;
  if (as_real(text)) return true;
  return text.find_first_of("-?:,[]{}#&*!|>'\"%@`~<= ") != 0 && text.find(": ") == std::string::npos &&
         text.find(" #") == std::string::npos && !text.starts_with("...") &&
         (!in_flow || text.find_first_of(",[]{}?:") == std::string::npos) &&
         std::none_of(text.begin(), text.end(), is_control);
}

bool can_be_block(const std::string& text) {
  return text.size() > 1 && text.ends_with('\n') && !text.ends_with("\n\n") &&
         text.find_first_of(" \t\n") != 0 && std::none_of(text.begin(), text.end(), [](char c) {
           return is_control(c) && c != '\n' && c != '\t';
         });
}

std::string scalar(const std::string& text, bool in_flow) {
  if (can_be_plain(text, in_flow)) return text;
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '\n' ? "\\n" : is_control(c) ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return result + "\"";
}

std::string flow(const Node& node) {
  if (node.is_scalar()) return scalar(node.text(), true);
  if (node.is_list()) return fmt::format("[{}]", fmt::join(transformed(node.items(), flow), ", "));
  const auto pair = [](const Node::Entry& entry) {
    return scalar(entry.key, true) + ": " + flow(entry.value);
  };
  return fmt::format("{{{}}}", fmt::join(transformed(node.entries(), pair), ", "));
}

void write_entries(std::string& out, const Node& map, const std::string& indent);

// What follows a "key:" or a "-". Anything on later lines stands at `indent`.
void write_value(std::string& out, const Node& node, const std::string& indent) {
  if (node.is_scalar() && can_be_block(node.text())) {
    out += " |\n";
    for (const char c : node.text()) {
      if (out.back() == '\n' && c != '\n') out += indent;
      out += c;
    }
  } else if (node.is_scalar()) {
    out += " " + scalar(node.text(), false) + "\n";
  } else if (const std::string line = flow(node);
             line.size() <= widest_flow && line.find("\\n") == std::string::npos) {
    out += " " + line + "\n";
  } else if (node.is_map()) {
    out += "\n";
    write_entries(out, node, indent);
  } else {
    out += "\n";
    for (const Node& item : node.items()) write_value(out += indent + "-", item, indent + "  ");
  }
}

void write_entries(std::string& out, const Node& map, const std::string& indent) {
  for (const auto& entry : map.entries())
    write_value(out += indent + scalar(entry.key, false) + ":", entry.value, indent + "  ");
}

}  // namespace

std::string to_yaml(const Node& map) {
  std::string out;
  write_entries(out, map, "");
  return out.empty() ? "{}\n" : out;
}

}  // namespace spinlab
