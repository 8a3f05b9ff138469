#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "settings/units.h"

namespace spinlab {
namespace {

constexpr std::size_t most_expanded_bytes = 64 << 20;
constexpr const char* tab_cause = "this line is indented with a tab; YAML allows only spaces";

// What a subtree costs, so that an alias can be refused before it is copied.
struct Size {
  std::size_t values = 0;
  std::size_t bytes = 0;
  std::size_t depth = 0;
};

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// Builds nodes from the parser's events, since yaml-cpp's own tree hides duplicate keys and has no limits.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& text, const std::string& file) : text_(text), file_(file) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\n') line_starts_.push_back(at + 1);
    }
  }

  std::optional<Node> root;

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (open_.empty()) return;
    const Open& parent = open_.back();
    if (parent.key && parent.key_follows_digit_and_comma) {
      throw InputError(parent.key->place(),
                       "a comma splits this number; write a decimal point (1.5), thousands as 1_000, and a "
                       "list as [0, 1]");
    }
    add_scalar(Node("", parent.key ? parent.key->place() : place_of(mark)), anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    require_utf8(value, place_of(mark));
    const std::size_t at = offset_of(mark);
    if (!open_.empty() && !open_.back().key) {
      open_.back().key_follows_digit_and_comma = at >= 2 && at < text_.size() && is_digit(text_[at]) &&
                                                 text_[at - 1] == ',' && is_digit(text_[at - 2]);
    }
    add_scalar(Node(value, place_of_text(mark)), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      throw InputError(place_of(mark), "an alias cannot stand inside its own anchor");
    const auto& [node, size] = found->second;
    spend(size, place_of(mark));
    add(node, size, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::list({}, place_of(mark)), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::map({}, place_of(mark)), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    Size size;
    std::optional<Node> key;  // read, and waiting for its value
    bool key_follows_digit_and_comma = false;
    std::map<std::string, int> key_lines;
    std::vector<Node> merged;
  };

  [[nodiscard]] Place place_of(const YAML::Mark& mark) const {
    return {file_, mark.line + 1, mark.column + 1};
  }

  [[nodiscard]] std::size_t offset_of(const YAML::Mark& mark) const {
    const std::size_t line = std::min<std::size_t>(mark.line, line_starts_.size() - 1);
    return std::min(line_starts_[line] + mark.column, text_.size());
  }

  // The mark is at a scalar's anchor, tag, quote or block header; errors in `code` need its first character.
  [[nodiscard]] Place place_of_text(const YAML::Mark& mark) const {
    const std::size_t start = offset_of(mark);
    std::size_t at = start;
    while (text_[at] == '&' || text_[at] == '!') {
      at = std::min(text_.find_first_not_of(' ', text_.find_first_of(" \n", at)), text_.size());
    }
    Place place = place_of(mark);
    if (text_[at] == '|' || text_[at] == '>') {
      const std::size_t first = text_.find_first_not_of(" \n", text_.find('\n', at));
      if (first != std::string::npos)
        place = {file_, place.line + 1, static_cast<int>(first - text_.rfind('\n', first))};
    } else {
      place.column += static_cast<int>(at - start) + (text_[at] == '"' || text_[at] == '\'' ? 1 : 0);
    }
    return place;
  }

  void spend(const Size& size, const Place& place) {
    spent_.values += size.values;
    spent_.bytes += size.bytes;
    if (spent_.values > most_yaml_values || spent_.bytes > most_expanded_bytes) {
      throw InputError(
          place, fmt::format("with its aliases expanded, this file is over the limit of {} values or {} MiB",
                             most_yaml_values, most_expanded_bytes >> 20));
    }
    if (open_.size() + size.depth > most_nesting) {
      throw InputError(place, fmt::format("this is nested deeper than the limit of {} levels", most_nesting));
    }
  }

  void add_scalar(Node node, YAML::anchor_t anchor) {
    const Size size{1, node.text().size(), 0};
    spend(size, node.place());
    add(std::move(node), size, anchor);
  }

  void open(Node node, YAML::anchor_t anchor) {
    const Size size{1, 0, 1};
    spend(size, node.place());
    open_.push_back({std::move(node), anchor, size});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (Node& source : done.merged) {
      for (Node::Entry& entry : source.entries()) {
        if (done.key_lines.emplace(entry.key, 0).second) done.node.entries().push_back(std::move(entry));
      }
    }
    // Keys are found by a linear search; only `cases`, which a script may write, is never searched.
    const bool is_cases = open_.size() == 1 && open_[0].key == Node("cases");
    if (done.key_lines.size() > most_keys && !is_cases) {
      throw InputError(done.node.place(), fmt::format("this map is over the limit of {} keys", most_keys));
    }
    add(std::move(done.node), done.size, done.anchor);
  }

  void add(Node node, const Size& size, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      spend(size, node.place());
      anchors_[anchor] = {node, size};
    }
    if (open_.empty()) {
      if (root)
        throw InputError(node.place(), "a second YAML document starts here; a file may hold only one");
      root = std::move(node);
      return;
    }
    Open& parent = open_.back();
    parent.size = {parent.size.values + size.values, parent.size.bytes + size.bytes,
                   std::max(parent.size.depth, size.depth + 1)};
    if (parent.node.is_list()) {
      parent.node.items().push_back(std::move(node));
    } else if (parent.key) {
      add_entry(parent, {parent.key->text(), std::move(node), parent.key->place()});
      parent.key.reset();
    } else {
      parent.key = std::move(node);
    }
  }

  static void add_entry(Open& map, Node::Entry entry) {
    if (entry.key == "<<") {
      if (!entry.value.is_list()) entry.value = Node::list({entry.value});
      for (Node& source : entry.value.items()) map.merged.push_back(std::move(source));
      return;
    }
    const auto [first, is_new] = map.key_lines.emplace(entry.key, entry.place.line);
    if (!is_new) {
      throw InputError(entry.place, fmt::format("duplicate key {}: it is already on line {}",
                                                in_quotes(entry.key), first->second));
    }
    map.node.entries().push_back(std::move(entry));
  }

  const std::string& text_;
  std::vector<std::size_t> line_starts_{0};
  const std::string& file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, std::pair<Node, Size>> anchors_;
  Size spent_;
};

// A tab may follow the spaces that indent `code`, so it is blamed only at a line's start or a syntax error.
void refuse_tabs(const std::string& text, const std::string& file, int line_in_error) {
  std::istringstream lines(text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::size_t content = line.find_first_not_of(" \t");
    const std::size_t tab = line.find('\t');
    if (content == std::string::npos || line[content] == '#' || tab > content) continue;
    if (tab == 0 || number == line_in_error)
      throw InputError({file, number, static_cast<int>(tab) + 1}, tab_cause);
  }
}

// Text copied from a web page has no-break spaces where YAML needs plain ones.
std::string with_plain_spaces(const std::string& text) {
  constexpr std::string_view no_break = "\u00a0";
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_layout =
        plain.empty() || plain.back() == '\n' || plain.back() == ' ' || plain.back() == ':';
    const bool is_no_break = is_layout && text.compare(at, no_break.size(), no_break) == 0;
    plain += is_no_break ? ' ' : text[at];
    if (is_no_break) at += no_break.size() - 1;
  }
  return plain;
}

// The parser reads a whole line of brackets before it reports anything, so those must be counted first.
void refuse_too_many_brackets(const std::string& text, const std::string& file) {
  if (std::count_if(text.begin(), text.end(), [](char c) { return c == '[' || c == '{' || c == ','; }) >
      most_yaml_values) {
    throw InputError({file},
                     fmt::format("this file is over the limit of {} values, or of {} levels of nesting",
                                 most_yaml_values, most_nesting));
  }
}

}  // namespace

Node read_yaml(const std::string& location, const Place& named_at) {
  return parse_yaml(read_bytes(location, named_at), location);
}

Node parse_yaml(const std::string& bytes, const std::string& file) {
  // yaml-cpp decodes UTF-16 and UTF-32, which YAML marks by a zero among the first four bytes. Our own checks
  // look only at ASCII, which is what remains of those encodings without their other bytes.
  const bool is_wide = bytes.find('\0') < 4;
  std::string ascii = is_wide ? bytes : "";
  std::erase_if(ascii, [](unsigned char byte) { return byte == 0 || byte > 0x7f; });
  const std::string text =
      is_wide ? with_plain_line_ends(ascii) : with_plain_spaces(decode_text(bytes, file));
  refuse_too_many_brackets(text, file);
  if (text.starts_with("```"))
    throw InputError({file, 1, 1}, "remove the ``` lines, which are Markdown and not YAML");
  // Between braces, as in JSON, indentation means nothing.
  if (!text.starts_with('{')) refuse_tabs(text, file, 0);
  std::istringstream stream(is_wide ? bytes : text);
  TreeBuilder builder(text, file);
  try {
    YAML::Parser parser(stream);
    // The bound matters: at some stray characters yaml-cpp reports empty documents for ever.
    constexpr int most_documents = 100;
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == most_documents) throw InputError({file}, "this is not valid YAML: a stray ',' or '?'");
    }
  } catch (const YAML::Exception& error) {
    refuse_tabs(text, file, error.mark.line + 1);
    if (error.msg.starts_with(YAML::ErrorMsg::INVALID_UNICODE)) {
      throw InputError({file, error.mark.line + 1, error.mark.column + 1},
                       "YAML cannot read this \\u escape; write the character itself");
    }
    const bool stray_colon = error.msg == YAML::ErrorMsg::MAP_VALUE;
    throw InputError({file, error.mark.line + 1, error.mark.column + 1},
                     "this is not valid YAML: " + error.msg +
                         (stray_colon ? "; check the indentation and that a space follows the ':' above, and "
                                        "put text that holds ': ' in quotes"
                                      : ""));
  }
  if (!builder.root) throw InputError({file}, "this file is empty");
  return std::move(*builder.root);
}

Node without_format(Node root) {
  if (!root.is_map()) throw InputError(root.place(), "expected lines of the form 'key: value'");
  if (const Node* format = root.find("format");
      format != nullptr && as_integer(format->text()) != file_format) {
    throw InputError(
        format->place(),
        fmt::format("this is format {}, and this spinlab reads only format {}; a newer spinlab may read it",
                    in_quotes(format->text()), file_format));
  }
  root.erase("format");
  return root;
}

}  // namespace spinlab
