#include <fmt/format.h>

#include <cctype>
#include <sstream>

#include "experiment/input/text_file.h"
#include "output/printout.h"
#include "settings/units.h"

// GitHub's dialect. Whatever a user wrote is escaped, so it never becomes a link, a tag or a cell's edge.
namespace spinlab {
namespace {

bool is_markup_at(const std::string& text, std::size_t at) {
  const auto is_alphanumeric = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  const char c = text[at];
  if (c == '_') return !is_alphanumeric(at - 1) || !is_alphanumeric(at + 1);
  // A bare address would become a link.
  if (text.compare(at, 3, "://") == 0 || (at >= 3 && text.compare(at - 3, 4, "www.") == 0)) return true;
  // These would start a list, or rule a heading.
  if (at == 0 && (c == '-' || c == '+' || c == '=')) return text.find_first_not_of(c) >= text.find(' ');
  if ((c == '.' || c == ')') && text[at + 1] == ' ')
    return at > 0 && text.find_first_not_of("0123456789") == at;
  return std::string_view("\\`*[]<>|#~&$").find(c) != std::string_view::npos;
}

// The length of the `code` that starts here, or 0.
std::size_t code_span_at(const std::string& text, std::size_t at) {
  if (text[at] != '`' || (at > 0 && text[at - 1] == '`')) return 0;
  const std::size_t end = text.find('`', at + 1);
  return end == std::string::npos || end == at + 1 || text[end + 1] == '`' ? 0 : end - at + 1;
}

std::string inline_markdown(const std::string& written, bool has_code = false) {
  const std::string text = trimmed(printable(written));
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (const std::size_t length = has_code ? code_span_at(text, at) : 0) {
      result += text.substr(at, length);
      at += length - 1;
      continue;
    }
    if (is_markup_at(text, at)) result += '\\';
    result += text[at];
  }
  return result;
}

std::string prose_markdown(const std::string& text, const char* line_break) {
  std::string result;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    result += (result.empty() ? "" : line_break) + inline_markdown(line, true);
  return result + "\n";
}

// Backticks that the text cannot close.
std::string fence_for(const std::string& text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string::npos) fence += '`';
  return fence;
}

std::string code_span(const std::string& text) {
  const std::string fence = fence_for(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", printable(text));
}

void write_pipe_table(const Table& table, const Sink& out) {
  const std::vector<std::size_t> widths = table.widths();
  const auto write_line = [&](const auto& text_at) {
    std::string line = "|";
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (widths[i] > 0) line += " " + text_at(i) + " |";
    }
    out(line + "\n");
  };
  write_line([&](std::size_t i) { return inline_markdown(table.columns[i].heading); });
  write_line(
      [&](std::size_t i) { return std::string(table.columns[i].align == Table::left ? "---" : "--:"); });
  table.for_each_row([&](const Table::Row& row) {
    write_line([&](std::size_t i) {
      const std::string text = i < row.size() ? inline_markdown(row[i].text) : "";
      return table.is_heading(row) && !text.empty() ? "**" + text + "**" : text;
    });
  });
}

}  // namespace

void write_as_markdown(const Printout& printout, const Sink& out, std::size_t /*width*/) {
  using Block = Printout::Block;
  for (const Block& block : printout.blocks) {
    if (&block != printout.blocks.data()) out("\n");
    switch (block.kind) {
      case Block::heading: out("### " + inline_markdown(trimmed(block.texts[0])) + "\n"); break;
      case Block::paragraph: out(prose_markdown(block.texts[0], "\n")); break;
      case Block::notes:
        for (const std::string& note : block.texts) out("- " + prose_markdown(note, " "));
        break;
      case Block::settings:
        for (const std::string& setting : block.texts)
          out(code_span(setting) + (&setting == &block.texts.back() ? "\n" : " "));
        break;
      case Block::code: {
        const std::string& text = block.texts[0];
        out(fmt::format("{0}\n{1}{2}{0}\n", fence_for(text, 3), printable(text, true),
                        text.ends_with('\n') ? "" : "\n"));
        break;
      }
      case Block::table: write_pipe_table(block.rows, out); break;
    }
  }
}

}  // namespace spinlab
