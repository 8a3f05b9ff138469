#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "experiment/input/text_file.h"
#include "output/printout.h"
#include "output/wrapping.h"

namespace spinlab {
namespace {

constexpr std::size_t column_gap = 2;

// Sets the width of each column that must go to 0, and returns their headings.
std::vector<std::string> drop_to_fit(const Table& table, std::vector<std::size_t>& widths, std::size_t room) {
  std::size_t total = 0;
  std::multimap<int, std::size_t> droppable;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (widths[i] == 0) continue;
    total += widths[i] + column_gap;
    if (table.columns[i].drop_order > 0) droppable.emplace(table.columns[i].drop_order, i);
  }
  std::vector<std::string> dropped;
  for (const auto& [order, column] : droppable) {
    if (total - column_gap <= room) break;
    total -= std::exchange(widths[column], 0) + column_gap;
    dropped.push_back(table.columns[column].heading);
  }
  return dropped;
}

void write_aligned(const Table& table, const Sink& out, std::size_t room) {
  std::vector<std::size_t> widths = table.widths();
  const std::vector<std::string> dropped = drop_to_fit(table, widths, room);
  bool is_first = true;
  const auto write_row = [&](const Table::Row& row) {
    std::string line;
    if (table.is_heading(row))
      line = (is_first || row[0].text.starts_with(' ') ? "" : "\n") + printable(row[0].text);
    for (std::size_t i = 0; i < row.size() && !table.is_heading(row); ++i) {
      if (widths[i] == 0) continue;
      const std::string cell = printable(row[i].text);
      const std::string padding(widths[i] - width_of(cell), ' ');
      line += table.columns[i].align == Table::left ? cell + padding : padding + cell;
      line.append(column_gap, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    if (line.empty()) return;
    out(line + "\n");
    is_first = false;
  };
  write_row(table.headings());
  table.for_each_row(write_row);
  if (!dropped.empty())
    out(wrapped(
        fmt::format("Left out to fit the terminal: {}. A pipe gets them all.", fmt::join(dropped, ", "))));
}

}  // namespace

void write_as_text(const Printout& printout, const Sink& out, std::size_t width) {
  using Block = Printout::Block;
  bool follows_heading = true;
  for (const Block& block : printout.blocks) {
    if (!std::exchange(follows_heading, block.kind == Block::heading)) out("\n");
    switch (block.kind) {
      case Block::heading:
      case Block::paragraph:
      case Block::notes:
        for (const std::string& text : block.texts) out(wrapped(text, std::min(width, page_width)));
        break;
      case Block::settings: out(wrapped(fmt::format("{}", fmt::join(block.texts, " ")))); break;
      case Block::code:
        out(printable(block.texts[0], true) + (block.texts[0].ends_with('\n') ? "" : "\n"));
        break;
      case Block::table: write_aligned(block.rows, out, width); break;
    }
  }
}

}  // namespace spinlab
