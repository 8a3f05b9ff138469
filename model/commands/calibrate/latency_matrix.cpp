#include "commands/calibrate/latency_matrix.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "experiment/input/sheet.h"
#include "numerics/quantiles.h"
#include "settings/input_error.h"
#include "settings/node.h"

namespace spinlab {
namespace {

using Rows = std::span<const SheetRow>;

// Spreadsheets add a few empty columns; more than this means that rows are missing.
constexpr int most_spare_columns = 8;
// A coarse timer leaves a few of the shortest hand-offs at 0. Many zeros mean another unit, or a failed run.
constexpr int pairs_for_each_zero = 20;

std::optional<int> cpu_number(const Cell& cell) {
  const double number = cell.number().value_or(-1);
  if (number < 0 || number > 1e9 || number != static_cast<int>(number)) return std::nullopt;
  return static_cast<int>(number);
}

Rows from_row_starting(Rows rows, std::string_view words) {
  return {std::ranges::find_if(rows, [&](const SheetRow& row) { return row.starts_with(words); }),
          rows.end()};
}

// A triangle's row that is mostly bad cells, such as "#DIV/0!". Skipped like a note, it would lose a CPU.
bool is_damaged_next_row(const SheetRow& row, Rows above) {
  const auto is_result = [](const Cell& cell) {
    return cell.number() || (cell.text.starts_with('#') && cell.text.ends_with('!'));
  };
  return (above.empty() || above.back().cells.size() == above.size()) &&
         row.cells.size() == above.size() + 1 && std::ranges::any_of(row.cells, is_result);
}

// A corner, then the numbers of the CPUs that start the rows below.
bool has_labels(Rows rows) {
  if (rows.size() < 2 || rows[0].cells.size() < 3 || rows[0].cells[0].number()) return false;
  const std::vector<Cell>& header = rows[0].cells;
  const bool named_corner = !header[0].is_blank();
  return std::all_of(header.begin() + 1, header.end(), cpu_number) &&
         (named_corner ||
          (rows.size() == header.size() && cpu_number(header[1]) == cpu_number(rows[1].cells[0]) &&
           cpu_number(header[2]) == cpu_number(rows[2].cells[0]) && header[0].text.empty()));
}

bool is_pair_list(Rows rows) {
  const auto is_pair = [](const SheetRow& row) {
    return row.cells.size() == 3 && cpu_number(row.cells[0]) && cpu_number(row.cells[1]);
  };
  const bool square = rows.size() == 3 && is_pair(rows[2]) && rows[2].cells[2].number() == 0;
  return (is_pair(rows.front()) || is_pair(rows.back())) && !square;
}

class MatrixReader {
 public:
  explicit MatrixReader(const std::string& file) : file_(file) {}

  MatrixFile read(Rows rows) {
    if (const Rows rest = from_row_starting(rows, "median core-to-core"); !rest.empty()) {
      result_.format = "hydroo/macos-core-to-core-latency";
      read_labelled(some_figures(rest.subspan(1)));
    } else if (const Rows blocks = from_row_starting(rows, "cache line offset"); !blocks.empty()) {
      result_.format = "Chips and Cheese CoherencyLatency";
      const auto end = std::ranges::find_if_not(blocks.subspan(1), &SheetRow::has_figures);
      if (std::ranges::any_of(end, blocks.end(), &SheetRow::has_figures)) {
        result_.warnings.emplace_back("each offset has its own home; only the first is fitted");
      }
      read_square(some_figures({blocks.begin() + 1, end}));
    } else {
      read_untitled(some_figures(rows));
    }
    check_zeros();
    average_directions();
    return std::move(result_);
  }

 private:
  struct Zero {
    int from = 0;
    int to = 0;
    Place place;
  };

  void read_untitled(Rows rows) {
    if (has_labels(rows)) {
      result_.format = "rigtorp/c2clat";
      result_.warnings.emplace_back(
          "c2clat measures a CAS hand-off only with -w; its default test is not comparable");
      read_labelled(rows);
    } else if (rows[0].cells.size() == 1) {
      read_triangle(rows);
    } else if (is_pair_list(rows)) {
      result_.format = "andportnoy/core-to-core-latency";
      read_pairs(rows);
    } else {
      result_.format = "a square matrix";
      read_square(rows);
    }
  }

  void read_triangle(Rows rows) {
    // A first cell of 0 may be a missing latency, so only the ends of all the rows show a diagonal.
    bool has_diagonal = true;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::vector<Cell>& cells = rows[row].cells;
      if (row > 0 && row + 1 < rows.size() && cells.size() == 1 && rows[row + 1].cells.size() == 2)
        refuse_second(rows[row]);
      if (row < cells.size() && !cells[row].is_blank() && cells[row].number() != 0) has_diagonal = false;
    }
    // Without one, CPU 0's row has no figures, and so is not among `rows`.
    const int first_cpu = has_diagonal ? 0 : 1;
    result_.format = has_diagonal ? "a lower triangle" : "nviennot/core-to-core-latency";
    resize(first_cpu + rows.size());
    for (int row = 0; row < rows.size(); ++row) read_row(rows[row], 0, first_cpu + row, row + 1);
    if (!has_diagonal && rows[0].width > size_ + most_spare_columns && rows[0].width <= most_matrix_cpus) {
      refuse(rows.back(),
             fmt::format("the matrix ends after {} rows, but has {} columns", size_, rows[0].width));
    }
  }

  // One spare row is more likely a total or a slip.
  void check_one_square(Rows rows) const {
    const std::size_t size = rows[0].cells.size();
    if (rows.size() > size + 1) refuse_second(rows[size]);
  }

  void read_square(Rows rows) {
    check_one_square(rows);
    resize(rows.size());
    if (rows[0].cells.size() != rows.size()) {
      refuse(rows[0], fmt::format("the matrix has {} rows, but {} columns", size_, rows[0].cells.size()));
    }
    for (int cpu = 0; cpu < size_; ++cpu) read_row(rows[cpu], 0, cpu, size_);
  }

  void read_labelled(Rows rows) {
    const std::vector<Cell>& header = rows[0].cells;
    check_one_square(rows);
    resize(header.size() - 1);
    if (rows.size() != header.size()) {
      refuse(rows[0], fmt::format("this header names {} CPUs, but {} rows follow", size_, rows.size() - 1));
    }
    for (int cpu = 0; cpu < size_; ++cpu) {
      const SheetRow& row = rows[cpu + 1];
      if (!cpu_number(row.cells[0]) || cpu_number(row.cells[0]) != cpu_number(header[cpu + 1])) {
        refuse(row, "expected the row of CPU " + in_quotes(header[cpu + 1].text));
      }
      read_row(row, 1, cpu, size_);
    }
    if (cpu_number(header.back()) != size_ - 1) warn_of_renumbering();
  }

  void read_pairs(Rows rows) {
    std::map<int, int> index;
    for (const SheetRow& row : rows) {
      if (row.cells.size() != 3 || !cpu_number(row.cells[0]) || !cpu_number(row.cells[1])) {
        refuse(row, "expected two CPU numbers and a latency");
      }
      index[*cpu_number(row.cells[0])] = index[*cpu_number(row.cells[1])] = 0;
    }
    resize(index.size());
    for (int next = 0; auto& [cpu, position] : index) position = next++;
    if (index.rbegin()->first != size_ - 1) warn_of_renumbering();
    for (const SheetRow& row : rows) {
      const int from = index[*cpu_number(row.cells[0])];
      const int to = index[*cpu_number(row.cells[1])];
      if (directed_[from * size_ + to] != 0)
        refuse(row, "this pair of CPUs is listed twice; if a second matrix starts here, keep one");
      read_cell(row, row.cells[2], from, to);
    }
  }

  // Empty cells at the end count only as far as they are needed, and the last diagonal may be left out.
  void read_row(const SheetRow& row, int labels, int cpu, int columns) {
    const int found = static_cast<int>(row.cells.size()) - labels;
    if (found > columns || found < (cpu == columns - 1 ? columns - 1 : columns)) {
      refuse(row,
             fmt::format("expected {} latencies in the row of CPU {}, but found {}", columns, cpu, found));
    }
    for (int other = 0; other < found; ++other) read_cell(row, row.cells[labels + other], cpu, other);
  }

  void read_cell(const SheetRow& row, const Cell& cell, int from, int to) {
    if (cell.is_blank() || (from == to && cell.number())) return;
    const Place place{file_, row.line, cell.column};
    const std::optional<double> ns = cell.number();
    if (!ns) throw InputError(place, "expected a latency in ns, not " + in_quotes(cell.text));
    if (*ns == 0) {
      zeros_.push_back({from, to, place});
      return;
    }
    if (*ns < shortest_handoff_ns || *ns > longest_handoff_ns) {
      throw InputError(place, in_quotes(cell.text) + " is not a hand-off in ns: expected 1 to 100000");
    }
    if (const std::size_t mark = cell.text.find_first_of(".,"); mark != std::string_view::npos) {
      if (decimal_mark_ == 0) decimal_mark_ = cell.text[mark];
      if (decimal_mark_ != cell.text[mark]) {
        throw InputError(place,
                         in_quotes(cell.text) + " is ambiguous: the file has both decimal points and commas");
      }
    }
    directed_[from * size_ + to] = *ns;
  }

  // Those whose pair was measured in the other direction lose nothing.
  void check_zeros() {
    std::erase_if(zeros_, [&](const Zero& zero) { return directed_[zero.to * size_ + zero.from] > 0; });
    if (zeros_.empty()) return;
    std::set<std::pair<int, int>> pairs;
    for (const Zero& zero : zeros_) pairs.insert(std::minmax(zero.from, zero.to));
    if (const int all = size_ * (size_ - 1) / 2; pairs.size() > 1 + all / pairs_for_each_zero) {
      throw InputError(
          zeros_.front().place,
          fmt::format("'0' is not a hand-off, and {} of the {} pairs have it: too many to take as "
                      "missing. Measure again with more iterations",
                      pairs.size(), all));
    }
    result_.warnings.emplace_back(
        "cells of 0 are taken as missing. A timer that coarse may also hide SMT siblings; --smt gives their "
        "number");
  }

  void average_directions() {
    result_.matrix = LatencyMatrix(size_);
    int missing = 0;
    for (int a = 0; a < size_; ++a) {
      int measured = 0;
      for (int b = 0; b < size_; ++b) {
        const double there = directed_[a * size_ + b];
        const double back = directed_[b * size_ + a];
        result_.matrix.set(a, b, there > 0 && back > 0 ? (there + back) / 2 : there + back);
        if (there + back > 0) ++measured;
      }
      if (2 * measured < size_ - 1) {
        throw InputError({file_}, fmt::format("CPU {} is measured against only {} of the other {}", a,
                                              measured, size_ - 1));
      }
      missing += size_ - 1 - measured;
    }
    if (missing > 0)
      result_.warnings.push_back(fmt::format("pairs of CPUs with no latency: {}", missing / 2));
  }

  [[nodiscard]] std::vector<SheetRow> some_figures(Rows rows) const {
    std::vector<SheetRow> figures;
    for (const SheetRow& row : rows) {
      if (row.has_figures() || is_damaged_next_row(row, figures)) figures.push_back(row);
    }
    if (!figures.empty()) return figures;
    throw InputError(
        {file_},
        "found no matrix of latencies; expected the output of core-to-core-latency (nviennot's --csv, "
        "andportnoy's or hydroo's), c2clat or CoherencyLatency");
  }

  void resize(std::size_t cpus) {
    if (cpus < 2 || cpus > most_matrix_cpus) {
      throw InputError({file_},
                       fmt::format("a matrix needs 2 to {} CPUs, and this has {}", most_matrix_cpus, cpus));
    }
    size_ = static_cast<int>(cpus);
    directed_.resize(cpus * cpus);
  }

  void warn_of_renumbering() {
    result_.warnings.push_back(
        fmt::format("the CPUs are renumbered 0 to {}, in the matrix's order", size_ - 1));
  }

  [[noreturn]] void refuse_second(const SheetRow& row) const {
    refuse(row, "a second matrix starts here; keep one");
  }

  [[noreturn]] void refuse(const SheetRow& row, const std::string& cause) const {
    throw InputError({file_, row.line, 1}, cause);
  }

  const std::string& file_;
  MatrixFile result_;
  int size_ = 0;
  std::vector<double> directed_;
  std::vector<Zero> zeros_;
  char decimal_mark_ = 0;
};

}  // namespace

MatrixFile parse_matrix(std::string_view text, const std::string& file) {
  return MatrixReader(file).read(read_sheet(text, file));
}

double LatencyMatrix::median_between(const std::vector<int>& some, const std::vector<int>& others) const {
  std::vector<double> latencies;
  for (const int a : some) {
    for (const int b : others) {
      if (at(a, b) > 0) latencies.push_back(at(a, b));
    }
  }
  return median(std::move(latencies));
}

}  // namespace spinlab
