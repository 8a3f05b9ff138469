#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/input/file.h"
#include "output/table.h"

namespace spinlab {

// A command's answer, from which every `--format` is made. People get the blocks; programs get `data`.
struct Printout {
  struct Block {
    enum Kind { heading, settings, paragraph, notes, code, table };

    Kind kind = paragraph;
    std::vector<std::string> texts;
    Table rows;
  };

  std::vector<Block> blocks;
  Table data;                             // the CSV
  std::function<void(const Sink&)> json;  // if there is none, the JSON has an object for each row of `data`

  // Each adds a block, unless there is nothing to put in it. In paragraphs and notes, `this` is code.
  Printout& heading(const std::string& text) { return add(Block::heading, {text}); }
  Printout& settings(const std::vector<PointParam>& params);
  Printout& paragraph(const std::string& text) { return add(Block::paragraph, {text}); }
  Printout& notes(std::vector<std::string> texts) { return add(Block::notes, std::move(texts)); }
  Printout& code(const std::string& text) { return add(Block::code, {text}); }
  Printout& table(Table rows);
  // The experiment's title, and the settings that its points share.
  Printout& introduce(const Experiment& experiment, const std::vector<PointParam>& more_settings = {});

 private:
  Printout& add(Block::Kind kind, std::vector<std::string> texts);
};

// The words that `--format` takes. The first is the default.
std::vector<std::string> format_names();

// `width` is that of a terminal, to which a table is cut down. Anything else gets every column.
void write_printout(const Printout& printout, const std::string& format, const Sink& out,
                    std::size_t width = std::numeric_limits<std::size_t>::max());
std::string text_of(const Printout& printout, const std::string& format = "table");

}  // namespace spinlab
