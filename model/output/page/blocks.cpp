#include "output/page/blocks.h"

#include <vector>

namespace spinlab {
namespace {

Json table_for_page(const Table& table) {
  Json json{{"kind", "table"}, {"columns", Json::array()}, {"rows", Json::array()}};
  const std::vector<std::size_t> widths = table.widths();
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (widths[i] > 0)
      json["columns"].push_back(
          {{"name", table.columns[i].heading}, {"number", table.columns[i].align == Table::right}});
  }
  table.for_each_row([&](const Table::Row& row) {
    Json& cells = json["rows"].emplace_back(Json::array());
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] > 0) cells.push_back(row[i].text);
    }
  });
  return json;
}

}  // namespace

Json blocks_for_page(std::span<const Printout::Block> blocks) {
  using Block = Printout::Block;
  Json json = Json::array();
  for (const Block& block : blocks) {
    const auto add = [&](const char* kind) { json.push_back({{"kind", kind}, {"texts", block.texts}}); };
    switch (block.kind) {
      case Block::settings: json.clear(); break;
      case Block::heading: add("heading"); break;
      case Block::paragraph: add("paragraph"); break;
      case Block::notes: add("notes"); break;
      case Block::code: add("code"); break;
      case Block::table: json.push_back(table_for_page(block.rows)); break;
    }
  }
  return json;
}

}  // namespace spinlab
